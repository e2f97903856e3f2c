import hashlib
import re
from collections import Counter
from dataclasses import replace
from statistics import median

import pytest

from cardtable.games.poker.habits import Habits
from cardtable.plugin import Chance, Move, Stream
from cardtable.simulation.seating import admit, with_defaults
from cardtable.simulation.tournament import play_game
from tests.support.pokermon import ANN, BOB, GAME, Table, words


def decisions(table, level="strong"):
    own = GAME.view(table.state, table.turn)
    return Counter(GAME.computer_move(own, table.turn, level, Stream(b"", str(n))).name for n in range(20))


def outclassed(*stacks, **more):
    """Ann's Pokémon would lose any battle, so she has only her cards."""
    return Table(*stacks, species=("magikarp",), **more)


def with_habits(table, seat, **habits):
    table.state.players[seat] = replace(table.state.players[seat], habits=Habits(**habits))
    return table


def test_the_strong_player_raises_with_a_good_hand():
    assert decisions(outclassed(5000, 5000)) == {"raise": 20}


@pytest.mark.parametrize(("bet", "move"), [(50, "call"), (4000, "fold")])
def test_the_strong_player_weighs_a_draw_against_its_price(bet, move):
    table = outclassed(5000, 5000, hole="6c 5h, Ks Kh", board="7d 8s Ac 2d 3d")
    assert decisions(table.play("raise 300", "call", f"bet {bet}")) == {move: 20}


def test_the_strong_player_reads_the_board():
    def facing_a_shove(board):
        table = outclassed(1000, 1000, hole="4s 4h, Ks Kh", board=board)
        return decisions(table.play("call", "check", "check", "check", "check", "check", "allin"))

    assert facing_a_shove("4c 9d Qc Qd 2s") == {"call": 20}
    assert facing_a_shove("Tc Td Qc Qd 9c") == {"fold": 20}


def test_the_strong_player_bluffs_only_those_who_fold():
    def river(**habits):
        table = outclassed(5000, 5000, hole="5c 2h, Ks Kh", board="7d 8s Ac Jd Qd")
        return decisions(with_habits(table.play("call", *["check"] * 6), BOB, **habits))

    assert river(calls=30) == {"check": 20}
    assert river(folds=30).keys() == {"check", "raise"}


def test_the_strong_player_challenges_when_the_match_up_and_its_hp_favour_it():
    def weak_hand(species, hp):
        table = Table(5000, 5000, hole="7h 2s, Ks Kh", species=species, hp=hp)
        return decisions(table.play("raise 500", "raise 4000"))

    assert weak_hand(("charizard", "parasect"), {}) == {"challenge": 20}
    assert weak_hand(("parasect", "charizard"), {}) == {"fold": 20}
    assert weak_hand(("charizard", "parasect"), {ANN: 5}) == {"fold": 20}


def test_the_strong_player_accepts_only_a_battle_that_is_worth_it():
    def invited(species):
        return decisions(Table(400, 5000, hole="7h 2s, Ks Kh", species=species).play("allin", "challenge 1"))

    assert invited(("charizard", "parasect")) == {"accept": 20}
    assert invited(("magikarp", "zapdos")) == {"refuse": 20}


def test_the_easy_player_folds_rubbish_to_a_big_bet_and_calls_with_a_pair():
    def facing_a_shove(hole):
        table = Table(5000, 5000, hole=hole, hp={BOB: 50}).play("allin")
        return GAME.computer_move(GAME.view(table.state, BOB), BOB, "easy", Stream(b"", "easy"))

    assert (facing_a_shove("As Ah, 7h 2h"), facing_a_shove("As Ah, 9s 9h")) == (Move("fold"), Move("call"))


@pytest.mark.parametrize("batch", range(4))
def test_a_thousand_computer_tournaments_end_with_the_money_accounted_for(batch):
    """Short stacks and a few Pokémon keep them quick. Every tenth has a strong player."""
    field = admit(GAME, with_defaults(GAME, {}), [True] * 9, bytes([batch]))
    endings = Counter()
    for number in range(250 * batch, 250 * (batch + 1)):
        count = 2 + number % 8 if number % 3 == 0 else 2 + number % 3
        options = with_defaults(GAME, {"stack": 301, "double_every": 1, "jokers": number % 2 == 0})
        chance = Chance(hashlib.sha256(str(number).encode()).digest())
        state = GAME.begin(options, field[:count], chance).state
        for decision in range(2000):
            if (seat := state.turn) is None:
                break
            assert sum(state.stacks) + state.hand.betting.pot == 301 * count and min(state.stacks) >= 0
            level = "strong" if seat == 0 and number % 10 == 0 else "easy"
            move = GAME.computer_move(GAME.view(state, seat), seat, level, chance.computer(decision))
            state = GAME.play(state, seat, move, chance).state
        standings = GAME.standings(state)
        assert state.stacks == [301 * count * (standing.place == 1) for standing in standings]
        endings.update(standing.how for standing in standings)
    assert endings["won"] == 250 and endings["broke"] > 250


@pytest.mark.parametrize("chosen", [{"double_every": 2}, {"seats": 2}, {"double_every": 1, "stack": 500}])
def test_the_usual_length_is_near_that_of_simulated_tournaments(chosen):
    options = with_defaults(GAME, chosen)
    lineup = ["easy"] * options["seats"]
    hands = median(
        play_game(GAME, options, lineup, seed=1, number=n, most_moves=5000).hands for n in range(7)
    )
    assert int(re.search(r"\d+", words(GAME.usual_length(options)))[0]) == pytest.approx(hands, rel=0.4)


def test_the_strong_player_calls_someone_who_always_shoves_with_any_good_hand():
    def facing_a_shove(**habits):
        table = Table(1000, 1000, hole="7h 2s, Ks 9h", hp={BOB: 5})
        return decisions(with_habits(table, ANN, **habits).play("allin"))

    assert (facing_a_shove(raises=4), facing_a_shove(folds=9)) == ({"call": 20}, {"fold": 20})


def test_the_easy_player_stands_up_to_someone_who_always_raises():
    def facing_a_shove(**habits):
        table = Table(5000, 5000, hole="7h 2s, Ks 9h", hp={BOB: 50})
        return decisions(with_habits(table, ANN, **habits).play("allin"), "easy")

    assert (facing_a_shove(raises=4), facing_a_shove(calls=4)) == ({"call": 20}, {"fold": 20})


def test_the_easy_player_guards_a_pokemon_that_is_in_danger():
    table = Table(5000, 5000, hp={BOB: 20}).play("challenge 2", "orders 1 1 1")
    assert "Endure" in GAME.computer_move(GAME.view(table.state, BOB), BOB, "easy", Stream(b"", "")).detail


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        (("raise 500", "raise 4000"), "I'd !challenge 2. You would beat Bob about 99% of the time"),
        (("challenge 2",), "I'd give !orders "),
        (("allin", "challenge 1"), "I'd !accept. You would win about 99% of the time"),
        (("allin",), "I'd !call $4,950. At that price you need a chance of about"),
    ],
)
def test_a_hint_is_the_strong_players_move_with_its_reason(lines, advice):
    table = Table(5000, 5000, hole="7h 2s, Ks Kh", species=("charizard", "parasect")).play(*lines)
    own = GAME.view(table.state, table.turn)
    hint = GAME.hint(own, table.turn, Stream(b"", "hint"))
    assert hint.move == GAME.computer_move(own, table.turn, "strong", Stream(b"", "hint"))
    assert words(hint.words).startswith(advice)

"""pokerkit as a second referee: of legal moves and stacks, and of exports."""

import random
from itertools import combinations

import pytest
from pokerkit import HandHistory

from cardtable.contract.positions import Position, come_and_go
from cardtable.games.poker.cards import codes_of
from cardtable.games.poker.evaluator import card_set, score
from cardtable.games.poker.omaha import omaha_scores
from cardtable.plugin import Entrant, Refusal
from cardtable.simulation.seating import read_options
from tests.support.holdem import HOLDEM, NAMES, OMAHA, Table
from tests.support.holdem_oracle import random_hands, replayed

GAMES = pytest.mark.parametrize("game", [HOLDEM, OMAHA], ids=lambda game: game.name)


@GAMES
def test_random_hands_have_the_limits_and_the_finish_that_pokerkit_gives(game):
    for hand, forbidden in random_hands(game.name, 30, seed=1):
        assert game.replay(hand) == hand["finish"], hand
        for actions in forbidden:
            with pytest.raises(Refusal, match=r"bet\.refuse"):
                game.replay({**hand, "actions": actions})


def test_omaha_scores_are_the_best_of_all_sixty_hands():
    sampler = random.Random(1)
    for size in (3, 4, 5) * 100:
        cards = sampler.sample(range(sampler.choice([26, 52])), 4 + size)
        hole, board = cards[:4], cards[4:]
        fives = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
        assert omaha_scores([hole], board) == [max(score(card_set(five)) for five in fives)]


@GAMES
@pytest.mark.parametrize(
    "options", ["cash stack=1200 blinds=60/120 ante=60", "stack=3000 blinds=600/1200 level=99"]
)
def test_pokerkit_replays_an_export_to_the_same_stacks(game, options):
    first = Position.opening(game, read_options(game, options.split()), [Entrant()] * 5, b"export")
    states = [position.state for position in (first, *come_and_go(first, ["rebuy", "show"], 150))]
    export = game.export(states, 0, NAMES)
    histories = list(HandHistory.loads_all(export.text))
    assert len(histories) == export.hands > 1
    for history in histories:
        assert replayed(history).stacks == history.finishing_stacks, history.dumps()


@pytest.mark.parametrize(
    "script",
    [
        "Cy raise 20, Cy leaves, Ann call, Bob call, Ann bet 10, Bob fold",
        "Cy raise 20, Ann fold, Cy leaves",
        "Cy call, Ann call, Cy leaves, Bob check, Ann allin, Bob call",
        "Cy allin, Ann fold, Bob fold",
        "Cy raise 150, Ann fold, Cy leaves",
    ],
)
def test_pokerkit_replays_a_hand_that_someone_left(script):
    table = Table(3, "cash", buy_ins=[200, 100, 200]).play(script)
    (history,) = HandHistory.loads_all(HOLDEM.export([table.state], 1, NAMES).text)
    assert replayed(history).stacks == history.finishing_stacks
    assert [
        end - start for start, end in zip(history.starting_stacks, history.finishing_stacks, strict=True)
    ] == table.nets


@pytest.mark.parametrize(
    ("buy_ins", "script"),
    [
        ([240, 240, 1200], "Cy raise 600, Cy leaves, Ann fold"),
        ([240, 240, 1200], "Cy raise 600, Cy leaves, Ann call"),
        ([480, 240, 1200, 240], "Cy raise 600, Dee fold, Cy leaves, Ann call"),
        ([240, 1200], "Bob leaves"),
    ],
)
def test_a_bet_that_a_leaver_lost_is_not_given_back_in_an_export(buy_ins, script):
    table = Table(len(buy_ins), "cash stack=1200 blinds=120/240", buy_ins=buy_ins).play(script)
    history, *_ = HandHistory.loads_all(HOLDEM.export([table.state], 0, NAMES).text)
    assert replayed(history).stacks == history.finishing_stacks


def test_an_export_has_only_finished_hands_and_the_cards_that_were_seen():
    table = Table(3).fold_round().play("Cy show, Ann call")
    names = ['Ann "A" \\ 🂡', "Bob\n[2]", "Cy"]
    export = HOLDEM.export([step.state for step in table.steps], 0, names)
    (history,) = HandHistory.loads_all(export.text)
    assert history.actions == ["d dh p1 AsAh", "d dh p2 ????", "d dh p3 QsQh", "p3 f", "p1 f"]
    assert history.players == names
    assert not any(code in export.text for code in codes_of(table.state.finished[0].board))


def test_there_is_nothing_to_export_before_a_hand_has_ended():
    assert HOLDEM.export([Table(2).state], 0, NAMES) is None

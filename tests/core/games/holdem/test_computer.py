import pytest

from cardtable.plugin import Stream
from cardtable.simulation.seating import read_options
from cardtable.simulation.styles import choose
from cardtable.simulation.tournament import play_game
from tests.support.holdem import HOLDEM, OMAHA, Table

BOARD = "2c 3d 7c 8d 9c"
FOURS = "Ah Kc Qc Jd 9s 9d 4c 3s 2h 5h 7h 9h Ts"


def choices(table, level="strong"):
    (seat,) = table.prompt.seats
    own = table.game.view(table.state, seat)
    return {table.game.computer_move(own, seat, level, Stream(b"%d" % n, "test")).name for n in range(5)}


def own_chance(table):
    return HOLDEM.hint(HOLDEM.view(table.state, 1), 1, Stream(b"", "hint")).words.facts["chance"]


@pytest.mark.parametrize("level", ["easy", "strong"])
@pytest.mark.parametrize(("hole", "move"), [("As Ah", "call"), ("7s 2h", "fold")])
def test_an_all_in_is_called_only_with_good_cards(level, hole, move):
    assert choices(Table(2, deals=[f"Ks Kh {hole} {BOARD}"]).play("Ann allin"), level) == {move}


def test_the_strong_player_stops_believing_someone_who_always_shoves():
    deals = [f"4s 4h Kd Js {BOARD}"] * 13
    table = Table(2, "level=100", deals=deals).play("Ann raise 1500")
    first = own_chance(table)
    for _ in range(6):
        table.play("Bob fold, Bob call, Ann raise 1500, Bob fold, Ann raise 1500")
    assert own_chance(table) > first + 5


def test_a_hint_names_the_move_the_chance_and_the_price():
    table = Table(2, deals=[f"Ks Kh 7s 2h {BOARD}"]).play("Ann raise 500")
    hint = HOLDEM.hint(HOLDEM.view(table.state, 1), 1, Stream(b"", "hint"))
    assert table.words(hint.words).startswith("I'd !fold. To call $450 you need a chance of about 49%")


@pytest.mark.parametrize(
    ("game", "deals", "style", "total"),
    [(HOLDEM, [], "shove", 5000), (HOLDEM, [], "maniac", 150), (OMAHA, [FOURS], "shove", 150)],
)
def test_the_styles_that_ignore_their_cards(game, deals, style, total):
    assert choose(game, Table(2, game=game, deals=deals).state, 0, style, Stream(b"", "")).amount == total


def test_a_simulated_cash_game_is_ranked_by_net_after_a_hundred_hands():
    options = read_options(HOLDEM, ["cash"])
    outcome = play_game(HOLDEM, options, ["caller", "caller"], seed=1, number=0, most_moves=10_000)
    assert (outcome.hands, outcome.finished) == (100, True)
    assert sorted((end.place, end.how) for end in outcome.standings) == [(1, "up"), (2, "down")]

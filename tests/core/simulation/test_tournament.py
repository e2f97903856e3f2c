import pytest

from cardtable.plugin import Standing
from cardtable.simulation.seating import read_options
from cardtable.simulation.summary import Spread, summarize, wilson_interval
from cardtable.simulation.tournament import Outcome, play_game, read_lineup
from tests.support.blackjack import GAME

QUICK = read_options(GAME, ["quick"])


def play(number, seed=1, most_moves=10_000):
    return play_game(
        GAME, QUICK, ["strong", "easy", "random"], seed=seed, number=number, most_moves=most_moves
    )


def test_seats_rotate_from_game_to_game():
    assert [play(number).styles.index("strong") for number in range(4)] == [0, 1, 2, 0]


def test_a_seed_plays_the_same_games_and_another_seed_others():
    games = [play(number) for number in range(3)]
    assert games == [play(number) for number in range(3)]
    assert games != [play(number, seed=2) for number in range(3)]


def test_a_game_that_is_stopped_is_won_by_nobody():
    outcome = play(0, most_moves=3)
    assert (outcome.finished, outcome.winner, outcome.moves) == (False, None, 3)


def test_a_lineup_has_styles_with_counts():
    assert read_lineup(GAME, QUICK, "Strong, caller:2") == ["strong", "caller", "caller"]


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_intervals_are_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=5e-5)


def test_a_summary_follows_a_style_from_seat_to_seat():
    won, broke, ranked = Standing(1, "won"), Standing(2, "broke"), Standing(1, "ranked")
    summary = summarize(
        [
            Outcome(("strong", "easy"), (won, broke), 3, 30, finished=True),
            Outcome(("easy", "strong"), (broke, won), 5, 50, finished=True),
            Outcome(("strong", "easy"), (broke, won), 7, 70, finished=True),
            Outcome(("easy", "strong"), (ranked, ranked), 25, 99, finished=False),
        ]
    )
    strong, easy = summary.styles
    assert (strong.wins, strong.share, strong.even_share, strong.mean_place) == (2, 0.5, 0.5, 1.25)
    assert (easy.wins, easy.endings) == (1, {"broke": 2, "won": 1, "ranked": 1})
    assert (summary.stopped, summary.hands) == (1, Spread(median=6, mean=10, short=3, long=25))

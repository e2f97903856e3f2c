import json
import re

import pytest
import typer
from typer.testing import CliRunner

from cardtable_workers.cli.simulate import simulate


def run(line):
    app = typer.Typer()
    app.command()(simulate)
    return CliRunner().invoke(app, line.split())


def test_the_report_gives_wins_with_intervals_the_length_and_how_players_finished():
    line = "blackjack quick --players easy,caller:2 --games 6"
    figures, report = json.loads(run(f"{line} --json").stdout), run(line).stdout
    easy, callers = figures["styles"]
    assert easy["wins"] + callers["wins"] == figures["games"] == 6
    assert sum(callers["endings"].values()) == 12
    low, high = callers["interval"]
    assert report.startswith("blackjack quick: 6 games of 3 players, seed 1, seats rotated\n")
    assert re.search(rf"2 caller +{callers['wins']} +\S+ +{low:.1%} to {high:.1%} +66.7%", report)
    assert f"hands: median {figures['hands']['median']:.0f}," in report
    assert f"caller: broke {callers['endings']['broke']}" in report


def test_by_default_one_strong_player_meets_four_easy_ones():
    styles = json.loads(run("blackjack quick --games 1 --json").stdout)["styles"]
    assert [(one["style"], one["players"]) for one in styles] == [("strong", 1), ("easy", 4)]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("snap", "There is no game 'snap'. The games are: blackjack"),
        ("blackjack fast", "'fast' is not an option of blackjack. It takes: quick, stack=…, ante=…"),
        ("blackjack ante=0", "ante must be a whole number from 1 to 1,000,000, not 0."),
        ("blackjack --players strong,wise", "'wise' is not a player. Give strong, easy, caller, random"),
        ("blackjack --players easy:9", "blackjack takes 2 to 8 players with these options, not 9"),
    ],
)
def test_bad_input_is_refused_with_its_cause(line, answer):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(answer)

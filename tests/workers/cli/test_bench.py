"""That the benchmark runs and reports. Its figures are not judged here."""

import json
import math
import subprocess

from cardtable_workers.bench.figures import FIGURES
from tests.support.stack import CARDTABLE


def test_it_gives_every_figure_and_leaves_live_data_alone(stack):
    command = [*CARDTABLE, "bench", "--json", "--tables", "10", "--rounds", "1"]
    done = subprocess.run(
        command, env=stack.env, cwd=stack.folder, capture_output=True, text=True, check=True
    )
    figures = json.loads(done.stdout)
    assert list(figures) == ["tables", "rounds", *FIGURES]
    assert all(0 < value < math.inf for value in figures.values())
    assert max(figures["table_kb"], figures["old_table_kb"]) <= 16
    assert "round 1 of 1" in done.stderr
    assert stack.database.redis.dbsize() == 0


def test_a_figure_on_the_wrong_side_of_its_target_is_missed():
    assert [FIGURES["vs_job_per_move"].is_met_by(value) for value in (4.9, 5)] == [False, True]
    assert [FIGURES["table_kb"].is_met_by(value) for value in (16, 16.1)] == [True, False]

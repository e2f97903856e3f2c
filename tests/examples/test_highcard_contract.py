import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "highcard"


def test_the_example_game_passes_its_own_tests_and_the_contract_suite():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    run = subprocess.run(command, cwd=EXAMPLE, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "20 passed" in run.stdout


def test_the_example_game_is_under_200_lines_with_its_wording():
    package = EXAMPLE / "cardtable_highcard"
    files = [*package.glob("*.py"), *package.glob("*.toml")]
    assert 0 < sum(len(file.read_text().splitlines()) for file in files) < 200

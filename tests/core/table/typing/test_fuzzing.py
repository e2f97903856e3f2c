import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("target", ["commands", "proofs"])
def test_mangled_input_is_obeyed_or_refused_within_the_caps(target):
    command = [sys.executable, "-m", "tests.core.table.typing.fuzzing", target, "0", "200"]
    done = subprocess.run(command, cwd=Path(__file__).parents[4], capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("200 survived\n", 0), done.stderr[-2000:]

"""Environments of their own, for test tools whose pins clash with the project's."""

import fcntl
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.support.processes import need

CHECKOUT = Path(__file__).resolve().parents[2]


def side_env(name, requirements):
    """The python of `.venv-NAME` in the checkout, which is built once for these `requirements`.

    Run it with `-I`, so that it keeps its bytecode whatever the environment says.
    """
    home = CHECKOUT / f".venv-{name}"
    built_for = home / "built-for.txt"
    wanted = "\n".join([sys.version, str(home), *requirements])
    home.mkdir(exist_ok=True)
    # The lock is inside the folder so that git ignores it, and it is the one thing a rebuild keeps.
    with (home / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not built_for.exists() or built_for.read_text() != wanted:
            built_for.unlink(missing_ok=True)
            failure = _build(home / "env", *requirements)
            need(not failure, f"{' '.join(requirements)}, which pip could not: {failure}")
            built_for.write_text(wanted)
    return home / "env" / "bin" / "python"


@cache
def _build(env, *requirements):
    """The last line of the step that failed, if one did. Offline, only the first test waits for that."""
    shutil.rmtree(env, ignore_errors=True)
    # Giving it a pip of its own, and compiling modules that are never imported, would double the time.
    create = [sys.executable, "-m", "venv", "--without-pip", env]
    pip = [sys.executable, "-m", "pip", "--python", env, "--quiet", "--disable-pip-version-check"]
    for step in (create, [*pip, "install", "--no-compile", *requirements]):
        done = subprocess.run(step, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            return (done.stderr.strip() or f"exit status {done.returncode}").splitlines()[-1]
    return None

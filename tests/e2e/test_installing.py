"""The package as pip installs it outside the checkout. Its dependencies come from the tests' environment."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.processes import need
from tests.support.stack import clean_env

ROOT = Path(__file__).parents[2]


def run(*words, **more):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True, **more).stdout


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(_):
    need((ROOT / ".git").exists(), "cardtable from a git clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_play_works_once_it_is_installed(tmp_path, source):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-compile"]
    run(*pip, "--target", site, source(tmp_path))
    # With -S the checkout, which a .pth file adds, is out of reach.
    python = [sys.executable, "-S"]
    env = clean_env(data_dir=tmp_path / "data") | {"PYTHONPATH": f"{site}:{sysconfig.get_path('purelib')}"}
    found = run(*python, "-c", "import cardtable; print(cardtable.__file__)", env=env, cwd=tmp_path)
    assert found.startswith(str(site))
    for game, dealt in (("blackjack", "your cards"), ("pokermon", "you hold")):
        shown = run(*python, site / "bin/cardtable", "play", game, input="status\n", env=env, cwd=tmp_path)
        assert dealt in shown and "Pot $" in shown

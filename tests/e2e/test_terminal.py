"""`cardtable play`, as a person and as a script use it."""

import re
import subprocess
import threading

import pytest

from tests.support.processes import Process
from tests.support.stack import SEEDED, clean_env
from tests.support.terminal import PseudoTerminal

YOUR_CARDS = r"Round \d+, your cards: (\[\w+\] \[\w+\])"
SCREEN = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "NO_COLOR": "", "COLORTERM": "", "COLUMNS": "100"}


@pytest.fixture
def terminal():
    terminal = PseudoTerminal(columns=100)
    yield terminal
    terminal.close()


def sit_down(stack, terminal):
    stack.env |= SCREEN
    return stack.start("play", "blackjack", **dict.fromkeys(("stdin", "stdout", "stderr"), terminal.device))


def leave(process, terminal, key):
    terminal.type(key)
    terminal.expect("Your game is saved")
    assert process.wait() == 0
    assert terminal.echoes


def test_a_person_completes_a_move_leaves_and_comes_back_to_the_same_cards(stack, terminal):
    game = sit_down(stack, terminal)
    terminal.expect(r"Type .*fold")
    assert "\x1b[1;38;5;16;48;5;231m" in terminal.raw, "cards are black on white"
    terminal.type("fo\t")
    terminal.expect("ld")
    terminal.type("\r")
    terminal.expect(r"> fold\n")
    terminal.expect(r"Round 2, your cards(?s:.*?)Type ")
    cards = re.findall(YOUR_CARDS, terminal.text)[-1]
    leave(game, terminal, "\x03")

    game = sit_down(stack, terminal)
    terminal.expect("╭─ Round")
    assert terminal.expect(YOUR_CARDS)[1] == cards
    leave(game, terminal, "\x04")
    assert "Traceback" not in terminal.text


@pytest.mark.parametrize(
    ("game", "moves"),
    [("blackjack", "allin\nhit\nhit\nstand\neat\n"), ("pokermon", "allin\naccept\nauto\n")],
    ids=["blackjack", "pokermon"],
)
def test_a_script_plays_a_whole_game_with_no_redis_installed(tmp_path, game, moves):
    env = clean_env(data_dir=tmp_path / "data") | {"PATH": "", "PYTHONUTF8": "1", "FORCE_COLOR": ""}
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    argv = [*SEEDED, "play", game]
    process = Process(argv, log_path=tmp_path / "log", env=env, cwd=tmp_path, **streams)
    watchdog = threading.Timer(180, process.child.kill)
    watchdog.start()
    try:
        shown = until_the_end(process.child, moves)
        process.child.communicate(timeout=60)
    finally:
        watchdog.cancel()
        process.kill()
    assert process.child.returncode == 0
    assert "\x1b" not in shown
    assert process.log == "Redis is not installed, so this game runs in memory and nothing is kept.\n"


def until_the_end(child, moves):
    """Types `moves` again each time that the last of them is taken."""
    shown, last = "", f"> {moves.split()[-1]}\n"
    child.stdin.write(moves)
    child.stdin.flush()
    for line in child.stdout:
        shown += line
        if line.startswith("Final places"):
            return shown
        if line == last:
            child.stdin.write(moves)
            child.stdin.flush()
    pytest.fail(f"the game did not end:\n{shown[-2000:]}")

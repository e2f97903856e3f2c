"""The example game, installed with pip, is offered and played on every adapter through a real worker."""

# A test names the fixtures that are imported for it.
# ruff: noqa: F811

import re
import subprocess

import pytest

pytest.importorskip("telegram", reason="install cardtable[telegram]")

from tests.support.irc_servers import InspIRCd
from tests.support.irc_table import IrcTable
from tests.support.matrix import matrix  # noqa: F401
from tests.support.matrix_table import MatrixTable
from tests.support.pipes import Pipe, asked, deal
from tests.support.plug_ins import put_on_path, write_plug_in
from tests.support.stack import CARDTABLE
from tests.support.telegram import telegram  # noqa: F401

# The whole module, so that pip runs once.
pytestmark = pytest.mark.xdist_group("synapse")

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
ONE_HAND = "highcard hands=1"


@pytest.fixture(autouse=True)
def with_the_example(stack, installed):
    put_on_path(stack, installed)


def check_one_hand(public, private):
    """Both dared. `private` has all that each was told alone, by name."""
    cards = {}
    for name, text in private.items():
        (cards[name],) = set(re.findall(r"your card: (\w+)", text))
        assert re.search(rf"{name} {cards[name]}\b.* wins \$6", public)
    winner = max(cards, key=lambda name: RANKS.index(cards[name]))
    assert f"Final places: 1. {winner}" in public
    assert "your card:" not in public


def test_on_the_pipe_and_its_proof_verifies(stack):
    pipe = Pipe(stack)
    stack.start_worker()
    assert {"label": "High Card", "command": "!new highcard"} in pipe.say("ann", "!new")["buttons"]
    post = deal(pipe, ONE_HAND, ("ann", "bob"))
    while post["status"] != "over":
        post = pipe.say(asked(post), post["buttons"][0]["command"], turn=post["prompt"]["turn"])
    record = pipe.say("ann", "!proof")["file"]["text"]
    assert pipe.finish() == 0

    told = {
        name: "\n".join(post["text"] for post in pipe.posts(None) if post["user"] == name.lower())
        for name in ("Ann", "Bob")
    }
    check_one_hand("\n".join(post["text"] for post in pipe.posts()), told)
    verified = subprocess.run(
        [*CARDTABLE, "verify", "-"], input=record, env=stack.env, capture_output=True, text=True
    )
    assert (verified.returncode, verified.stderr) == (0, "")


def test_in_the_terminal_against_computer_players(stack):
    stack.env |= {"PYTHONUTF8": "1", "FORCE_COLOR": ""}
    game = stack.start("play", "highcard", stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    shown, _ = game.child.communicate("dare\n" * 5 + "new\n", timeout=120)
    assert (game.wait(), game.log) == (0, "")
    played, _, offer = shown.partition("> new")
    assert set(re.findall(r"Hand (\d), your card", played)) == set("12345")
    assert "Final places" in played
    assert "High Card" in offer


def test_on_irc(stack):
    with InspIRCd() as server:
        table = IrcTable(stack, server, "ann", "bob")
        assert "!new highcard" in table.say(table.players["ann"], "!new")
        said = table.open(ONE_HAND)
        for _ in table.players:
            said = table.say(table.players[re.search(r"(\w+), dare or duck\?", said)[1]], "!dare")
    told = {nick: "\n".join(player.private) for nick, player in table.players.items()}
    check_one_hand(" | ".join(table.watcher.public), told)


def test_on_telegram(stack, telegram):
    players = {name: telegram.person(name) for name in ("Ann", "Bob")}
    ann, group = players["Ann"], telegram.group()
    telegram.start_process(stack)
    stack.start_worker()
    group.add_bot(by=ann)
    group.offers("High Card")
    ann.type(f"/new@maria_bot {ONE_HAND} board=off", group)
    for player in players.values():
        player.press(group, "Join")
    ann.press(group, "Start")
    for question in ("dare or duck?", "(dared)"):
        prompt = group.sees(question)
        telegram.people[prompt.asks[0]].press(prompt, "Dare")
    group.sees("Final places")
    for player in players.values():
        player.private.sees("your card:")
    check_one_hand(group.transcript, {name: player.private.transcript for name, player in players.items()})
    assert {"dare", "duck"} <= telegram.menu.keys()


def test_on_matrix(stack, matrix):
    names = ("Ann", "Bob")
    table = MatrixTable(stack, matrix, *names)
    assert "High Card" in table.say(table.host, "!new")
    table.open(ONE_HAND)
    table.play_out("Dare")
    told = {}
    for name, player in zip(names, table.players, strict=True):
        player.wait_to_read("your card:")
        told[name] = "\n".join(seen.text for seen in table.private(player))
    check_one_hand("\n".join(seen.text for seen in table.posts), told)


def copy_named(name):
    return (
        "from cardtable_highcard import HighCard\n"
        f"class Broken(HighCard): name, wording = {name!r}, ('plug_{name}',)"
    )


#: Each game's source and wording, and what the report must name.
BROKEN = {
    "needy": ("import a_missing_library", None, "a_missing_library"),
    "quitter": ("raise SystemExit('no licence')", None, "no licence"),
    "unfinished": ("from cardtable.plugin import Game as Broken", None, "abstract"),
    "misnamed": (copy_named("other"), None, "misnamed"),
    "mute": (copy_named("mute"), None, "en.toml"),
    "garbled": (copy_named("garbled"), "title = ", "TOML"),
    "untitled": (copy_named("untitled"), 'pitch = "A game."', "title"),
}


def test_a_plug_in_that_fails_to_load_is_reported_and_skipped(stack):
    for name, (source, wording, _) in BROKEN.items():
        write_plug_in(stack, "cardtable.games", name, "Broken", source, wording)
    pipe, worker = Pipe(stack), stack.start_worker()
    for name, (_, _, cause) in BROKEN.items():
        assert re.search(rf"(?m)^(?=.*skipped a game)(?=.*\b{name}\b)(?=.*{cause})", worker.log), name
    offered = {button["command"].split()[1] for button in pipe.say("ann", "!new")["buttons"]}
    assert offered == {"blackjack", "highcard", "holdem", "omaha", "pokermon"}
    assert deal(pipe, ONE_HAND)["status"] == "playing"

"""The adapter against a stand-in for the service, on files and on a pseudo-terminal."""

import asyncio
import os
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from prompt_toolkit.application import create_app_session

from cardtable.chat import LONGEST_MESSAGE, Batch, Recipient
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.terminal import TerminalAdapter
from tests.support.terminal import PseudoTerminal, news, your_turn

ANSWERS = {
    "play cards": [news("Cards are dealt."), your_turn()],
    "call": [news("Ann calls $10."), your_turn("Bob checks.", turn=8)],
}


class StandIn:
    """Answers each message a moment later, as a worker would."""

    gateway = SimpleNamespace(menu=lambda: [("status", "The table")])

    def __init__(self, left_over=()):
        self.adapter = TerminalAdapter(opening="play cards")
        self.heard = []
        self._left_over = left_over
        self._answering = []

    async def connected(self):
        await self._send(self._left_over)

    async def submit(self, message):
        self.heard.append(message)
        self._answering.append(asyncio.create_task(self._answer(message)))
        return True

    async def settled(self):
        return all(task.done() for task in self._answering)

    async def _answer(self, message):
        for post in ANSWERS.get(message.text, [news("Pardon?", aside=True)]):
            await asyncio.sleep(0.02)
            await self._send([replace(post, reply_to=message.id)])

    async def _send(self, posts):
        await self.adapter.send(Batch(Recipient(user="player"), tuple(posts)))


@pytest.fixture
def scripted(monkeypatch, tmp_path):
    def run(typed, **options):
        (tmp_path / "moves").write_bytes(typed)
        service = StandIn(**options)
        with (tmp_path / "moves").open() as moves:
            monkeypatch.setattr(sys, "stdin", moves)
            asyncio.run(service.adapter.listen(service))
        return service.heard

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return run


@pytest.fixture
def seated(monkeypatch):
    """Runs `person(terminal)` in a thread, until they leave."""
    terminal = PseudoTerminal()

    async def sit(service, person):
        listening = asyncio.create_task(service.adapter.listen(service))
        await asyncio.to_thread(terminal.expect, "raise 20\n>")
        await asyncio.to_thread(person, terminal)
        await asyncio.wait_for(listening, 30)

    def run(person):
        service = StandIn()
        with (
            open(terminal.device, closefd=False) as keys,
            open(terminal.device, "w", encoding="utf-8", closefd=False) as screen,
            monkeypatch.context() as patch,
            create_app_session(),
        ):
            patch.setenv("TERM", "xterm")
            for name, stream in (("stdin", keys), ("stdout", screen), ("stderr", screen)):
                patch.setattr(sys, name, stream)
            asyncio.run(sit(service, person))
        assert terminal.echoes
        return [message.text for message in service.heard]

    yield run
    terminal.close()


def test_a_script_waits_for_the_table_between_lines_and_at_the_end(scripted, capsys):
    scripted(b"call\n\nwhat")
    assert capsys.readouterr().out.splitlines() == [
        *("Cards are dealt.", "Bob bets $10.", "Ann, $10 to call.", "call, fold or raise 20"),
        *("> call", "Ann calls $10.", "Bob checks.", "Ann, $10 to call.", "call, fold or raise 20"),
        *("> what", "Pardon?"),
    ]


def test_the_opening_is_said_first_and_all_is_said_by_one_user_in_private(scripted):
    heard = scripted(b"call\ncall\n")
    assert [message.text for message in heard] == ["play cards", "call", "call"]
    assert {(message.chat, message.user) for message in heard} == {(None, "player")}
    assert len({message.id for message in heard}) == 3


def test_a_bare_number_answers_the_standing_prompt(scripted):
    assert [message.turn for message in scripted(b"40\ncall\n$40\n")] == [None, 7, None, 8]


def test_nothing_after_quit_is_said(scripted):
    assert [message.text for message in scripted(b"Quit\ncall\n")] == ["play cards"]


def test_a_file_from_windows_or_with_bad_bytes_is_still_read(scripted):
    heard = scripted(b"\xef\xbb\xbfcall\r\nsay \xff\r\n")
    assert [message.text for message in heard[1:]] == ["call", "say \ufffd"]


def test_an_endless_line_is_one_message_that_is_too_long(scripted):
    _, long, after = scripted(b"x" * 100_000 + b"\ncall\n")
    assert LONGEST_MESSAGE < len(long.text) < 5 * LONGEST_MESSAGE
    assert after.text == "call"


def test_posts_left_over_from_last_time_are_not_shown(scripted, capsys):
    scripted(b"", left_over=[news("Old news.")])
    assert capsys.readouterr().out.splitlines()[0] == "Cards are dealt."


def test_a_closed_output_stops_the_adapter(scripted, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", closed)
        patch.setattr(StandIn, "_answer", lambda *_: asyncio.sleep(0))
        with pytest.raises(Fatal, match="standard output was closed"):
            scripted(b"call\n")


def test_tab_completes_a_legal_move(seated):
    def person(terminal):
        terminal.type("rai\t")
        terminal.expect("se 20")
        terminal.type("\r")
        terminal.expect("Pardon")
        terminal.type("quit\r")

    assert seated(person) == ["play cards", "raise 20"]


@pytest.mark.parametrize("keys", ["\x03", "\x04", "fol\x03", "fol\x04", "exit\r"])
def test_leaving_plays_no_half_typed_move_and_gives_the_terminal_back(seated, keys):
    assert seated(lambda terminal: terminal.type(keys)) == ["play cards"]


def test_a_move_typed_just_before_leaving_is_played(seated):
    assert seated(lambda terminal: terminal.type("fold\r\x04")) == ["play cards", "fold"]


def test_a_post_does_not_disturb_a_half_typed_line(seated):
    def person(terminal):
        terminal.type("call\rfo")
        terminal.expect("Bob checks")
        terminal.type("ld\r\x04")

    assert seated(person) == ["play cards", "call", "fold"]


def test_a_warning_is_shown_above_the_typed_line(seated):
    def person(terminal):
        print("waiting for Redis", file=sys.stderr)
        terminal.expect("waiting for Redis\n(?s:.*)raise 20\n>")
        terminal.type("\x04")

    assert seated(person) == ["play cards"]


def test_the_greeting_is_in_the_operators_language(seated, monkeypatch):
    def person(terminal):
        assert "Напиши ход и нажми Enter" in terminal.text
        terminal.type("quit\r")

    monkeypatch.setenv("CARDTABLE_LANGUAGE", "ru")
    assert seated(person) == ["play cards"]

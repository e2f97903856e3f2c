"""A record verifies however it was copied and saved, or the refusal names the real cause."""

import json
import re
import textwrap
import unicodedata
from functools import cache

import pytest

from cardtable.table.proof.reading import Unproven, split_file
from cardtable.table.proof.verify import verify
from cardtable_workers.runtime.wiring import installed_games
from tests.core.table.test_proof import resealed
from tests.support.tables import mover, seated


@cache
def record(game="pokermon quick", luck="café"):
    room = seated("ann", "bob", game=game, start=False)
    room.say("ann", f"!luck {luck}")
    room.say("ann", "!start")
    for _ in range(3):
        room.say(mover(room), "!call")
    room.say("ann", "!end")
    return room.say("ann", "!proof")[0].post.file.text


def verdict(data):
    try:
        return list(verify(installed_games(), split_file(data)))[-1].strip()
    except Unproven as fault:
        return str(fault)


COPIES = {
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "a code fence": lambda text: f"```json\n{text}```\n",
    "a fence on the same lines": lambda text: f"```{text.strip()}```",
    "a header and a footer": lambda text: f"Maria, [25 Dec 21:04]\nHere is the record:\n{text}Thanks!",
    "a speaker on each line": lambda text: textwrap.indent(text, "[21:04] <maria> "),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "wrapped": lambda text: re.sub(r"(.{72})", "\\1\n", text),
    "pretty-printed": lambda text: "\n".join(json.dumps(json.loads(n), indent=2) for n in text.splitlines()),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', "“\\1”", text),
    "suits as emoji": lambda text: re.sub("([♠♥♦♣])", "\\1\ufe0f", text),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "opened as Latin-1": lambda text: text.encode().decode("latin-1"),
    "doubled line ends": lambda text: text.replace("\n", "\r\r\n"),
}


@pytest.mark.parametrize("copy", COPIES)
def test_a_pasted_record_verifies_and_a_changed_one_does_not(copy):
    assert verdict(COPIES[copy](record()).encode()).startswith("Verified")
    assert "was changed" in verdict(COPIES[copy](record().replace('"call"', '"fold"', 1)).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_verifies(encoding):
    assert verdict(record().encode(encoding)).startswith("Verified")


@pytest.mark.parametrize(("luck", "page"), [("café", "cp1252"), ("удача", "cp1251")])
def test_a_record_saved_as_ansi_verifies_if_it_lost_nothing(luck, page):
    assert verdict(record("blackjack", luck).encode(page)).startswith("Verified")


def test_a_record_that_lost_its_suits_blames_the_encoding():
    answer = verdict(record().encode("cp1252", "replace"))
    assert "encoding" in answer and "changed" not in answer


def test_a_fault_is_named_by_its_line_in_the_file():
    assert verdict(("Look:\n\n" + record().replace("café", "x")).encode()).startswith("line 3:")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: record().replace('"secret": "', '"secret": "\\ud800').encode(), "lone surrogate"),
        (lambda: record().replace("café", "\\udfff").encode(), "lone surrogate"),
        (lambda: b"{}\n" * 300_000, "200,000 lines, which is the limit"),
        (lambda: b'{"a":"' + b"x" * 100_000, "65,536 characters, which is the limit"),
        (lambda: b'{"a":' + b"[" * 5000 + b"]" * 5000 + b"}", "not a JSON object"),
        (lambda: (record() * 2).encode(), "one record at a time"),
        (lambda: record()[:-30].encode(), "its end is missing"),
        (lambda: b"", "not a JSON object"),
    ],
)
def test_a_file_that_is_no_record_is_refused_with_the_cause(data, cause):
    assert cause.lower() in verdict(data()).lower()


def test_a_forged_header_cannot_ask_for_what_no_table_allows():
    lines = [json.loads(line) for line in record().splitlines()]
    lines[0]["options"]["stack"] = -1
    assert "stack is outside its range" in verdict("\n".join(resealed(lines)).encode())

"""A language adds its words as data, under the same rule for doubt."""

import pytest

from cardtable.plugin import wording_files
from cardtable.plugin.words import load_words
from cardtable.table.parsing.vocabulary import grammar
from tests.core.table.typing.positions import room_at, send

ESPERANTO = {
    "cardtable.plugin": """
        [words]
        fillers = ["mi", "bonvolu"]
        hedges = ["se"]
        qualifiers = ["pli"]
        thousands = ["м"]
        currency = ["dolaroj"]
        numbers = { 20 = ["dudek"] }
    """,
    "cardtable.games.betting": """
        [words]
        commands = { raise = ["altigas"], call = ["vokas", "pasas"], fold = ["ĵetas", "pasas", "call"] }
        near = { fold = ["for"] }
        after = { raise = { to = ["al"], pot = ["poto"] } }
    """,
    "cardtable.table": """
        [words]
        commands = { end = ["finu"] }
    """,
}


@pytest.fixture
def room(tmp_path, monkeypatch):
    """A game in a chat that speaks Esperanto."""
    for package, text in ESPERANTO.items():
        (tmp_path / package).mkdir()
        (tmp_path / package / "eo.toml").write_text(text, "utf-8")
    monkeypatch.setattr(wording_files, "_folders", [])
    wording_files.use_folder(tmp_path)
    room = room_at("betting")
    room.say("ann", "!language eo")
    yield room
    for cached in (wording_files.languages_of, load_words, grammar):
        cached.cache_clear()


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("!altigas al 200 dolaroj", "raise 200"),
        ("altigas 1,5м", "raise 1500"),
        ("!altigas poto", "raise 175"),
        ("mi JETAS, bonvolu", "fold"),
        ("!raise 200", "raise 200"),
        ("!call", "call"),
    ],
)
@pytest.mark.parametrize("where", [{"addressed": True}, {"chat": None}])
def test_its_words_are_played_and_english_still_is(room, text, move, where):
    assert send(room, text, **where).played == move


@pytest.mark.parametrize(
    ("text", "buttons"),
    [
        ("!altigas 200 pli", ["raise 200", "raise 250"]),
        ("!vokas dudek", ["call"]),
        ("!fold se vi volas", ["fold"]),
        ("!pasas", ["call", "fold"]),
        ("!for", ["fold"]),
        ("!finu la vicon", []),
    ],
)
def test_its_words_raise_doubts_too(room, text, buttons):
    outcome = send(room, text)
    assert (outcome.changed, outcome.buttons[:-1]) == (False, buttons) and outcome.answer


def test_flavour_is_relayed_as_it_was_typed(room):
    assert "Ann: al la luno" in send(room, "!altigas poto al la luno").answer


def test_its_words_mean_nothing_in_a_chat_of_another_language(room):
    assert not send(room_at("betting"), "!ĵetas").changed

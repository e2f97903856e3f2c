import re
from pathlib import Path

import pytest

import cardtable.table
from cardtable.chat import Button, Line, Post, Span, Turn, clean, merge, plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Money, Quote, Seat, phrase
from cardtable.table.parsing.vocabulary import TABLE_WORDS


@pytest.fixture
def package(tmp_path, monkeypatch):
    name = f"wording_{abs(hash(tmp_path))}"
    (tmp_path / name).mkdir()
    (tmp_path / name / "__init__.py").touch()
    (tmp_path / name / "en.toml").write_text(
        'wins = "**{who}** wins {sum}"\nsays = "{text}"\nhi = ["Hi", "Hello"]\n'
        'hands = { one = "1 hand", other = "{count} hands" }\n'
    )
    (tmp_path / name / "fr.toml").write_text('wins = "{who} gagne {sum}"\n')
    monkeypatch.syspath_prepend(tmp_path)
    return (name,)


def test_a_translation_is_only_a_file_and_english_fills_its_gaps(package):
    voice = Renderer(load_catalogue(package, "fr"), ["Ann"])
    assert voice.text(phrase("wins", who=Seat(0), sum=Money(1500))) == "Ann gagne $1,500"
    assert [voice.text(phrase("hands", count=n)) for n in (1, 2)] == ["1 hand", "2 hands"]


def test_users_words_are_never_read_as_a_template_nor_start_a_line_as_a_command(package):
    (line,) = Renderer(load_catalogue(package)).lines(phrase("says", text=Quote("!fold **{sum}**\n!end")))
    assert line.spans == (Span("text", "· "), Span("quote", "!fold **{sum}** !end"))


def test_a_private_line_does_not_change_which_public_line_comes_next(package):
    voice = Renderer(load_catalogue(package))
    said = [
        plain_text(voice.lines(phrase("hi"), public=public)) for public in (True, False, False, True, True)
    ]
    assert said == ["Hi", "Hello", "Hello", "Hello", "Hi"]


def test_control_and_direction_characters_are_cleared():
    assert clean("\u202eA\x00n\x03n\u2066\u200b", 32) == "Ann"
    assert clean("x" * 100, 32) == "x" * 31 + "…"


def test_merged_posts_keep_all_news_and_only_the_prompt_that_stands():
    def post(name, asks):
        lines = [Line("news", (Span("text", name),)), *[Line("prompt", (Span("text", f"{name}?"),))] * asks]
        turn = Turn(1, ("ann",)) if asks else None
        return Post(name, tuple(lines), status="playing", prompt=turn, buttons=(Button(name, name),) * asks)

    both = merge([post("a", True), post("b", True)])
    assert (plain_text(both.lines), both.buttons) == ("a\nb\nb?", (Button("b", "b"),))
    outdated = merge([post("a", True), post("b", False)])
    assert (plain_text(outdated.lines), outdated.prompt, outdated.buttons) == ("a\nb", None, ())


def test_every_key_that_the_table_names_is_in_its_catalogue():
    source = "".join(file.read_text() for file in Path(cardtable.table.__file__).parent.rglob("*.py"))
    keys = set(re.findall(r'(?<!f)"(table\.[\w.]+\w)"', source))
    keys |= {f"table.help.command.{word}" for word in TABLE_WORDS}
    assert len(keys) > 100
    assert keys - load_catalogue(("cardtable.table",)).keys() == set()


def test_a_merged_repeat_of_a_prompt_still_alerts_its_player():
    turn, mention = Turn(7, ("u1",)), Span("mention", "Ann", "u1")
    first = Post(
        "a", (Line("prompt", (mention,)),), status="playing", prompt=turn, extras=(Button("x", "x"),)
    )
    repeat = Post("b", (Line("prompt", (Span("name", "Ann"),)),), status="playing", prompt=turn)
    assert merge([first, repeat]).lines == first.lines
    assert merge([first, Post("c", (), status="over")]).extras == ()


def test_merging_keeps_the_question_of_each_of_a_chats_two_games():
    def post(game, text):
        lines = (Line("prompt", (Span("text", text),)),)
        return Post(text, lines, status="playing", prompt=Turn(1, ("ann",)), game=game)

    posts = [post("slow", "Ann?"), post("live", "Bob?"), post("live", "Cy?")]
    assert plain_text(merge(posts).lines) == "Ann?\nCy?"

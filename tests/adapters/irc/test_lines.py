import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.chat import Button, File, Line, Span
from cardtable_adapters.irc.lines import message_id, pack, spoken, strip_controls
from tests.support.irc_bot import line, post


def said(*posts, prefix="!"):
    return pack(spoken(posts), prefix)


def hint(command):
    return Line("hint", (Span("text", "Type "), Span("command", command)))


def test_a_post_is_packed_into_one_line_with_the_words_to_type():
    move = post(
        "Ann calls $2.", line("Bob to act.", "prompt"), hint("call"), buttons=(Button("Call", "call"),)
    )
    assert said(move, prefix=".") == ["Ann calls $2. | Bob to act. | Type .call"]


def test_an_echo_is_left_out():
    assert said(post(line("Ann: grins", "echo"), "Ann folds.")) == ["Ann folds."]
    assert said(post(line("Ann: grins", "echo"))) == []


def test_of_waiting_posts_only_the_last_prompt_is_said():
    first = post("Ann checks.", line("Bob to act.", "prompt"), hint("check"))
    second = post("Bob bets $5.", line("Cy to act.", "prompt"), hint("call"))
    assert said(first, second) == ["Ann checks. | Bob bets $5. | Cy to act. | Type !call"]


def test_a_list_of_players_in_a_prompt_highlights_none_of_them():
    def named(kind, *names):
        return Line(kind, tuple(span for name in names for span in (Span("name", name), Span("text", ";"))))

    lines = named("news", "ann", "bob"), named("prompt", "ann"), named("prompt", "ann", "bob", "x", "é")
    assert pack(spoken([post(*lines, status="playing")], in_channel=True), "!") == [
        "ann;bob; | ann; | a\u200bnn;b\u200bob;x;é;"
    ]
    assert "\u200b" not in pack(spoken([post(*lines, status="lobby")], in_channel=True), "!")[0]


def test_buttons_that_no_line_spells_out_are_listed():
    menu = post("Whom?", buttons=(Button("Ann", "challenge 1"), Button("Bob", "challenge 2")))
    assert said(menu) == ["Whom? | !challenge 1 · !challenge 2"]


def test_every_file_is_replaced_by_its_words():
    posts = [post(name, file=File("record.json", "{}", (line(f"Ask for {name}."),))) for name in "AB"]
    assert said(*posts) == ["A | Ask for A. | B | Ask for B."]


def test_an_answer_in_a_channel_names_who_asked():
    asked = message_id("cy", "m1")
    refusal = post("It's not your turn.", aside=True, reply_to=asked)
    news = post("cy folds.", reply_to=asked)
    assert pack(spoken([refusal, news], in_channel=True), "!") == ["cy: It's not your turn. | cy folds."]
    assert said(refusal) == ["It's not your turn."]


@pytest.mark.parametrize("text", ["c[y], not yet.", "c[y]: 3 wins.", "c[y] — Whom do you challenge?"])
def test_an_answer_that_starts_with_the_askers_name_does_not_get_it_twice(text):
    answer = post(text, aside=True, reply_to=message_id("c[y]", "m1"))
    assert pack(spoken([answer], in_channel=True), "!") == [text]


def test_the_prompt_starts_a_line_only_where_that_costs_none():
    asking = (line("p" * 100, "prompt"), line("h" * 50, "hint"))
    assert said(post("n" * 200, *asking)) == ["n" * 200, "p" * 100 + " | " + "h" * 50]
    assert said(post("n" * 100, *asking)) == ["n" * 100 + " | " + "p" * 100 + " | " + "h" * 50]


def test_a_line_is_filled_to_350_bytes_and_no_further():
    assert said(post("a" * 200, "b" * 147)) == ["a" * 200 + " | " + "b" * 147]
    assert said(post("a" * 200, "b" * 148)) == ["a" * 200, "b" * 148]


def test_a_long_line_is_split_after_a_word():
    assert said(post("a" * 300 + " " + "b" * 100)) == ["a" * 300, "b" * 100]


def test_a_long_word_is_split_by_bytes_between_characters():
    assert said(post("語" * 200)) == ["語" * 116, "語" * 84]


@pytest.mark.parametrize("character", ["e\u0301\u0323", "👩\u200d🚀", "👍🏽", "कि"])
def test_a_split_keeps_marks_and_joined_emoji_whole(character):
    parts = said(post("x" + character * 100))
    assert "".join(parts).removeprefix("x") == character * 100
    assert {part.removeprefix("x").replace(character, "") for part in parts} == {""}


def test_no_line_starts_as_a_command_even_after_a_split():
    assert said(post("a" * 348 + " !fold wins.")) == ["a" * 348, "· !fold wins."]
    assert said(post("@room joins.")) == ["· @room joins."]
    assert said(post("bot:fold joins."), prefix="bot:") == ["· bot:fold joins."]


def test_text_cannot_end_the_line_or_become_ctcp():
    assert said(post("\x01ACTION hi\x01\r\nQUIT \x02now\x00")) == ["ACTION hi  QUIT now"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\x02!raise\x02 \x1f40\x0f", "!raise 40"),
        ("\x034,12!raise \x030440\x03", "!raise 40"),
        ("\x04FF0000!raise\t40", "!raise 40"),
    ],
)
def test_styles_and_colours_with_their_numbers_are_stripped(typed, meant):
    assert strip_controls(typed) == meant


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(st.text("a !é語🃏\u0301\u200d", max_size=12), st.integers(1, 90)), max_size=5))
def test_any_text_arrives_whole_within_the_limit(runs):
    texts = [text * times for text, times in runs]
    packed = said(post(*texts))
    assert all(0 < len(text.encode()) <= 350 for text in packed)
    assert "".join(packed).translate(dict.fromkeys(map(ord, " |·"))) == "".join(texts).replace(" ", "")


def test_a_line_is_not_split_inside_direction_marks():
    text = "و " * 100 + "\u2068" + "Mary Ann " * 6 + "Lee\u2069 برد"
    first, second = said(post(text))
    assert f"{first} {second}" == text
    assert second.startswith("\u2068Mary")


def test_a_direction_mark_does_not_hide_a_command_to_another_bot():
    assert said(post("\u200f\u2068!fold\u2069 برد")) == ["· \u200f\u2068!fold\u2069 برد"]

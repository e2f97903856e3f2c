import pytest

from cardtable.chat import Message
from cardtable.chat.parsing import find_command, split_command

WORDS = {"raise": "raise", "call": "call", "fold": "fold", "all in": "allin"}


def read(text, prefix="!", chat="group"):
    said = find_command(Message("1", chat, "ann", text), prefix)
    return said and split_command(said.line, WORDS)


@pytest.mark.parametrize(
    "text",
    [
        "!raise 40", "!RAISE  40", "! raise 40", "!raise40", "!raise\u00a040",
        "   !raise 40", "!raise: 40",
        "！ｒａｉｓｅ 40", "\u200e!raise 40", "*slides a stack forward* !raise 40",
        "hmm\nlet me see\n!raise 40",
        "hmm\r\n!raise 40\r\n",
    ],
)  # fmt: skip
def test_a_command_is_found_however_it_is_typed(text):
    assert read(text) == ("raise", "40")


@pytest.mark.parametrize(("text", "name"), [("!Call.", "call"), ("!call!!", "call"), ("!all-in", "allin")])
def test_punctuation_is_no_part_of_a_command(text, name):
    assert read(text) == (name, "")


@pytest.mark.parametrize("text", ["call", "just type !fold", "wow!", "!!!", "! ", "!40", "", "> !fold"])
def test_ordinary_talk_holds_no_command(text):
    assert read(text) is None


@pytest.mark.parametrize("text", ["!folder", "!call@OtherBot", "!call_me", "!call's"])
def test_a_longer_word_is_not_the_command(text):
    assert read(text)[0] is None


def test_the_prefix_is_optional_in_private_and_may_be_changed():
    assert read("fold", chat=None) == ("fold", "")
    assert read(".fold", prefix=".") == ("fold", "")
    assert read("!fold", prefix=".") is None

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable_adapters.pipe.lines import Malformed, read_message
from tests.support.pipes import Pipe, asked, deal

GOOD = {"id": "m", "chat": "c", "user": "u", "text": "!help"}


@pytest.fixture
def pipe(stack):
    pipe = Pipe(stack)
    stack.start_worker()
    return pipe


def test_a_post_has_the_documented_fields_and_comes_after_the_ack(pipe):
    prompt = deal(pipe)
    name = pipe.send(asked(prompt), "!raise 10", turn=prompt["prompt"]["turn"], admin=False)
    post = pipe.answer_to(name)
    assert pipe.lines[-2:] == [{"ack": name}, post]
    assert (post["chat"], post["user"], post["status"]) == ("c", None, "playing")
    assert post["prompt"]["turn"] == prompt["prompt"]["turn"] + 1
    assert post["buttons"][0] == {"label": "Call $10", "command": "!call"}
    cards = [line for line in pipe.lines[: pipe.lines.index(prompt)] if "your cards:" in line.get("text", "")]
    assert sorted((line["chat"], line["user"]) for line in cards) == [
        (None, user) for user in ("ann", "bob", "cy")
    ]


def test_talk_and_bad_lines_are_answered_and_the_adapter_goes_on(pipe):
    talk = pipe.send("ann", "good evening")
    pipe.write(b'nonsense\n\n{"id": "x"}\n\xff\xfe\n' + b"x" * 30_000_000 + b"\n")
    long = pipe.send("ann", "!new " + "x" * 5000)
    assert pipe.finish() == 0
    assert [next(iter(line)) for line in pipe.lines] == ["ack", *["error"] * 4, "ack", "id"]
    assert pipe.lines[0] == {"ack": talk}
    assert pipe.lines[2]["error"] == "chat: Field required"
    assert pipe.lines[4]["error"] == "the line is longer than 1,048,576 bytes"
    assert "over 4,096 characters" in pipe.answer_to(long)["text"]


def test_field_case_11_a_message_delivered_twice_is_one_move(pipe):
    for chat in ("c", "c", "d"):
        pipe.send("ann", "!new blackjack", chat, id="same")
    pipe.finish()
    assert pipe.lines.count({"ack": "same"}) == 3
    assert [len(pipe.posts(chat)) for chat in "cd"] == [1, 1]


def test_at_the_end_of_input_it_waits_for_computer_moves_but_not_for_people(stack):
    stack.start_worker(bot_delay=0.2)
    pipe = Pipe(stack)
    pipe.send("ann", "!play blackjack")
    pipe.finish()
    assert pipe.posts()[-1]["prompt"]["users"] == ["ann"]
    pipe.start()
    pipe.send("ann", "!fold")
    assert pipe.finish() == 0
    assert pipe.posts()[-1]["prompt"]["users"] == ["ann"]
    assert "Round 2" in "".join(post["text"] for post in pipe.posts())


def test_two_pipes_are_two_platforms_and_proof_comes_as_a_file(stack, pipe):
    other = Pipe(stack, pipe_name="other", prefix=".")
    deal(pipe)
    assert other.say("ann", ".status")["text"].endswith(".new opens one.")
    pipe.say("ann", "!end")
    file = pipe.say("ann", "!proof")["file"]
    assert file["name"].endswith(".jsonl") and "secret" in json.loads(file["text"].splitlines()[-1])


@pytest.mark.parametrize(
    "change", [{"id": ""}, {"id": 7}, {"user": None}, {"turn": "3"}, {"admin": "no"}, {"text": []}]
)
def test_a_field_of_the_wrong_kind_is_named(change):
    with pytest.raises(Malformed, match=f"^{next(iter(change))}: "):
        read_message(json.dumps(GOOD | change).encode())


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4
)


@given(
    st.binary() | st.dictionaries(st.sampled_from([*GOOD, "turn", "name", "more"]), VALUES).map(GOOD.__or__)
)
def test_any_line_is_a_message_or_malformed(line):
    try:
        message = read_message(line if isinstance(line, bytes) else json.dumps(line).encode())
    except Malformed as fault:
        assert 0 < len(str(fault)) < 200
    else:
        assert (message.id, message.text) == (line["id"], line["text"])


def test_deep_nesting_is_malformed():
    with pytest.raises(Malformed, match="recursion"):
        read_message(b"[" * 100_000)

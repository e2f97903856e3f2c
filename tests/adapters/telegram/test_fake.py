"""The fake must refuse what Telegram refuses, or the other tests would prove nothing."""

import json

import httpx
import pytest

from tests.support.telegram import TOKEN, misfits
from tests.support.telegram_text import found_unasked


@pytest.fixture
def call(telegram):
    with httpx.Client(base_url=f"{telegram.url}/bot{TOKEN}/", trust_env=False) as client:
        yield lambda method, **fields: client.post(method, data=fields).json()


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"text": "🃏" * 2049}, "message text is too long"),
        ({"text": " "}, "message text is empty"),
        ({"text": "<b>x", "parse_mode": "HTML"}, "can't parse entities"),
        ({"text": "1 < 2", "parse_mode": "HTML"}, "can't parse entities"),
        ({"text": "x", "message_thread_id": 3}, "message thread not found"),
        (
            {
                "text": "x",
                "reply_markup": json.dumps({"inline_keyboard": [[{"text": "x", "callback_data": "é" * 33}]]}),
            },
            "BUTTON_DATA_INVALID",
        ),
    ],
)
def test_a_message_that_breaks_a_limit_is_a_fault(telegram, call, group, fields, why):
    assert call("sendMessage", chat_id=group.id, **fields)["error_code"] == 400
    assert why in telegram.faults.pop()


@pytest.mark.parametrize(("gap", "sent", "wait"), [(0.5, 1, 1), (2, 20, 20)])
def test_a_flood_is_a_fault(telegram, call, group, gap, sent, wait):
    while (reply := call("sendMessage", chat_id=group.id, text="x"))["ok"]:
        telegram.clock.advance(gap)
    assert (len(group.messages), reply["parameters"]) == (sent, {"retry_after": wait})
    assert "Too Many Requests" in telegram.faults.pop()


def test_privacy_mode_lets_only_commands_for_the_bot_through(call, group, ann):
    for text in ("hello", "!fold", "/fold", "/fold@other_bot", "/call@maria_bot"):
        ann.type(text, group)
    assert [update["message"]["text"] for update in call("getUpdates")["result"]] == ["/call@maria_bot"]


def test_links_are_found_in_plain_text():
    found = found_unasked("@room /fold #tag $USD evil.example/x")
    assert sorted(entity["type"] for entity in found) == [
        "bot_command",
        "cashtag",
        "hashtag",
        "mention",
        "url",
    ]


def test_the_models_catch_unknown_and_missing_fields():
    me = {"id": 1, "is_bot": True, "first_name": "x", "mood": "glad"}
    calls = [
        ("getMe", {"speed": 1}, {"ok": True, "result": me}),
        ("sendMessage", {"chat_id": 1}, {"ok": False}),
    ]
    assert [fault.splitlines()[0] for fault in misfits(calls)] == [
        "getMe.speed is not in the Bot API",
        "getMe.mood is not in the Bot API",
        "sendMessage: 1 validation error for SendMessage",
    ]

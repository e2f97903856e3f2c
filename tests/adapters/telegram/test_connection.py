import asyncio
import logging

import httpx
import pytest
from structlog.testing import capture_logs
from telegram.error import NetworkError

from cardtable_adapters.adapter import Fatal, Surroundings
from cardtable_adapters.settings import BadSetting
from cardtable_adapters.telegram import TelegramAdapter
from tests.support.processes import wait_for
from tests.support.telegram import TOKEN, misfits
from tests.support.telegram_stand_in import Bot, post

SECRET = TOKEN.partition(":")[2]
REJECTED = "Telegram rejected CARDTABLE_TELEGRAM_TOKEN: copy the current token from @BotFather"


@pytest.fixture
def configured(telegram, monkeypatch, tmp_path):
    def adapter(**settings):
        monkeypatch.chdir(tmp_path)
        for name, value in ({"token": TOKEN, "api_url": telegram.url} | settings).items():
            monkeypatch.setenv(f"CARDTABLE_TELEGRAM_{name.upper()}", value)
        return TelegramAdapter.from_settings(Surroundings(tmp_path))

    return adapter


def test_the_login_check_names_the_bot(telegram, configured):
    adapter = configured(token=f" {TOKEN}\n", api_url=f"{telegram.url}/")
    assert asyncio.run(adapter.check_login()) == "logged in as @maria_bot"


def test_the_login_check_says_what_to_mend(telegram, configured):
    with pytest.raises(Fatal, match=REJECTED):
        asyncio.run(configured(token="1:wrong").check_login())
    with pytest.raises(Fatal, match="No Bot API answers at CARDTABLE_TELEGRAM_API_URL"):
        asyncio.run(configured(api_url=f"{telegram.url}/elsewhere").check_login())
    telegram.set_outage("bad gateway")
    with pytest.raises(Fatal, match="Telegram is out of reach") as raised:
        asyncio.run(configured().check_login())
    assert SECRET not in str(raised.value)


@pytest.mark.parametrize(
    ("setting", "value", "complaint"),
    [
        ("token", "", "CARDTABLE_TELEGRAM_TOKEN is not set"),
        ("token", SECRET, "CARDTABLE_TELEGRAM_TOKEN: copy the whole token"),
        ("api_url", "127.0.0.1:1", "CARDTABLE_TELEGRAM_API_URL: give the server's root"),
        ("api_url", "http://127.0.0.1:port", "CARDTABLE_TELEGRAM_API_URL: give the server's root"),
        ("api_url", f"http://127.0.0.1:1/bot{TOKEN}", "CARDTABLE_TELEGRAM_API_URL: give the server's root"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(configured, setting, value, complaint):
    with pytest.raises(BadSetting, match=complaint) as raised:
        configured(**{setting: value})
    assert SECRET not in str(raised.value)


def test_a_revoked_token_stops_the_adapter(telegram, bot, ann):
    telegram.token = "7000001:a-new-one"
    ann.type("hello")
    error = wait_for(lambda: bot.running.error, "the adapter to stop")
    assert (type(error), str(error)) == (Fatal, REJECTED)


def test_a_webhook_is_removed_and_the_menu_is_set(telegram, ann):
    telegram.webhook = True
    ann.type("help")
    assert [message.text for message in Bot(telegram).heard()] == ["help"]
    assert telegram.menu == {"new": "Open a table", "join": "Take a seat"}
    wait_for(lambda: "pt" in telegram.menus, "the translated menus")
    assert (telegram.menus["en"], telegram.menus["pt"]) == (telegram.menu, {"new": "Abrir uma mesa"})


def test_an_update_is_confirmed_only_once_it_is_stored(telegram, bot, ann):
    bot.gateway.down = True
    ann.type("fold")
    wait_for(lambda: bot.gateway.refused, "a try at the hand-over")
    bot.running.stop()
    bot.gateway.down = False
    assert len(telegram.updates) == 1
    bot.start()
    assert [message.text for message in bot.heard()] == ["fold"]


def test_update_ids_may_start_again_lower_after_a_quiet_week(telegram, ann, monkeypatch):
    monkeypatch.setattr("cardtable_adapters.telegram.inbound.polling._LONG_POLL", 1)
    bot = Bot(telegram)
    ann.type("check")
    bot.heard()
    wait_for(lambda: "pt" in telegram.menus, "the last call that is no poll")
    seen = len(telegram.calls)
    wait_for(lambda: len(telegram.calls) > seen, "a quiet poll")
    telegram.next_update_id = 12
    ann.type("fold")
    assert [message.text for message in bot.heard()] == ["fold"]


def test_an_update_that_the_library_cannot_read_holds_up_no_other(telegram, bot, ann):
    with telegram.lock:
        telegram.push(message={"message_id": 1, "date": 1})
        telegram.push(callback_query={"id": "1"})
        ann.type("fold")
    assert [message.text for message in bot.heard()] == ["fold"]
    assert len(misfits(telegram.calls)) == 1
    telegram.calls.clear()


@pytest.mark.parametrize("outage", ["hang up", "bad gateway", "forbidden", "not found"])
def test_an_outage_is_waited_out_and_the_token_is_never_logged(telegram, ann, caplog, outage):
    caplog.set_level(logging.DEBUG)
    with capture_logs() as logs:
        bot = Bot(telegram)
        telegram.set_outage(outage)
        wait_for(lambda: not bot.gateway.online, "the outage to be noticed")
        with pytest.raises(NetworkError):
            bot.send(ann.private, post("Your cards"))
        ann.type("fold")
        telegram.set_outage(None)
        assert [message.text for message in bot.heard()] == ["fold"]
    assert (bot.gateway.online, bot.told()) == (True, [])
    assert [entry["event"] for entry in logs if entry["log_level"] == "warning"] == [
        "waiting for Telegram",
        "Telegram did not take a post",
    ]
    assert SECRET not in f"{logs} {caplog.text}"


def test_prompts_are_repeated_after_an_outage_that_may_have_lost_presses(bot):
    bot.running.stop()
    bot.gateway.away = 151
    bot.start()
    assert wait_for(bot.told, "the prompts") == [("repeat_prompts",)]


def test_a_second_poller_is_reported_and_outlasted(telegram, bot, ann):
    with capture_logs() as logs:

        def clash():
            httpx.post(f"{telegram.url}/bot{TOKEN}/getUpdates", trust_env=False)
            return [entry["event"] for entry in logs if entry["log_level"] != "info"]

        warnings = wait_for(clash, "a clash")
    assert warnings[0] == "another program is using this bot's token"
    ann.type("fold")
    assert [message.text for message in bot.heard()] == ["fold"]

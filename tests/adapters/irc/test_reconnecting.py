import pytest
from structlog.testing import capture_logs

from tests.support.irc_wire import Wire
from tests.support.processes import wait_for

FIRST_VISIT = ["added_to #cards", "connected", "repeat_prompts"]
RETURN = ["disconnected", "connected", "repeat_prompts"]


@pytest.fixture
def wire(ngircd):
    wire = Wire(ngircd.port)
    yield wire
    wire.close()


def test_after_a_tcp_reset_the_bot_rejoins_and_repeats_the_prompts(ngircd, wire, start_bot):
    bot = start_bot(ngircd, irc_url=wire.url)
    ann = ngircd.client("ann", "#cards")
    user = bot.id_of(ann)
    with capture_logs() as logs:
        wire.reset()
        bot.await_call("repeat_prompts", times=2)
    assert "reset" in logs[0]["reason"]
    assert bot.service.calls == FIRST_VISIT + RETURN
    assert bot.id_of(ann) == user


def test_a_silent_link_is_replaced_and_the_nick_regained_from_its_ghost(ngircd, wire, start_bot):
    bot = start_bot(ngircd, irc_url=wire.url, irc_timeout=1.5)
    ann = ngircd.client("ann", "#cards")
    wire.hang()
    with pytest.raises(ConnectionError):
        bot.send("#cards", "Lost on the way.")
    bot.await_call("repeat_prompts", times=2)
    assert ann.members() == ["ann", "cardtabl1", "cardtable"]
    wire.reset_hanging()
    wait_for(lambda: ann.members() == ["ann", "cardtable"] and not ann.is_on("cardtabl1"), "the nick")
    assert ann.public == []


def test_the_bot_keeps_trying_with_back_off_while_the_server_is_down(ngircd, start_bot):
    bot = start_bot(ngircd)
    with capture_logs() as logs:
        ngircd.kill()
        wait_for(lambda: len(logs) >= 3, "two refused connections")
    ngircd.start()
    bot.await_call("repeat_prompts", times=2)
    assert [entry["retry_in"] for entry in logs[:3]] == [0.5, 1, 2]
    assert ngircd.client("ann", "#cards").members() == ["ann", "cardtable"]


def test_a_reconnection_does_not_undo_a_kick(ngircd, wire, start_bot):
    ann = ngircd.client("ann", "#cards")
    bot = start_bot(ngircd, irc_url=wire.url)
    ann.do("KICK #cards cardtable")
    bot.await_call("removed_from #cards")
    wire.reset()
    bot.await_call("repeat_prompts", times=2)
    assert ann.members() == ["ann"]

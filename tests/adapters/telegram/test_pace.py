from itertools import pairwise

import pytest

from cardtable.chat import Span
from cardtable_adapters.adapter import RetryLater
from tests.support.processes import wait_for
from tests.support.telegram_stand_in import post


def gaps(chat):
    return [round(later.time - sooner.time, 1) for sooner, later in pairwise(chat.sent)]


def test_a_busy_group_is_paced_evenly_and_never_frozen(bot, group):
    for n in range(45):
        bot.send(group, post(f"Move {n}"))
    assert gaps(group) == [1, 1, 1.4] + [3.4] * 41


def test_a_private_chat_gets_a_message_a_second(bot, ann):
    for n in range(25):
        bot.send(ann.private, post(f"Move {n}"))
    assert gaps(ann.private) == [1] * 24


def test_topics_share_their_forums_limit(telegram, bot):
    forum = telegram.group(forum=True, has_bot=True)
    for sending in [bot.start_sending(forum.topic(), post("Deal")) for _ in range(22)]:
        sending.result(30)
    assert gaps(forum) == [1, 1, 1.4] + [3.4] * 18


def test_the_account_sends_25_messages_a_second(telegram, bot):
    telegram.clock.held = True
    chats = [telegram.person(f"P{n}").private for n in range(40)]
    sendings = [bot.start_sending(chat, post("Deal")) for chat in chats]
    wait_for(lambda: sum(sending.done() for sending in sendings) >= 25, "the first second's messages")
    telegram.clock.advance(1)
    assert sorted(chat.sees("Deal").time for chat in chats) == [0] * 25 + [1] * 15


def test_retry_after_is_obeyed_and_delays_no_other_chat(telegram, bot, group):
    telegram.clock.held = True
    group.limit(30)
    news = post("Deal")
    with pytest.raises(RetryLater):
        bot.send(group, news)
    waiting = bot.start_sending(group, news)
    assert bot.send(telegram.group(has_bot=True), post("Elsewhere")).time == 0
    telegram.clock.release()
    waiting.result(30)
    assert ([sent.time for sent in group.messages], len(telegram.refusals(429))) == ([30], 1)


def test_a_batch_that_failed_half_way_repeats_nothing(telegram, bot, group):
    telegram.clock.held = True
    long = post([Span("text", "a" * 4000)], [Span("text", "b" * 4000)])
    sending = bot.start_sending(group, long)
    wait_for(lambda: telegram.clock.next_alarm, "the wait for the second half")
    group.limit(30)
    telegram.clock.release()
    assert isinstance(sending.exception(30), RetryLater)
    bot.send(group, long)
    assert [sent.text[0] for sent in group.messages] == ["a", "b"]


def test_a_long_hold_outlasts_the_sweep_of_idle_chats(telegram, bot, group, ann):
    group.limit(3600)
    news = post("Deal")
    with pytest.raises(RetryLater):
        bot.send(group, news)
    telegram.clock.advance(1000)
    bot.send(ann.private, post("Elsewhere"))
    assert bot.send(group, news).time == 3600

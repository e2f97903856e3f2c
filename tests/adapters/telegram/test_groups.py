import pytest

from cardtable.chat import Button
from cardtable_adapters.adapter import ChatGone, Muted, RetryLater
from tests.support.telegram_stand_in import post


def test_being_added_by_a_link_is_one_event_and_starts_no_game(telegram, bot, ann):
    group = telegram.group(ann)
    group.add_bot(by=ann)
    ann.type("/start@maria_bot table", group)
    assert set(bot.told()) == {("added_to", str(group.id), "added:1800000000")}
    assert bot.heard() == []


def test_each_topic_is_a_chat_of_its_own(telegram, bot, ann):
    forum = telegram.group(forum=True, has_bot=True)
    topic = forum.topic()
    bot.send(topic, post("Lobby", buttons=(Button("Join", "join"),)))
    ann.press(topic, "Join")
    ann.type("/new@maria_bot", topic)
    ann.type("/new@maria_bot", forum)
    assert [message.chat for message in bot.heard()] == [f"{forum.id}/1", f"{forum.id}/1", str(forum.id)]
    assert forum.messages == []


def test_removal_from_a_forum_closes_every_topic(telegram, bot, ann):
    forum = telegram.group(forum=True, has_bot=True)
    for topic in (forum.topic(), forum.topic()):
        ann.type("/new@maria_bot", topic)
    forum.remove_bot(by=ann)
    assert bot.told() == [("removed_from", f"{forum.id}{topic}") for topic in ("", "/1", "/2")]


def test_a_removed_bot_and_a_deleted_topic_stop_sending(telegram, bot, group):
    topic = telegram.group(forum=True, has_bot=True).topic()
    topic.chat.threads.clear()
    group.has_bot = False
    for where in (group, topic):
        with pytest.raises(ChatGone):
            bot.send(where, post("Anyone?"))


def test_a_muted_bot_keeps_its_post_for_later(bot, group):
    news = post("Anyone?")
    group.refusals["sendMessage"] = "not enough rights to send text messages to the chat"
    with pytest.raises(Muted, match="enough rights"):
        bot.send(group, news)
    group.refusals.clear()
    assert bot.send(group, news).text == "Anyone?"


def test_a_migration_moves_the_chat_before_the_supergroup_is_greeted(bot, group, ann):
    supergroup = group.migrate(by=ann)
    old, new = str(group.id), str(supergroup.id)
    assert bot.told() == [("chat_moved", old, new), ("added_to", new, f"moved:{old}")] * 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_migration_that_is_told_in_two_polls_gets_one_greeting(telegram, bot, group, ann, order):
    supergroup = group.migrate(by=ann, announced=False)
    for tell in [
        lambda: supergroup.set_bot(ann, "left", "member"),
        lambda: telegram.push(message=supergroup.new_message(ann.data, migrate_from_chat_id=group.id)),
    ][::order]:
        tell()
        telegram.wait_until_confirmed()
    assert sorted(event for event, *_ in bot.told()) == ["added_to", "chat_moved"]


def test_a_game_that_is_opened_under_a_channels_post_is_played_in_its_comments(telegram, bot, ann):
    group = telegram.group(supergroup=True, has_bot=True)
    news = group.channel_post()
    ann.type("/new@maria_bot", group, reply_to=news)
    assert [(message.chat, message.text) for message in bot.heard()] == [(str(group.id), "!new")]
    assert bot.send(group, post("Lobby")).data["reply_to_message"]["message_id"] == news.data["message_id"]


def test_a_migration_is_also_learnt_from_a_refused_post(bot, group, ann):
    supergroup = group.migrate(by=ann, announced=False)
    with pytest.raises(RetryLater):
        bot.send(group, post("Ann?"))
    assert bot.told() == [("chat_moved", str(group.id), str(supergroup.id))]


def test_unblocking_the_bot_makes_a_player_reachable(bot, ann):
    ann.block_bot()
    ann.unblock_bot()
    assert bot.told() == [("reachable", str(ann.id))]

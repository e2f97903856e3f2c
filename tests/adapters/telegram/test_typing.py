import pytest

from cardtable.chat import Button, Mention, Message, Turn
from cardtable_adapters.telegram.inbound.commands import translate
from tests.support.processes import wait_for
from tests.support.telegram_stand_in import post


@pytest.mark.parametrize(
    ("typed", "text", "names_us"),
    [
        ("/raise 40", "!raise 40", False),
        ("/raise@maria_bot 40", "!raise 40", True),
        ("/RAISE@Maria_Bot  40", "!RAISE  40", True),
        ("/raise40@maria_bot", "!raise40", True),
        ("  / raise 40", "  ! raise 40", False),
        ("!raise 40", "!raise 40", False),
        ("*slides a stack* /raise@maria_bot 10", "*slides a stack* !raise 10", True),
        ("hmm\n/fold", "hmm\n!fold", False),
        ("just type /fold", "just type /fold", False),
        ("/orders Surf /Toxic / Protect", "!orders Surf /Toxic / Protect", False),
        ("/next check/fold", "!next check/fold", False),
        ("@maria_bot, join", "join", True),
        ("@maria_bot_fan join", "@maria_bot_fan join", False),
    ],
)
def test_a_slash_becomes_the_prefix_only_where_a_command_can_start(typed, text, names_us):
    assert translate(typed, "maria_bot", "!") == (text, names_us)


def test_the_operators_prefix_is_used_as_it_is():
    assert translate("/join", "maria_bot", "\\1").text == "\\1join"


def test_a_command_is_handed_over_with_its_sender(bot, group, bob):
    bob.type("/raise@maria_bot 40", group)
    assert bot.heard() == [
        Message(f"typed:{group.id}:1", str(group.id), str(bob.id), "!raise 40", "Bob", addressed=True)
    ]


def test_a_private_message_has_no_chat(bot, ann):
    ann.type("cards")
    assert [(message.chat, message.text, message.admin) for message in bot.heard()] == [
        (None, "cards", False)
    ]


def test_talk_edits_forwards_and_other_bots_are_ignored(telegram, bot, group, ann):
    telegram.privacy_mode, telegram.unfiltered = False, True
    ann.edit(ann.type("good evening", group), "/fold")
    ann.type("/fold@other_bot", group)
    ann.type("/fold", group, forward_origin={"type": "user", "date": 1, "sender_user": ann.data})
    telegram.push(message=group.new_message({"id": 9, "is_bot": True, "first_name": "Echo"}, text="/fold"))
    telegram.push(message=group.new_message(ann.data, dice={"emoji": "🎲", "value": 3}))
    assert bot.heard() == []


def test_a_reply_to_a_prompt_carries_its_turn(telegram, bot, ann):
    group = telegram.group(supergroup=True, has_bot=True)
    prompt = bot.send(
        group, post("Ann?", prompt=Turn(7, (str(ann.id),)), buttons=(Button("Fold", "fold", 7),))
    )
    ann.type("40", group, reply_to=prompt)
    # The reply has a thread id, which outside a forum is no topic.
    assert [(m.chat, m.text, m.turn, m.addressed) for m in bot.heard()] == [(str(group.id), "40", 7, True)]


def test_a_mention_names_its_user_with_or_without_a_username(bot, group, ann, bob):
    ann.type("/join@maria_bot", group)
    bob.type("/kick@maria_bot @ANN_K @stranger", group)
    ann.type("/kick@maria_bot 🂡 Bob", group, mention=bob)
    assert [message.mentions for message in bot.heard()] == [
        (),
        (Mention("@ANN_K", str(ann.id)),),
        (Mention("Bob", str(bob.id)),),
    ]


def test_the_owner_and_admins_have_admins_rights(telegram, bot, ann, bob):
    group = telegram.group(ann, bob, has_bot=True)
    for person in (ann, bob, telegram.person("Cy")):
        person.type("/end@maria_bot", group)
    assert [message.admin for message in bot.heard()] == [True, True, False]
    assert [method for method, *_ in telegram.calls].count("getChatAdministrators") == 1


def test_a_demoted_admin_loses_the_rights_within_a_minute(telegram, bot, group, ann):
    ann.type("/pause@maria_bot", group)
    bot.heard()
    group.admins = ()
    telegram.clock.advance(61)
    ann.type("/end@maria_bot", group)
    assert [message.admin for message in bot.heard()] == [False]


def test_admins_are_looked_up_only_for_an_admins_command(telegram, bot, group, ann):
    for text in ("/fold@maria_bot", "/join@maria_bot", "/status@maria_bot"):
        ann.type(text, group)
    ann.press(bot.send(group, post("Ann?", buttons=(Button("Fold", "fold", 7),))), "Fold")
    assert len(bot.heard()) == 4
    assert "getChatAdministrators" not in [method for method, *_ in telegram.calls]
    ann.press(bot.send(group, post("Sure?", buttons=(Button("Yes", "end yes"),))), "Yes")
    assert [message.admin for message in bot.heard()] == [True]


def test_a_failure_to_list_the_admins_is_remembered_and_drops_no_command(telegram, bot, group, ann):
    group.refusals["getChatAdministrators"] = "member list is inaccessible"
    for _ in range(2):
        ann.type("/pause@maria_bot", group)
    assert [(message.text, message.admin) for message in bot.heard()] == [("!pause", False)] * 2
    assert len(telegram.refusals(400)) == 1


def test_a_slow_look_up_delays_only_its_own_chat_and_confirms_nothing_early(telegram, bot, group, ann, bob):
    telegram.held.add("getChatAdministrators")
    ann.type("/pause@maria_bot", group)
    wait_for(lambda: telegram.holding, "the look-up")
    ann.type("/fold@maria_bot", group)
    bob.type("cards")
    wait_for(lambda: bot.gateway.messages, "Bob's message")
    assert len(telegram.updates) == 3
    telegram.release()
    assert [message.text for message in bot.heard()] == ["cards", "!pause", "!fold"]


def test_a_command_may_name_the_bot_by_its_second_username(telegram, bot, group, ann):
    telegram.usernames.append("dealer")
    for _ in range(2):
        ann.type("/fold@Dealer", group)
    assert [(message.text, message.addressed) for message in bot.heard()] == [("!fold", True)] * 2
    assert [method for method, *_ in telegram.calls].count("getChat") == 1


def test_field_case_22_a_bare_slash_command_may_have_been_one_tap(telegram, bot, group, ann):
    telegram.privacy_mode = False
    for text in ("/end@maria_bot", "/end", "/end@maria_bot yes", "!end"):
        ann.type(text, group)
    assert [message.tapped for message in bot.heard()] == [True, True, False, False]


def test_a_message_brings_its_senders_language_and_its_chats_title(telegram, bot, group, ann):
    ann.data["language_code"] = "pt-br"
    ann.type("/new@maria_bot", group)
    ann.press(bot.send(group, post("Lobby", buttons=(Button("Join", "join"),))), "Join")
    assert [(message.language, message.title) for message in bot.heard()] == [("pt-br", "Card night")] * 2
    topic = telegram.group(forum=True, has_bot=True).topic()
    created = topic.chat.new_message(ann.data, forum_topic_created={"name": "Poker", "icon_color": 1})
    ann.type("/new@maria_bot", topic, reply_to_message=created)
    assert [(message.title, message.forum) for message in bot.heard()] == [
        ("Card night / Poker", str(topic.chat.id))
    ]


def test_an_anonymous_admin_gets_no_seat_and_is_told_why_once(bot, group, ann):
    first = ann.type("/join@maria_bot", group, anonymously=True)
    ann.type("/fold@maria_bot", group, anonymously=True)
    assert bot.heard() == []
    assert (
        group.sees("I can't tell who you are").data["reply_to_message"]["message_id"] == first["message_id"]
    )
    assert bot.send(group, post("Next")) is group.messages[1]


def test_an_anonymous_admin_may_end_a_game_and_a_channel_may_not(telegram, bot, group, ann):
    ann.type("/end@maria_bot", group, anonymously=True)
    ann.type("/end@maria_bot", group, sender_chat={"id": -1005, "type": "channel", "title": "News"})
    assert [(m.user, m.name, m.admin) for m in bot.heard()] == [
        (str(group.id), "Card night", True),
        ("-1005", "News", False),
    ]


def test_an_anonymous_command_for_some_other_bot_gets_no_answer(telegram, bot, group, ann):
    telegram.privacy_mode = False
    ann.type("/weather", group, anonymously=True)
    assert bot.heard() == []
    assert bot.send(group, post("Next")) is group.messages[0]


def test_a_deep_link_is_a_plain_start(bot, ann):
    ann.follow("t.me/maria_bot?start=cards")
    assert [message.text for message in bot.heard()] == ["!start"]


def test_a_start_with_a_word_that_a_player_types_in_a_group_is_no_deep_link(telegram, bot, group, ann):
    telegram.privacy_mode = False
    ann.type("/start now", group)
    assert [message.text for message in bot.heard()] == ["!start now"]

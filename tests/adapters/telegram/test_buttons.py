import pytest

from cardtable.chat import Button, Span, Turn
from cardtable_adapters.telegram.inbound import receiving
from cardtable_adapters.telegram.outbound.markup import popup_text
from tests.support.telegram_stand_in import post

FOLD = Button("Fold", "fold", 7)


def menu(owner, text, *labels, reply_to=None):
    buttons = tuple(Button(label, f"orders {label}", 7) for label in labels)
    return post(text, aside=True, prompt=Turn(7, (str(owner.id),)), buttons=buttons, reply_to=reply_to)


def test_buttons_share_a_row_only_while_their_labels_fit_a_phone(bot, group):
    labels = [
        "Fold",
        "Call $20",
        "Raise $40",
        "Half pot $1,250",
        "Pot $2,500",
        "Flamethrower · 24 damage",
        "Auto",
    ]
    asking = post(
        "Ann?", buttons=tuple(Button(label, label) for label in labels), extras=(Button("My cards", "cards"),)
    )
    assert bot.send(group, asking).rows == [labels[:3], labels[3:5], labels[5:6], labels[6:], ["My cards"]]


def test_four_short_buttons_make_a_square(bot, group):
    lobby = post(
        "Lobby", buttons=tuple(Button(label, label) for label in ("Join", "Add bot", "Start", "Rules"))
    )
    assert bot.send(group, lobby).rows == [["Join", "Add bot"], ["Start", "Rules"]]


def test_a_press_is_a_command_with_its_turn_and_is_answered_in_private(bot, group, bob):
    bot.send(group, post("Bob?", buttons=(Button("Hit", "hit", 7),)))
    press = bob.press(group, "Hit")
    (message,) = bot.heard()
    assert (message.user, message.text, message.turn, message.popup) == (str(bob.id), "!hit", 7, True)
    bot.pop_up(message, [Span("text", "You have "), Span("card", "K"), Span("text", " & <3")])
    assert (press.popup(), press.alert, len(group.messages)) == ("You have K & <3", True, 1)


def test_an_empty_answer_only_stops_the_spinner_and_a_second_is_dropped(bot, group, ann):
    press = ann.press(bot.send(group, post("Ann?", buttons=(FOLD,))), "Fold")
    (message,) = bot.heard()
    bot.pop_up(message)
    bot.pop_up(message, "Again")
    assert (press.popup(), press.alert) == ("", False)


def test_a_long_popup_is_cut_between_words_at_200_units():
    assert popup_text(post("🃏🃏 " * 60).lines, "") == "🃏🃏 " * 38 + "🃏🃏…"
    assert popup_text(post("🃏" * 101).lines, "") == "🃏" * 99 + "…"


def test_a_command_too_long_for_a_button_still_works_after_a_restart(bot, group, ann):
    orders = "orders Flabébé's Revenge ~ High Horsepower ~ Never-Ending Nightmare"
    bot.send(group, post("Orders?", buttons=(Button("Go", orders, 123456),)))
    bot.running.stop()
    bot.start()
    ann.press(group, "Go")
    assert [(message.text, message.turn) for message in bot.heard()] == [(f"!{orders}", 123456)]


def test_a_press_that_matches_no_button_is_refused_in_private(telegram, bot, group, ann):
    sent = bot.send(group, post("Ann?", buttons=(FOLD,)))
    forum = telegram.group(forum=True, has_bot=True)
    presses = [ann.press_data(sent.data, data) for data in ("nonsense", "7#expired", "7:")]
    presses.append(ann.press_data({"chat": forum.data, "message_id": 1, "date": 0}, "7:fold"))
    assert {press.popup() for press in presses} == {
        "That button is too old. Use the newest ones, or send /status."
    }
    assert bot.heard() == []


def test_a_press_is_answered_when_the_table_is_slow(bot, group, ann, monkeypatch):
    monkeypatch.setattr(receiving, "SLOW_ANSWER", 0)
    press = ann.press(bot.send(group, post("Ann?", buttons=(FOLD,))), "Fold")
    assert press.popup().startswith("The table is slow to answer.")
    assert [message.text for message in bot.heard()] == ["!fold"]


def test_a_press_that_the_service_drops_is_answered(bot, group, ann):
    bot.gateway.accepts = False
    assert ann.press(bot.send(group, post("Ann?", buttons=(FOLD,))), "Fold").popup() == ""


def test_a_menu_is_its_owners_alone(bot, group, ann, bob):
    bot.send(group, menu(ann, "First move?", "Surf"))
    assert bob.press(group, "Surf").popup() == "Those buttons are for another player."
    assert bot.heard() == []


def test_a_menu_leaves_the_prompt_alone_and_its_next_step_replaces_it(bot, group, ann):
    ann.press(bot.send(group, post("Ann?", buttons=(Button("Battle", "orders", 7),))), "Battle")
    bot.send(group, menu(ann, "First move?", "Surf", reply_to=bot.heard()[0].id))
    ann.press(group, "Surf")
    (pressed,) = bot.heard()
    for _ in ("changed", "not modified"):
        bot.send(group, menu(ann, "Second move?", "Toxic", reply_to=pressed.id))
    assert group.transcript == "Ann?\n[Battle]\n\nSecond move?\n[Toxic]"


def test_a_menu_that_cannot_be_edited_is_sent_anew(bot, group, ann):
    ann.press(bot.send(group, menu(ann, "First move?", "Surf")), "Surf")
    group.sent.clear()
    bot.send(group, menu(ann, "Second move?", "Toxic", reply_to=bot.heard()[0].id))
    assert group.transcript == "Second move?\n[Toxic]"


def test_a_menu_in_a_batch_does_not_take_the_tables_buttons(bot, group, ann):
    bot.send(group, post("Ann?", buttons=(FOLD,)), menu(ann, "Old?", "Surf"), menu(ann, "Sure?", "Yes"))
    assert group.transcript == "Ann?\n[Fold]\n\nSure?\n[Yes]"


@pytest.mark.parametrize("command", ["call", "orders " + "Never-Ending Nightmare ~ " * 3])
def test_a_button_brings_back_its_game_and_so_does_a_reply(bot, group, ann, command):
    sent = bot.send(group, post("Ann?", buttons=(Button("Go", command, 123456, game="aB3dE6g8"),)))
    ann.press(sent, "Go")
    ann.type("40", group, reply_to=sent)
    ann.press_data(sent.data, "7:fold")
    assert [(message.text, message.turn, message.game) for message in bot.heard()] == [
        (f"!{command}", 123456, "aB3dE6g8"),
        ("40", 123456, "aB3dE6g8"),
        ("!fold", 7, ""),
    ]


def test_a_buttons_tone_is_its_colour(bot, group):
    tones = ("plain", "primary", "success", "danger")
    sent = bot.send(group, post("Ann?", buttons=tuple(Button(tone, "fold", tone=tone) for tone in tones)))
    assert [key.get("style") for key in sent.keys.values()] == [None, *tones[1:]]


def test_a_link_is_a_button_unless_telegram_would_refuse_it(bot, group):
    hosts = ("cards.example", "localhost:8080", "127.0.0.1", "192.168.1.4:80", "[::1]")
    links = tuple(Button(host, "web", url=f"https://{host}/t/1") for host in hosts)
    assert bot.send(group, post("Watch", extras=links)).buttons == {hosts[0]: "https://cards.example/t/1"}
    odd = Button("Odd", "web", url="https://under_score.example/")
    assert bot.send(group, post("Ann?", buttons=(FOLD,), extras=(odd,))).rows == [["Fold"]]


def test_the_table_opens_as_a_mini_app_only_if_the_bot_has_one(telegram, bot, group):
    table = post("Ann?", extras=(Button("Open table", "web", app="t0ken"),))
    assert bot.send(group, table).buttons == {"Open table": ":web"}
    telegram.mini_app = True
    bot.restart()
    assert bot.send(group, table).buttons == {"Open table": "https://t.me/maria_bot?startapp=t0ken"}


def test_a_press_that_comes_without_its_message_goes_where_that_games_last_one_did(telegram, bot, ann):
    topic = telegram.group(forum=True, has_bot=True).topic()
    sent = bot.send(topic, post("Ann?", buttons=(Button("Fold", "fold", 7, game="g1"),)))
    assert "too old" in ann.press_data(sent.data, sent.buttons["Fold"], with_message=False).popup()
    ann.press(sent, "Fold")
    bot.heard()
    bot.restart()
    ann.press_data(sent.data, sent.buttons["Fold"], with_message=False)
    ann.press_data({"chat": topic.chat.data, "message_id": 2, "date": 0}, sent.buttons["Fold"])
    assert [(message.chat, message.text) for message in bot.heard()] == [(f"{topic.chat.id}/1", "!fold")] * 2

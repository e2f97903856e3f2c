from cardtable.chat import Button, Span, Turn
from cardtable_adapters.telegram import receiving
from cardtable_adapters.telegram.markup import popup_text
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

"""One player's menus and confirmations, at a table that is a live message."""

from dataclasses import replace

import pytest

from cardtable.chat import Button, Live, Turn
from tests.support.processes import wait_for
from tests.support.telegram_stand_in import post


def table(asked, turn=7, **fields):
    return post(
        "The table",
        live=Live("hand"),
        status="playing",
        prompt=Turn(turn, (str(asked.id),)),
        buttons=(Button("Battle", "orders", turn),),
        extras=(Button("My cards", "cards"),),
        **fields,
    )


@pytest.fixture
def answer(bot, group, ann):
    """Answers Ann's last press or command with a menu."""

    def answer(question, label, *before):
        (asking,) = bot.heard()
        buttons = (Button(label, f"orders {label}", 7),)
        turn = Turn(7, (str(ann.id),))
        menu = post(question, aside=True, prompt=turn, buttons=buttons, reply_to=asking.id, game="slow")
        bot.send(group, *before, menu)

    return answer


@pytest.fixture
def board(bot, group, ann):
    return bot.send(group, table(ann))


def test_a_menu_is_seen_by_its_player_alone_and_goes_when_it_is_answered(bot, group, ann, bob, board, answer):
    ann.press(board, "Battle")
    answer("First move?", "Surf")
    (menu,) = group.only_for(ann)
    ann.press(menu, "Surf")
    answer("Second move?", "Toxic")
    assert (group.sent, group.ephemeral, str(menu)) == ([board], [menu], "Second move?\n[Toxic]")

    ann.press(menu, "Toxic")
    (orders,) = bot.heard()
    assert (orders.text, orders.turn, orders.chat) == ("!orders Toxic", 7, str(group.id))
    bot.send(group, table(ann, reply_to=orders.id))
    wait_for(lambda: menu.deleted, "the menu to go")


def test_a_menu_stays_during_its_turn_and_goes_after_it(telegram, bot, group, ann, bob, board, answer):
    ann.press(board, "Battle")
    answer("First move?", "Surf")
    bot.send(group, table(ann))
    bot.send(group, post("Rules", aside=True))
    (menu,) = group.only_for(ann)
    bot.send(group, table(bob, turn=8))
    wait_for(lambda: menu.deleted, "the menu to go")


def test_a_menu_outlasts_an_earlier_turn_that_waited_with_it(bot, group, ann, bob, board, answer):
    ann.press(board, "Battle")
    answer("First move?", "Surf", table(bob, turn=6), table(ann))
    for _ in range(2):
        bot.send(group, post("Rules", aside=True))
    assert [menu.text for menu in group.only_for(ann)] == ["First move?"]


def test_a_menu_outlasts_the_turns_of_the_chats_other_game(bot, group, ann, bob, board, answer):
    ann.press(board, "Battle")
    answer("First move?", "Surf")
    bot.send(group, replace(table(bob, turn=8, game="live"), live=Live("round")))
    for _ in range(2):
        bot.send(group, post("Rules", aside=True))
    assert [menu.text for menu in group.only_for(ann)] == ["First move?"]


def test_two_replies_to_a_menu_are_two_messages_though_both_have_the_id_0(bot, group, ann, board):
    for number, text in enumerate(("/raise@maria_bot 1", "/raise@maria_bot 40"), 1):
        ann.type(text, group, message_id=0, ephemeral_message_id=number)
    first, second = bot.heard()
    assert first.id != second.id
    assert "reply_to_message" not in bot.send(group, post("Too small.", aside=True, reply_to=first.id)).data


@pytest.fixture
def swapped(telegram, ann, board, answer):
    """The table, after Ann's press was answered too late for an ephemeral message."""
    ann.press(board, "Battle")
    telegram.wait_until_confirmed()
    telegram.clock.advance(16)
    answer("First move?", "Surf")
    return board


def test_a_late_menu_takes_the_place_of_its_players_buttons(group, ann, bob, swapped, answer):
    assert group.transcript == "The table\n[First move?]\n[Surf]\n[‹ Back]\n[My cards]"
    assert bob.press(swapped, "Surf").popup() == "Those buttons are for another player."
    assert bob.press(swapped, "‹ Back").popup() == ""
    wait_for(lambda: swapped.rows == [["Battle"], ["My cards"]], "the table's own buttons")


def test_a_menu_on_the_table_leaves_another_players_buttons(telegram, bot, group, ann, bob, answer):
    ann.press(bot.send(group, table(bob)), "Battle")
    telegram.wait_until_confirmed()
    telegram.clock.advance(16)
    answer("Which?", "Surf")
    assert group.transcript == "The table\n[Which?]\n[Surf]\n[‹ Back]\n[Battle]\n[My cards]"


@pytest.mark.parametrize("restart", [False, True])
def test_the_next_step_of_a_menu_on_the_table_never_replaces_the_table(
    bot, group, ann, swapped, answer, restart
):
    if restart:
        bot.restart()
    ann.press(swapped, "Surf")
    answer("Second move?", "Toxic")
    assert (swapped.text, len(group.sent)) == ("The table", 1)
    assert [str(menu) for menu in group.only_for(ann)] == ["Second move?\n[Toxic]"]


def test_after_a_restart_going_back_asks_for_the_table(bot, ann, swapped):
    bot.restart()
    ann.press(swapped, "‹ Back")
    assert [message.text for message in bot.heard()] == ["!status"]


def test_an_older_server_shows_one_menu_to_everyone_and_no_second(telegram, bot, group, ann, board, answer):
    telegram.old_server = True
    for question in ("First move?", "Once more?"):
        ann.press_data(board.data, "7:orders")
        answer(question, "Surf")
    wait_for(lambda: group.messages == [board], "the public menu to go")
    assert (board.rows[0], len(group.sent), group.sent[1].silent) == (["Once more?"], 2, True)


def test_the_menu_for_a_typed_command_is_a_message_that_goes_with_its_turn(
    bot, group, ann, bob, board, answer
):
    ann.type("/orders@maria_bot", group)
    answer("First move?", "Surf")
    ann.press(group, "Surf")
    answer("Second move?", "Toxic")
    assert [sent.text for sent in group.sent] == ["The table", "Second move?"]
    bot.send(group, table(bob, turn=8))
    wait_for(lambda: group.messages == [board], "the menu to go")

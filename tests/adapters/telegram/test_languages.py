"""What the adapter says itself, and lays out, in languages other than English."""

import pytest

from cardtable.chat import Button
from cardtable.chat.catalogue import languages_of
from cardtable_adapters.telegram.wording import WORDING
from tests.support.processes import wait_for
from tests.support.telegram_stand_in import post

FOLD = Button("Fold", "fold", 7)


def test_an_anonymous_admin_is_told_in_the_groups_language_also_after_a_restart(bot, group, ann):
    bot.send(group, post("Раздача 1", language="ru"))
    bot.restart()
    ann.type("/join@maria_bot", group, anonymously=True)
    assert group.sees(WORDING.text("anonymous", "ru"))


@pytest.mark.parametrize(
    ("chosen", "app", "read"),
    [("es", "pt-br", "es"), (None, "pt-br", "pt-BR"), (None, "ja", "de"), (None, None, "de")],
)
def test_a_popup_is_in_the_chosen_language_or_else_the_apps_or_else_the_groups(
    bot, group, ann, chosen, app, read
):
    ann.data |= {"language_code": app} if app else {}
    table = bot.send(group, post("Hand 1", buttons=(FOLD,), language="de"))
    if chosen:
        bot.send(ann.private, post("Mano 1", language=chosen))
    assert ann.press_data(table.data, "nonsense").popup() == WORDING.text("old_button", read)


@pytest.mark.parametrize("language", languages_of(WORDING.package))
def test_the_adapters_own_popups_fit(language):
    for key in ("old_button", "not_your_menu", "slow_answer"):
        assert len(WORDING.text(key, language).encode("utf-16-le")) <= 2 * 200


def test_each_two_letter_code_gets_one_menu_and_a_longer_code_gets_none(telegram, bot):
    codes = ("en", "pt", "pt-BR", "zh-TW", "fil")
    bot.gateway.menus = lambda: {code: [("new", code)] for code in codes}
    bot.restart()
    wait_for(lambda: "zh" in telegram.menus, "the last menu")
    menus = {code: menu["new"] for code, menu in telegram.menus.items() if code}
    assert (menus, telegram.refusals(400)) == ({"en": "en", "pt": "pt", "zh": "zh-TW"}, [])


def test_direction_marks_take_no_room_on_a_button(bot, group):
    buttons = tuple(Button(f"\u200fپات \u2068${n},000\u2069", f"bet {n}", 7) for n in (1, 2, 3))
    assert len(bot.send(group, post("؟", buttons=buttons, language="fa")).rows) == 1

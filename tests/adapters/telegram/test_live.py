"""Messages that are edited in place."""

import time
from dataclasses import replace

import pytest

from cardtable.chat import Button, Line, Live, Picture, Span
from cardtable_adapters import pictures
from cardtable_adapters.adapter import Muted
from tests.support.processes import wait_for
from tests.support.telegram_stand_in import post

FLOP = Picture("Flop", cards=("A♠", "K♥", "2♦"))
TURN = replace(FLOP, cards=(*FLOP.cards, "9♣"))
FOLD = (Button("Fold", "fold", 7),)


def live(*lines, action="show", key="hand", **fields):
    return post(*lines, live=Live(key, action), **{"quiet": True} | fields)


def methods(telegram):
    return [method for method, *_ in telegram.calls if method.startswith(("send", "edit", "deleteMessage"))]


def test_a_hand_is_one_silent_message_that_ends_with_no_buttons(bot, group):
    bot.send(group, live("Ann?", buttons=FOLD))
    bot.send(group, live("Bob?", buttons=FOLD))
    bot.send(group, live("Ann wins.", action="close"))
    (sent,) = group.sent
    assert (str(sent), sent.earlier, sent.silent) == ("Ann wins.", ["Ann?", "Bob?"], True)


def test_a_key_that_was_closed_starts_a_new_message(bot, group):
    for each in (live("One"), live("One won.", action="close"), live("Two")):
        bot.send(group, each)
    assert group.transcript == "One won.\n\nTwo"


def test_a_picture_is_uploaded_only_when_it_differs(telegram, bot, group):
    for text, picture in [("Lobby", None), ("Ann?", FLOP), ("Bob?", FLOP), ("Cy?", TURN)]:
        bot.send(group, live(text, picture=picture))
    bot.send(group, live("Cy wins.", action="close"))
    assert methods(telegram) == ["sendMessage", *["editMessageMedia", "editMessageCaption"] * 2]
    assert group.transcript == "<table.png>\nCy wins."


def test_a_photo_that_must_become_a_text_is_replaced(bot, group):
    bot.send(group, live("Ann?", picture=FLOP))
    bot.send(group, live("Bob?"))
    assert (group.transcript, len(group.sent)) == ("Bob?", 2)


def test_a_table_too_long_for_a_caption_loses_its_flavour_and_then_its_picture_for_good(bot, group):
    flavour = Line("flavour", (Span("text", "b" * 100),))
    assert str(bot.send(group, live("a" * 1000, flavour, picture=FLOP))) == "<table.png>\n" + "a" * 1000
    assert str(bot.send(group, live("a" * 1100, picture=FLOP))) == "a" * 1100
    assert str(bot.send(group, live("Short", picture=TURN))) == "Short"
    assert (len(group.sent), len(group.messages)) == (2, 1)


def test_a_stale_picture_does_not_stay_when_drawing_fails(bot, group, monkeypatch):
    bot.send(group, live("Ann?", picture=FLOP))
    monkeypatch.setattr(pictures, "png", lambda picture: 1 / 0)
    bot.send(group, live("Bob?", picture=TURN))
    assert group.transcript == "Bob?"


def test_a_chat_that_allows_no_photos_is_not_offered_one_for_each_move(telegram, bot, group):
    group.refusals["sendPhoto"] = "not enough rights to send photos to the chat"
    for text, picture in [("Ann?", FLOP), ("Bob?", TURN)]:
        bot.send(group, live(text, picture=picture))
    assert (group.transcript, methods(telegram)) == ("Bob?", ["sendPhoto", "sendMessage", "editMessageText"])


@pytest.mark.parametrize(("failures", "shown"), [(1, "<table.png>\nBob?"), (99, "Bob?")])
def test_a_table_loses_its_picture_only_if_uploads_keep_failing(bot, group, failures, shown):
    bot.send(group, live("Ann?", picture=FLOP))
    group.hiccups = {"editMessageMedia": failures, "sendPhoto": failures}
    bot.send(group, live("Bob?", picture=TURN))
    assert group.transcript == shown


def test_resend_moves_the_table_below_the_talk(bot, group):
    for each in (live("Ann?"), post("Rules"), live("Ann?", action="resend"), live("Bob?")):
        bot.send(group, each)
    assert group.transcript == "Rules\n\nBob?"


def test_a_table_too_old_to_delete_loses_its_buttons(telegram, bot, group):
    bot.send(group, live("Ann?", buttons=FOLD))
    telegram.clock.advance(49 * 3600)
    bot.send(group, live("Ann?", buttons=FOLD, action="resend"))
    assert group.transcript == "Ann?\n\nAnn?\n[Fold]"


def test_a_table_that_an_admin_deleted_is_sent_anew(bot, group):
    bot.send(group, live("Ann?", picture=FLOP)).deleted = True
    bot.send(group, live("Bob?", picture=FLOP))
    assert group.transcript == "<table.png>\nBob?"


def test_a_nudge_rings_and_is_removed(bot, group, ann):
    nudge = bot.send(group, live([Span("mention", "Ann", str(ann.id))], key="nudge", aside=True, quiet=False))
    assert (nudge.mentioned, nudge.silent) == ([ann.id], False)
    bot.send(group, live(key="nudge", action="delete"))
    assert group.messages == []


def test_a_backlog_is_the_records_and_the_present_table(telegram, bot, group):
    bot.send(group, live("Hand 0?", key="0", buttons=FOLD))
    backlog = []
    for hand in map(str, range(20)):
        backlog += [live(f"Move {move}", key=hand, buttons=FOLD) for move in range(10)]
        backlog += [live("Ann!", key="nudge", quiet=False), live(key="nudge", action="delete")]
        backlog.append(live(f"Hand {hand} won.", key=hand, action="close"))
    bot.send(group, *backlog, live("Now Ann?", key="20", buttons=FOLD))
    assert [str(sent) for sent in group.messages] == [
        "Hand 0 won.",
        "\n\n".join(f"Hand {hand} won." for hand in range(1, 20)),
        "Now Ann?\n[Fold]",
    ]
    assert group.counted == 4 and all(sent.silent for sent in group.sent)


def test_a_resend_in_a_backlog_still_holds(bot, group):
    bot.send(group, live("Ann?"))
    bot.send(group, post("Report"), live("Bob?", action="resend"), live("Cy won.", action="close"))
    assert group.transcript == "Report\n\nCy won."


def test_a_restarted_adapter_edits_the_same_message_and_repeats_none(bot, group):
    bot.send(group, live("One", picture=FLOP))
    batch = [live("One won.", action="close"), live("Two", action="resend"), live("Ann!", key="nudge")]
    for _ in ("sent", "sent again after a crash"):
        bot.restart()
        bot.send(group, *batch)
    assert (group.transcript, len(group.sent)) == ("<table.png>\nOne won.\n\nTwo\n\nAnn!", 3)


@pytest.mark.parametrize("cut_off", ["editMessageMedia", "deleteMessage"])
def test_a_change_that_was_cut_off_is_finished_after_a_restart(telegram, bot, group, cut_off):
    bot.send(group, live("Ann?"))
    change = live("Bob?", picture=FLOP, action="resend" if cut_off == "deleteMessage" else "show")
    telegram.held.add(cut_off)
    bot.start_sending(group, change)
    wait_for(lambda: telegram.holding, "the call")
    bot.restart()
    telegram.release()
    bot.send(group, change)
    bot.send(group, live("Cy?", picture=FLOP))
    assert group.transcript == "<table.png>\nCy?"


@pytest.mark.parametrize("how", ["muted", "topic closed"])
@pytest.mark.parametrize("kind", [post, live])
def test_a_post_that_has_to_wait_keeps_its_mention_and_picture(telegram, bot, ann, how, kind):
    topic = telegram.group(forum=True, has_bot=True).topic()
    topic.chat.muted, topic.chat.closed_threads = how == "muted", {topic.thread} if how != "muted" else set()
    waiting = kind([Span("mention", "Ann", str(ann.id))], picture=FLOP, buttons=FOLD)
    for _ in range(3):
        with pytest.raises(Muted):
            bot.send(topic, waiting)
    topic.chat.muted, topic.chat.closed_threads = False, set()
    sent = bot.send(topic, waiting)
    assert (str(sent), sent.mentioned) == ("<table.png>\nAnn\n[Fold]", [ann.id])


@pytest.mark.parametrize(("seconds", "shown"), [(90, "T"), (1800, "t"), (86400, "wt"), (14 * 86400, "dt")])
def test_a_deadline_is_shown_in_the_readers_own_time(bot, group, seconds, shown):
    deadline = int(time.time()) + seconds
    (entity,) = bot.send(group, live([Span("time", "21:00 UTC")], deadline=deadline)).data["entities"]
    assert (entity["type"], entity["unix_time"], entity["date_time_format"]) == ("date_time", deadline, shown)


def test_an_older_server_gets_deadlines_in_words_and_is_refused_only_once(telegram, bot, group):
    telegram.old_server = True
    for name in ("Ann", "Bob"):
        sent = bot.send(group, live([Span("bold", name), Span("time", " 21:00 UTC")], deadline=1))
    assert (sent.text, sent.entities, len(telegram.refusals(400))) == ("Bob 21:00 UTC", [("bold", "Bob")], 1)

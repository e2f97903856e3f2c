import pytest

from cardtable.chat import Button, File, Line, Picture, Span
from cardtable_adapters import pictures
from cardtable_adapters.adapter import Unreachable
from tests.support.telegram_stand_in import post

HAND = Picture("Your hand", cards=("A♠", "K♥"))
FOLD = (Button("Fold", "fold", 7),)
COMMANDS = [Span("command", "join"), Span("text", " or "), Span("command", "raise 40")]


def line(kind, text):
    return Line(kind, (Span("text", text),))


def test_spans_get_their_styles_and_a_mention_alerts(bot, group, ann):
    spans = [
        Span("bold", "🃏 Pot"),
        Span("italic", "grins"),
        Span("card", "A♠"),
        Span("mention", "Ann", str(ann.id)),
    ]
    sent = bot.send(group, post(spans, [Span("mention", "Card night", str(group.id))]))
    assert sent.entities == [("bold", "🃏 Pot"), ("italic", "grins"), ("bold", "A♠"), ("text_mention", "Ann")]
    assert sent.mentioned == [ann.id]


def test_a_move_that_needs_nobody_rings_no_phone(bot, group, ann):
    called = [Span("mention", "Ann", str(ann.id)), Span("text", " is out of time.")]
    assert bot.send(group, post("Chipbot checks.", status="playing")).silent
    assert not bot.send(group, post("Chipbot bets.", status="playing", buttons=FOLD)).silent
    assert not bot.send(group, post(called, status="playing")).silent
    assert not bot.send(group, post("Chipbot wins.", status="over")).silent
    assert not bot.send(ann.private, post("Your cards: A K")).silent


def test_commands_are_shown_in_the_form_that_arrives(telegram, bot, group, ann):
    in_group = [("bot_command", "/join@maria_bot"), ("code", "/raise@maria_bot 40")]
    bare = [("bot_command", "/join"), ("code", "/raise 40")]
    assert bot.send(group, post(COMMANDS)).entities == in_group
    assert bot.send(ann.private, post(COMMANDS)).entities == bare
    bot.running.stop()
    telegram.privacy_mode = False
    bot.start()
    telegram.clock.advance(1)
    assert bot.send(group, post(COMMANDS)).entities == bare


def test_users_words_become_no_markup_mention_command_or_link(bot, group):
    names = [
        "<b>_*[x",
        "</a>&amp;",
        "@room",
        "!fold",
        "/fold",
        "/end@maria_bot",
        "#tag",
        "$USD",
        "evil.example/x",
    ]
    sent = bot.send(
        group, post(*([Span(kind, name)] for name in names for kind in ("name", "quote", "mention")))
    )
    assert sent.entities == []
    assert sent.text.replace("\u2060", "").splitlines() == [name for name in names for _ in range(3)]


def test_merged_posts_keep_all_news_and_only_the_last_prompt(bot, group):
    first = post("Ann calls.", line("prompt", "Bob?"), buttons=(Button("Check", "check", 6),))
    second = post("Bob bets.", line("prompt", "Cy?"), line("hint", "Type fold"), buttons=FOLD)
    bot.send(group, first, second)
    assert group.transcript == "Ann calls.\nBob bets.\n\nCy?\n[Fold]"


def test_the_same_answer_to_many_people_is_given_once(bot, group):
    bot.send(group, *(post("The rules", aside=True) for _ in range(5)))
    assert group.transcript == "The rules"


def test_an_answer_quotes_the_question(bot, group, ann):
    asked = ann.type("/raise@maria_bot 1", group)
    sent = bot.send(group, post("Too small.", aside=True, reply_to=bot.heard()[0].id))
    assert sent.data["reply_to_message"]["message_id"] == asked["message_id"]


def test_a_long_post_arrives_whole_with_its_buttons_last(bot, group):
    lines = [f"{n} " + "🃏" * 300 for n in range(10)]
    bot.send(group, post(*lines, "<" * 5000, buttons=FOLD))
    assert group.messages[0].text.splitlines() == lines[:6]
    assert "".join(sent.text for sent in group.messages).replace("\n", "") == "".join(lines) + "<" * 5000
    assert [sent.rows for sent in group.messages] == [[], [], [], [["Fold"]]]


def test_a_mention_after_a_hundred_cards_still_alerts(bot, group, ann):
    sent = bot.send(group, post(*[[Span("card", "K")] * 10] * 10, [Span("mention", "Ann", str(ann.id))]))
    assert (len(group.messages), sent.mentioned) == (2, [ann.id])


def test_a_picture_its_text_and_its_buttons_are_one_message(bot, group):
    bot.send(group, post("Ann wins.", picture=HAND, buttons=FOLD))
    assert group.transcript == "<table.png>\nAnn wins.\n[Fold]"


def test_text_too_long_for_a_caption_follows_the_picture(bot, group):
    bot.send(group, post("a" * 1000, "b" * 1000, picture=HAND, buttons=FOLD))
    assert group.transcript == f"<table.png>\n{'a' * 1000}\n\n{'b' * 1000}\n[Fold]"


def test_the_text_arrives_when_drawing_fails(bot, group, monkeypatch):
    monkeypatch.setattr(pictures, "png", lambda picture: 1 / 0)
    bot.send(group, post("Ann wins.", picture=HAND, buttons=FOLD))
    assert group.transcript == "Ann wins.\n[Fold]"


def test_the_text_arrives_when_the_upload_fails(bot, group):
    group.refusals["sendPhoto"] = "not enough rights to send photos to the chat"
    bot.send(group, post("Ann wins.", picture=HAND, buttons=FOLD))
    assert group.transcript == "Ann wins.\n[Fold]"


def test_every_file_in_a_batch_is_sent(bot, group):
    bot.send(group, post("One", file=File("1.json", "é")), post("Two", file=File("2.json", "{}")))
    assert [(sent.text, sent.upload) for sent in group.messages] == [
        ("One", ("1.json", "é".encode())),
        ("Two", ("2.json", b"{}")),
    ]


def test_a_chat_that_takes_no_files_is_told_what_to_do_instead(bot, group):
    group.refusals["sendDocument"] = "not enough rights to send documents to the chat"
    bot.send(group, post("The secret", file=File("1.json", "{}", (line("news", "Ask the operator."),))))
    assert group.transcript == "The secret\n\nAsk the operator."


def test_a_post_whose_markup_is_refused_goes_as_plain_text(telegram, bot, group):
    sent = bot.send(group, post([Span("mention", "<Gone>", "404")], buttons=FOLD))
    assert str(sent) == "<Gone>\n[Fold]"
    assert telegram.faults.pop() == "sendMessage: Bad Request: ENTITY_MENTION_USER_INVALID"


def test_a_player_who_never_started_the_bot_is_given_a_deep_link(telegram, bot):
    with pytest.raises(Unreachable, match=r"open t\.me/maria_bot\?start=cards and press Start"):
        bot.send(telegram.person("Cy", started=False).private, post("Your cards", picture=HAND))

"""The machinery of translation, tried on small files of an operator's. tests/languages has those we ship."""

import pytest

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.languages import find_language, nearest
from cardtable.chat.renderer import Renderer
from cardtable.chat.translation_check import check
from cardtable.plugin import Card, Money, Seat, phrase, wording_files
from tests.support.tables import Room, play_out, refusal, seated

TABLE = "cardtable.table"


@pytest.fixture
def add(tmp_path, monkeypatch):
    def forget():
        load_catalogue.cache_clear()
        wording_files.languages_of.cache_clear()

    def add_file(language, text, package=TABLE, encoding="utf-8"):
        (tmp_path / package).mkdir(exist_ok=True)
        (tmp_path / package / f"{language}.toml").write_text(text, encoding)
        forget()
        wording_files.use_folder(tmp_path)

    monkeypatch.setattr(wording_files, "_folders", [])
    yield add_file
    forget()


def said(language, fact, names=()):
    return plain_text(Renderer(load_catalogue((TABLE,), language), names).lines(fact))


def test_plural_forms_follow_the_language_and_english_keeps_its_own(add):
    add("uk", '[table.stats]\ngames = {one="{count} гра", few="{count} гри", many="{count} ігор", other="?"}')
    games = [said("uk", phrase("table.stats.games", count=count)) for count in (1, 3, 11, 21)]
    assert games == ["1 гра", "3 гри", "11 ігор", "21 гра"]
    assert said("uk", phrase("table.stats.wins", count=21)) == "21 wins"


def test_exactly_one_may_have_a_sentence_of_its_own_where_one_also_serves_21(add):
    forms = 'single="одна", one="{count} гра", few="{count}", many="{count}", other="{count}"'
    add("uk", f"[table.stats]\ngames = {{{forms}}}")
    assert [said("uk", phrase("table.stats.games", count=count)) for count in (1, 21)] == ["одна", "21 гра"]
    assert [problem for problem in check(TABLE, "uk") if not problem.missing] == []


def test_numbers_lists_and_lengths_of_time_come_from_babel(add):
    add("it", '[format]\nmoney = "{amount} $"', "cardtable.plugin")
    assert said("it", Money(12500)) == "12.500 $"
    assert said("it", phrase("table.time.hours", count=3)) == "3 ore"
    assert "a, b o c" in said("it", phrase("table.game.unknown", given="x", games=["a", "b", "c"]))


def test_an_operator_can_reword_english_and_a_wrong_fact_breaks_no_game(add):
    add("en", '\ufeff[table.join]\njoined = "{who} pulls up a chair."\nchanged = "{whom} changes."')
    assert said("en", phrase("table.join.joined", who="Ann")) == "Ann pulls up a chair."
    assert said("en", phrase("table.join.changed", who="Ann", badge="x")) == "Ann now plays with x."


@pytest.mark.parametrize(
    ("text", "encoding", "cause"), [("a = ", "utf-8", "Invalid"), ("é", "cp1252", "UTF-8")]
)
def test_a_file_that_cannot_be_read_is_named(add, text, encoding, cause):
    with pytest.raises(wording_files.BadWordingFile, match=f"fr.toml.*{cause}"):
        add("fr", text, encoding=encoding)


def test_right_to_left_lines_isolate_names_amounts_cards_and_commands(add):
    add("he", '[table.join]\nchanged = "{who} עם {badge} `!call`"')
    fact = phrase("table.join.changed", who=Seat(0), badge=[Money(1500), [Card("A♠"), Card("10♥")]])
    assert said("he", fact, ["Ann!"]) == (
        "\u200f\u2068Ann!\u2069 עם \u2068$1,500\u2069, \u2066A♠ 10♥\u2069 \u2066!call\u2069"
    )


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ('join.joind = "x"', "is not a key of the English wording"),
        ('join.joined = "{kto}"', "uses {kto}, which English does not"),
        ('join.joined = "x"', "leaves out {who}"),
        ("join.joined = 3", "is not text"),
        ('paused.already = "`!dalej`"', "leaves out `!resume`"),
        ('stats.games = { one = "1", other = "{count}" }', "needs the plural form `few`"),
        ('stats.games = { one = "1", few = "2", other = "{count}" }', "leaves out {count} in its form `few`"),
        (
            'stats.games = { two = "2", other = "{count}" }',
            "has the form `two`, which this language does not use",
        ),
        (f'button.join = "{"x" * 41}"', "is 41 characters long, and a button holds 40"),
        (f'paused.not = "{"x" * 201}"', "is 201 characters long, and a pop-up holds 200"),
    ],
)
def test_the_check_names_each_fault(add, entry, problem):
    add("pl", f"[table]\n{entry}")
    problems = check(TABLE, "pl")
    assert problem in [each.text for each in problems]
    assert ("table.kick.kicked", "is missing", True) in problems


def test_a_language_is_found_by_its_code_or_its_name():
    shipped = ("en", "de", "pt-BR")
    assert [nearest(code, shipped) for code in ("pt", "pt-br", "de_AT", "fr")] == [
        "pt-BR",
        "pt-BR",
        "de",
        None,
    ]
    assert [find_language(name, shipped) for name in ("Deutsch", "german", "portugues")] == [
        "de",
        "de",
        "pt-BR",
    ]


@pytest.fixture
def room(add):
    add("fr", '[table]\njoin.joined = "{who} arrive."\njoin.welcome = "Bienvenue à {title}."')
    add("it", '[table]\njoin.joined = "{who} entra."\njoin.welcome = "Benvenuti a {title}."')
    return seated("ann", start=False)


def heard_by(heard):
    return {each.chat or each.user: each.text for each in heard}


def test_during_a_game_only_the_host_or_an_admin_sets_the_chats_language(room):
    assert "only the host" in refusal(room, "bob", "!language fr")
    assert "I don't speak xx" in refusal(room, "ann", "!language xx")
    assert "language fr" in room.say("bob", "!language")[0].commands
    room.say("bob", "!language italiano", admin=True)
    room.say("ann", "!end")
    room.say("bob", "!language fr")
    room.say("bob", "!new blackjack")
    assert "Bob arrive." in heard_by(room.say("bob", "!join"))["group"]


def test_a_person_reads_their_choice_or_else_their_apps_language_or_else_their_chats(room):
    room.say("ann", "!language fr")
    room.say("bob", "!language it", chat=None)
    assert heard_by(room.say("bob", "!join", language="en"))["bob"].startswith("Benvenuti")
    assert heard_by(room.say("cy", "!join", language="it-CH"))["cy"].startswith("Benvenuti")
    assert heard_by(room.say("dee", "!join", language="ja"))["dee"].startswith("Bienvenue")
    room.say("cy", "!language fr", chat=None)
    assert room.say("cy", "!cards")[0].post.language == "fr"


def test_linked_chats_each_read_their_own(room):
    code = room.say("ann", "!link")[0].text.split("!link ")[1].split()[0]
    room.say("bob", "!language it", chat="guests")
    room.say("bob", f"!link {code}", chat="guests")
    heard = heard_by(room.say("bob", "!join", chat="guests"))
    assert "Bob entra." in heard["guests"] and "Bob joins." in heard["group"]


def test_a_hand_that_is_dealt_as_the_game_ends_is_in_its_players_language():
    room = Room(3)
    room.say("ann", "!language de")
    seated("ann", "bob", "cy", game="holdem quick stack=300", room=room)
    play_out(room, seed=4)
    assert {each.post.language for each in room.heard} == {"de"}


def test_no_direction_mark_sticks_to_a_link():
    assert "https://example.org/#key " in said(
        "fa", phrase("table.web.watch", url="https://example.org/#key")
    )

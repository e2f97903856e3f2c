"""Each language's own words, under the rule for doubt."""

from pathlib import Path

import pytest

from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Money
from tests.core.table.typing.labelled import check_line, labelled_lines
from tests.core.table.typing.positions import room_at, send
from tests.support.languages import SHIPPED
from tests.support.tables import Room, mover, seated


def lines_of(language):
    return labelled_lines(Path(__file__).parent / "lines" / f"{language}.txt")


@pytest.mark.parametrize("language", SHIPPED)
def test_its_talk_and_moves_do_what_their_labels_say(language):
    assert len(lines_of(language)) >= 60
    for line in lines_of(language):
        check_line(*line, language)


@pytest.mark.parametrize("language", SHIPPED)
@pytest.mark.parametrize("text", ["!call", "I fold", "!raise 200", "!all in", "!raise to 1.5k", "!bet pot"])
def test_english_works_everywhere(text, language):
    english = send(room_at("betting"), text, addressed=True).played
    assert english and send(room_at("betting", language), text, addressed=True).played == english


@pytest.mark.parametrize("language", ["en", *SHIPPED])
@pytest.mark.parametrize("dollars", [7, 250, 1000, 1500, 12_345, 100_200, 250_000, 999_999])
def test_an_amount_can_be_typed_back_as_it_is_printed(dollars, language):
    room = seated("ann", "bob", game="holdem stack=1000000 blinds=1/2")
    room.say("ann", f"!language {language}")
    printed = Renderer(load_catalogue((), language)).text(Money(dollars))
    assert send(room, f"!raise {printed}", user=mover(room)).played == f"raise {dollars}"


@pytest.mark.parametrize("language", ["en", *SHIPPED])
@pytest.mark.parametrize("position", ["betting", "blackjack"])
def test_a_buttons_label_typed_back_plays_that_button_or_asks(position, language):
    (status,) = room_at(position, language).say("ann", "!status")
    for button in status.post.buttons:
        meant = send(room_at(position, language), "!" + button.command.removeprefix("ask ")).played
        outcome = send(room_at(position, language), button.label, chat=None)
        assert outcome.played == meant or (outcome.answer and not outcome.changed), button.label


@pytest.mark.parametrize(
    ("language", "text"), [("pt-BR", "2 fortes"), ("ru", "2 сильных"), ("de", "2 stark")]
)
def test_its_words_are_read_after_a_count(language, text):
    room = seated("ann", game="holdem", start=False)
    room.say("ann", f"!language {language}")
    room.say("ann", f"!addbot {text}")
    assert [player.level for player in room.table_of().match.players] == [None, "strong", "strong"]


def test_a_buy_in_may_have_its_unit():
    room = seated("ann", "bob", game="holdem cash")
    room.say("ann", "!language es")
    room.say("cy", "!join 300 dólares")
    assert "$300" in room.say("cy", "!ledger")[0].text


@pytest.mark.parametrize(("language", "written"), [("en", "× 1.5 "), ("de", "× 1,5 "), ("ru", "× 1,5 ")])
def test_a_fraction_has_the_languages_own_point(language, written):
    room = Room()
    room.say("ann", f"!language {language}")
    assert written in room.say("ann", "!calc Charizard, Flamethrower, Venusaur")[0].text


def test_the_name_on_a_battle_button_is_answered_when_it_is_typed():
    room = seated("ann", "bob", game="pokermon quick")
    room.say(mover(room), f"!challenge {'Bob' if mover(room) == 'ann' else 'Ann'}")
    room.say(mover(room), "!accept")
    attack = next(button for button in room.prompt().post.buttons if "(" in button.label)
    outcome = send(room, attack.label.partition(" (")[0], user=mover(room), addressed=True)
    assert outcome.answer and not outcome.changed

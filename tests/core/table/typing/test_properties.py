"""The rule for doubt, from both sides, on seeded mixtures of moves, decoration and talk."""

import random

import pytest
from babel.numbers import format_currency, format_decimal

from cardtable.plugin import Refusal, read_amount
from tests.core.table.typing.positions import room_at, send

MOVES = {
    "call": ["call", "call 50", "CALL $50"],
    "fold": ["fold", "Fold"],
    "raise 300": [
        "raise 300",
        "bet $300",
        "raise to 300",
        "raise by 250",
        "3bet 300",
        "raise ٣٠٠",
        "raise 300€",
    ],
    "raise 5000": ["allin", "all in", "all–in", "shove", "raise all"],
}
TALK = [
    "leans",
    "back",
    "grins",
    "slowly",
    "with",
    "a",
    "sigh",
    "river",
    "luck",
    "hat",
    "friend",
    "tonight",
    "coffee",
    "boldly",
    "nerves",
    "smiling",
]
WRAPPINGS = ["{}", "**{}**", "_{}_", "😎 {}", "{}🔥", "{}…", "{}!", "*winks* {}", "Well now.\n{}", "\u200f{}"]
SECOND_THOUGHTS = ["?", " if he stays", ", just kidding", " or not", "... no", " unless I lose", " 🤔"]
OTHER_SUMS = [" with {}", ", no {}", " up to {}", " except {}", " and then {}", "\nI mean {}", " ({})"]
SEEDS = range(4)


def a_move(chance, labels=MOVES):
    label = chance.choice(list(labels))
    return label, chance.choice(MOVES[label])


def talk(chance, least=0):
    return "".join(f" {word}" for word in chance.choices(TALK, k=chance.randint(least, 4)))


@pytest.mark.parametrize("seed", SEEDS)
def test_decoration_and_harmless_flavour_never_change_a_move(seed):
    chance = random.Random(seed)
    for _ in range(50):
        label, move = a_move(chance)
        text = chance.choice(WRAPPINGS).format(f"!{move}") + talk(chance, least=2)
        assert send(room_at("betting"), text).played == label, text


@pytest.mark.parametrize("seed", SEEDS)
def test_another_sum_or_a_second_thought_stops_a_move_and_every_reading_can_be_played(seed):
    chance = random.Random(seed)
    for _ in range(30):
        label, move = a_move(chance)
        sums = [] if label == "fold" else [each.format(chance.randrange(101, 250)) for each in OTHER_SUMS]
        text = f"!{move}{chance.choice(SECOND_THOUGHTS + sums)}{talk(chance)}".replace("... no ", "... no, ")
        outcome = send(room_at("betting"), text)
        assert not outcome.changed and outcome.buttons[1:], text
        reading = chance.choice(outcome.buttons[:-1]).removeprefix("ask ")
        assert send(room_at("betting"), f"!{reading}").played, (text, reading)


@pytest.mark.parametrize("seed", SEEDS)
def test_with_no_prefix_a_sentence_that_holds_a_command_is_answered_and_never_obeyed(seed):
    chance = random.Random(seed)
    for _ in range(50):
        command = chance.choice([a_move(chance)[1], "300", "end", "leave", "kick Bob", "pause"])
        text = chance.choice([f"{command}{talk(chance, 1)}", f"{talk(chance, 1)} {command}", f"{command}?"])
        outcome = send(room_at("betting"), text, chat=None)
        assert outcome.answer and not outcome.changed, text


@pytest.mark.parametrize("locale", ["en", "es", "pt_BR", "de", "de_CH", "ru", "fr", "fa", "ar_EG"])
def test_every_amount_that_a_locale_prints_reads_back(locale):
    chance = random.Random(locale)
    persian = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
    for dollars in [1, 999, 1000, 10_500, 100_200, *(chance.randrange(10**size) for size in range(2, 10))]:
        number = format_decimal(dollars, locale=locale, numbering_system="default")
        whole = format_currency(dollars, "USD", locale=locale)
        forms = [number, number.translate(persian), f"\u2068{number}\u00a0$\u2069", f"\u200e${number}", whole]
        for text in forms:
            assert read_amount(text) == (dollars, ""), text


@pytest.mark.parametrize("text", ["1,500k", "1.500k", "100 200", "1,23", "1.000.00", "12,34,567", "۱٫۵۰۰"])
def test_an_amount_that_could_be_read_in_two_ways_is_not_read(text):
    with pytest.raises(Refusal):
        read_amount(text)

"""Whole games on the Telegram fake, by buttons alone, through real Redis and a real worker."""

# A test names the fixtures that are imported for it.
# ruff: noqa: F811

import re

import pytest

pytest.importorskip("telegram", reason="install cardtable[telegram]")

from tests.support.telegram import telegram  # noqa: F401
from tests.support.telegram_table import evening  # noqa: F401

NAMES = ("Ann", "Bob", "Cy", "Di", "Eve")


def move(tap, player, prompt, *wishes):
    label = next(label for wish in wishes for label in prompt.buttons if label.startswith(wish))
    tap(player, prompt, label)
    if "all in" in label.lower():
        tap(player, prompt.chat, f"Yes: {label}")


def is_over(group):
    return "Final places" in group.transcript


class Tapping:
    """Taps at a steady beat, on a clock that otherwise moves only while the bot waits for it."""

    def __init__(self, evening, seconds):
        self.evening, self.seconds = evening, seconds
        self.clock = evening.telegram.clock
        self.clock.held = True
        self.taps = 0
        self.longest_delay = 0

    def __call__(self, person, where, label):
        assert self.taps < 500, "the game does not end"
        due = self.taps * self.seconds
        self.longest_delay = max(self.longest_delay, self.clock.now() - due)
        self.clock.advance_to(due)
        self.taps += 1
        return self.evening.tap(person, where, label)


def gather(evening, tap, group, players, game):
    group.add_bot(by=players[0])
    evening.settle()
    tap(players[0], group, game)
    for player in players:
        tap(player, group, "Join")
    tap(players[0], group, "Start")


def test_five_players_finish_blackjack_by_tapping_every_4_seconds_with_no_429(evening, telegram):
    players = [telegram.person(name, started=name != "Eve") for name in NAMES]
    ann, eve = players[0], players[-1]
    group = telegram.group()
    tap = Tapping(evening, 4)
    gather(evening, tap, group, players, "Maria's Blackjack, quick")

    assert group.sees("Eve, I can't message you in private").mentioned[0] == eve.id
    hand = r"Round 1, your cards: \w+ \w+ = "
    assert re.match(hand, evening.tap(eve, group, "My cards"))
    assert re.match(hand, evening.tap(ann, group, "My cards"))[0] in ann.private.transcript

    has_hit = set()
    while not is_over(group):
        prompt, player = evening.asked(group)
        if "Pass" in prompt.buttons:
            for user in prompt.asks:
                tap(telegram.people[user], prompt, "Pass")
        elif "Hit" in prompt.buttons and player not in has_hit:
            has_hit.add(player)
            assert tap(player, prompt, "Hit").startswith("Your cards: ")
        else:
            move(tap, player, prompt, "All in" if tap.taps > 55 else "Check", "Call", "Check", "Stand")

    assert len(has_hit) == 5
    assert sorted(
        re.findall(r"\d\. (\w+)", group.sees("Final places").text.partition("Final places")[2])
    ) == list(NAMES)
    assert "Play again" in group.messages[-1].buttons
    assert "your cards" not in group.transcript.lower().replace("“my cards”", "")
    assert eve.private.messages == []
    assert telegram.refusals(429) == []
    assert tap.longest_delay < 4


def test_a_pokermon_tournament_with_a_battle_is_played_by_tapping(evening, telegram):
    players = [telegram.person(name, started=name != "Cy") for name in NAMES[:3]]
    group = telegram.group()
    tap = Tapping(evening, 4)
    gather(evening, tap, group, players, "Pokermon, quick")
    assert len(re.findall(r"\w+[♠♥♦♣]|🃏", evening.tap(players[2], group, "My cards"))) == 2

    prompt, challenger = evening.asked(group)
    tap(challenger, prompt, "Challenge")
    tap(challenger, group.messages[-1], group.messages[-1].rows[0][0])
    for _ in ("challenger", "target"):
        prompt, trainer = evening.asked(group)
        tapped = []
        for step in range(3):
            moves = [label for label in group.messages[-1].buttons if label.endswith(")")]
            tapped.append(moves[step % len(moves)])
            tap(trainer, group.messages[-1], tapped[-1])
        orders = group.sees(f"{trainer.name} orders ").text
        assert " ~ ".join(label.rpartition(" (")[0] for label in tapped) in orders

    while not is_over(group):
        prompt, player = evening.asked(group)
        move(tap, player, prompt, "All in", "Call", "Check", "Free check")

    assert "Play again" in group.messages[-1].buttons
    assert telegram.refusals(429) == []

    tap(players[0], group, "Proof")
    secret = re.search(r"secret is (\w+)", group.messages[-1].text)[1]
    assert secret in group.messages[-1].upload[1].decode()

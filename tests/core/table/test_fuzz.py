"""No message raises, and none that is refused changes anything."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.chat import Mention
from cardtable.table.parsing.vocabulary import vocabulary
from tests.support.tables import Room, mover, seated

WORDS = sorted(vocabulary(Room().config, None))
BITS = [
    "40", "1k", "-5", "1.5", "9" * 50, "9" * 4400, "²", "٣", "to", "by", "pot", "all",
    "ann", "@bob", "2", "#1", "~", ";",
    "if", "then", "into", ",", "=", "quick", "blackjack", "pokermon", "stack=",
    "clock=5", "pikachu", "tackle", "yes",
    "\n", "!", "*", "\x00", "\u202e", "{who}", "%s", "strong", "stack=²", "seats=2",
]  # fmt: skip


def changes_nothing_unless_obeyed(room, user, text, **more):
    def games():
        tables = [room.table(name) for name in room.stored]
        return {table.id: (repr(table.match), saved) for table, saved in tables if table.match}

    before = games()
    heard = room.say(user, text, **more)
    assert sum(h.popup for h in heard) <= 1
    if heard and all(h.post.aside for h in heard) and "cards" not in text:
        assert games() == before, text


@pytest.mark.parametrize("seed", range(12))
def test_a_crowd_that_types_anything_breaks_no_table(seed):
    chance = random.Random(seed)
    room = seated(
        "ann", "bob", "cy", game=chance.choice(["blackjack quick", "pokermon quick"]), room=Room(seed)
    )
    for _ in range(400):
        asking = next((h for h in reversed(room.heard[-6:]) if h.post.buttons), None)
        user, chat = (
            chance.choice(["ann", "bob", "cy", "dee"]),
            chance.choice(["group", "group", "other", None]),
        )
        if asking and chance.random() < 0.4:
            user = asking.post.prompt.users[0] if asking.post.prompt else asking.user or user
            room.press(user, chance.choice(asking.post.buttons), chat=asking.chat, popup=True)
        elif chance.random() < 0.05:
            room.wait(chance.choice([10, 100, 2000]))
        else:
            text = " ".join(
                [f"!{chance.choice(WORDS)}", *chance.choices(BITS + WORDS, k=chance.choice([0, 0, 1, 2, 4]))]
            )
            mentions = (Mention("@bob", "bob"),)
            changes_nothing_unless_obeyed(
                room, user, text, chat=chat, admin=chance.random() < 0.1, mentions=mentions
            )
    assert len(room.heard) > 200


@cache
def snapshot(game, opening):
    room = seated("ann", "bob", game=game)
    if opening:
        room.say(mover(room), f"!challenge {'bob' if mover(room) == 'ann' else 'ann'}")
    return room.stored, room.records, mover(room)


@settings(max_examples=400)
@given(
    st.sampled_from([("blackjack", False), ("pokermon", False), ("pokermon", True)]),
    st.sampled_from(WORDS),
    st.text(max_size=60) | st.lists(st.sampled_from(BITS), max_size=8).map("".join),
)
def test_any_text_after_any_command_is_obeyed_or_refused(position, word, text):
    stored, records, user = snapshot(*position)
    room = Room()
    room.stored, room.records = dict(stored), dict(records)
    changes_nothing_unless_obeyed(room, user, f"!{word} {text}")

"""Whatever people and platforms do to a chat's tables, nothing fails, sticks or is left behind."""

import random

import pytest

from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from tests.support.hosted import DAY, RoomWithOutages

USERS = ["ann", "bob", "cy", "dee"]
GAMES = ["blackjack quick", "pokermon", "pokermon quick", "holdem", "holdem cash", "omaha cash pace=slow"]
OFTEN = ["join", "join", "start", "back", "sitout", "addbot", "resume", "rebuy", "status"]
SELDOM = ["leave", "pause", "end", "again", "nextgame", "set pace=slow", "set pace=live", "set cash"]
GROUP = Chat.of_group("test", "group")


def do_anything(room, chance):
    user, roll = chance.choice(USERS), chance.random()
    shown = [h for h in room.heard[-4:] if h.chat and (h.post.buttons or h.post.extras)]
    if roll < 0.35 and shown:
        post = shown[-1].post
        presser = post.prompt.users[0] if post.prompt else user
        room.press(presser, chance.choice([*post.buttons, *post.extras]))
    elif roll < 0.65:
        room.say(user, f"!{chance.choice(OFTEN)}", chat=chance.choice(["group", "group", None]), admin=True)
    elif roll < 0.75:
        other = chance.choice(USERS)
        room.say(user, f"!{chance.choice([*SELDOM, f'kick {other}', f'host {other}'])}", admin=True)
    elif roll < 0.82:
        room.say(user, f"!{chance.choice(['new', 'new', 'play'])} {chance.choice(GAMES)}")
    elif roll < 0.94:
        room.wait(chance.choice([20, 95, 95, 400]))
    elif roll < 0.97:
        room.outage(chance.choice([1, 200]))
        room.give(GROUP.id, Input("repeat", note="test"))
    elif roll < 0.985:
        room.give(GROUP.id, Input("rewind"))
    else:
        forget(room, user)


def forget(room, user):
    for text in ("!forget", "!forget yes"):
        room.say(user, text, chat=None)
    # As the store does.
    person = Chat.of_user("test", user).id
    room.records = {slot: record for slot, record in room.records.items() if slot.owner != person}


@pytest.mark.parametrize("seed", range(4))
def test_every_table_has_a_deadline_and_closes_and_forgets(seed):
    chance, room = random.Random(seed), RoomWithOutages(seed=seed, bot_delay=1000)
    if seed % 2:
        room.edits.add("test")
    for _ in range(250):
        do_anything(room, chance)
        tables = [table for name in room.stored if (table := room.table(name)[0]).match]
        assert all(table.deadline for table in tables)
        paces = [table.match.slow for table in tables if table.has_chat(GROUP)]
        assert len(paces) == len(set(paces))
    room.wait(40 * DAY)
    assert not any(room.table(name)[0].match for name in room.stored)
    # Only the last cash game's ledger still names people, and `forget` must be able to find it.
    in_a_ledger = {person for name in room.stored for person in room.table(name)[0].names_kept}
    lists = {slot.owner: record for slot, record in room.records.items() if slot.name == "tables"}
    assert lists.keys() == in_a_ledger and not any('"at"' in record for record in lists.values())
    forget(room, "ann")
    person = Chat.of_user("test", "ann").id
    assert not any(
        person in stored or "Ann" in stored for name, (stored, _) in room.stored.items() if name != person
    )

"""The file that `export` sends from a table where people come and go."""

import random
import re
from collections import defaultdict

import pytest
from pokerkit import HandHistory

from tests.support.holdem_oracle import replayed
from tests.support.tables import seated

PEOPLE = ("ann", "bob", "cy", "dee")
ASIDES = ("join", "join", "join 40", "rebuy", "rebuy", "leave", "show", "sitout", "back", "back", "addbot")
FACE = re.compile("(10|[2-9JQKA])([♠♥♦♣])")
SUITS = dict(zip("♠♥♦♣", "shdc", strict=True))


def busy_table(game, seed, steps):
    room, chance = seated(*PEOPLE[:3], game=game), random.Random(seed)
    for _ in range(steps):
        post = room.prompt().post
        if post.status == "over":
            break
        if post.prompt and chance.random() < 0.8:
            room.press(post.prompt.users[0], chance.choice([*post.buttons, *post.buttons[:1] * 6]))
        else:
            room.say(chance.choice(PEOPLE), f"!{chance.choice(ASIDES)}")
    return room


def cards_seen(room, user):
    """By hand, from the posts that reached them. A hand that is shown late names its number."""
    seen, number = defaultdict(set), {"group": 0, None: 0}
    for heard in room.heard:
        for line in heard.text.splitlines() if heard.chat or heard.user == user else ():
            if dealt := re.match(r"Hand (\d+)", line):
                number[heard.chat] = int(dealt[1])
            named = re.search(r"hand (\d+)", line)
            seen[int(named[1]) if named else number[heard.chat]] |= {
                rank.replace("10", "T") + SUITS[suit] for rank, suit in FACE.findall(line)
            }
    return seen


def exported(room, user):
    files = [heard.post.file for heard in room.say(user, "!export") if heard.post.file]
    return list(HandHistory.loads_all(files[0].text)) if files else []


def cards_in(history):
    dealt = [action.split()[-1] for action in history.actions if re.match(r"d |p\d sm ", action)]
    return set(re.findall("[2-9TJQKA][shdc]", "".join(dealt)))


@pytest.mark.parametrize("game", ["holdem cash ante=2", "omaha cash stack=60"])
def test_an_export_replays_in_pokerkit_and_shows_only_what_its_asker_saw(game):
    room = busy_table(game, seed=1, steps=70)
    for user in PEOPLE[:3]:
        seen, histories = cards_seen(room, user), exported(room, user)
        assert histories
        for history in histories:
            assert replayed(history).stacks == history.finishing_stacks, history.dumps()
            assert cards_in(history) <= seen[history.hand], history.dumps()


def test_the_hands_of_an_export_add_up_to_the_ledger():
    room = busy_table("holdem cash", seed=2, steps=70)
    (ledger,) = room.say("ann", "!ledger")
    for user in PEOPLE[:3]:
        net = 0
        for history in exported(room, user):
            own = history.players.index(user.title())
            net += replayed(history).stacks[own] - history.starting_stacks[own]
        assert net and f"{user.title()} {'+' if net > 0 else '−'}${abs(net):,} " in ledger.text

"""No part of a post shows a card to anyone who may not see it: not its text, picture, file or buttons."""

import json
import random
import re
from dataclasses import replace

import pytest

from cardtable.table.output.composer import Composer
from tests.support.screen import editing_room
from tests.support.tables import Room, seated

USERS = ("ann", "bob", "cy")
FACE = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")


def play_and_audit(room, game):
    """The log says who was shown each card. A post may hold only what its reader has been shown."""
    chance = random.Random(1)
    seated(*USERS, game=game, room=room)
    log = room.log(next(iter(room._logs)))
    audited = checked = 0
    for _ in range(25):
        shown = {}
        for line in map(json.loads, log):
            for audience, faces in line.get("cards", {}).items():
                shown.setdefault(audience, set()).update(faces)
        for heard in room.heard[audited:]:
            own = shown.get(str(USERS.index(heard.user)), set()) if heard.user else set()
            faces = set(FACE.findall(repr(heard.post)))
            assert faces <= shown.get("all", set()) | own, f"a leak to {heard.chat or heard.user}"
            assert heard.user or not heard.post.picture or heard.post.picture.seats, "a leak of a hand"
            checked += len(faces)
        audited = len(room.heard)
        if room.table_of().match is None:
            break
        post = next(each.post for each in reversed(room.heard) if each.chat and each.post.prompt)
        room.say(chance.choice(USERS), chance.choice(("!status", "!cards", "!history")), popup=True)
        room.wait(chance.choice((0, 0, 16)))
        room.press(post.prompt.users[0], chance.choice(post.buttons[:3]))
    return checked


@pytest.mark.parametrize("make_room", [Room, editing_room])
@pytest.mark.parametrize("game", ["pokermon quick", "pokermon", "holdem quick", "omaha quick"])
def test_nobody_is_sent_a_card_that_they_were_not_shown(make_room, game):
    assert play_and_audit(make_room(), game) > 10


@pytest.mark.parametrize("make_room", [Room, editing_room])
@pytest.mark.parametrize("game", ["blackjack", "holdem quick"])
def test_the_audit_finds_a_hands_picture_on_the_groups_post(make_room, game, monkeypatch):
    def send(self, to, post, **more):
        hand = next(
            (draft.visual for draft in self.ctx.output.drafts if draft.audience and draft.visual), None
        )
        honest(self, to, replace(post, picture=self.words(to).picture(hand)) if hand else post, **more)

    honest = Composer.send
    play_and_audit(make_room(), game)
    monkeypatch.setattr(Composer, "send", send)
    with pytest.raises(AssertionError, match="a leak"):
        play_and_audit(make_room(), game)

"""No part of any post shows a card to someone who may not see it, from the command to Redis's outbox."""

import random
from dataclasses import replace

import pytest

from cardtable.chat import Button, File, Picture, PictureSeat
from cardtable_workers.runtime.wiring import installed_games
from tests.support.manual_service import ManualService
from tests.support.secrecy import cards_in, shown_to

PEOPLE = ("ann", "bob", "cy")
#: They are answered in the group, whoever asks.
LOOKS = ("!status", "!cards", "!history", "!proof", "!hint", "!stats")


def first_hands(service, game, chat, chance):
    """Yields each post with its reader's seat and the log so far, while most of the deck is still unseen."""

    def say(user, text):
        service.submit(f"{user}@{chat}", text, chat)
        service.work()
        (key,) = set(service.redis.keys("ct:log:*")) - earlier or [""]
        log = service.redis.lrange(key, 0, -1)
        for to, post in service.collect():
            prompts.extend([post] if to.chat and post.prompt else [])
            yield post, PEOPLE.index(to.user.partition("@")[0]) if to.user else None, log

    earlier, prompts = set(service.redis.keys("ct:log:*")), []
    for user, text in [("ann", f"!new {game}"), *((user, "!join") for user in PEOPLE), ("ann", "!start")]:
        yield from say(user, text)
    for _ in range(10):
        yield from say(chance.choice(PEOPLE), chance.choice(LOOKS))
        moves = [
            each.command for each in prompts[-1].buttons if not each.command.startswith(("ask", "allin"))
        ]
        yield from say(
            prompts[-1].prompt.users[0].partition("@")[0], f"!{chance.choice(moves or ['status'])}"
        )


def leaks(posts):
    return [(post, found) for post, seat, log in posts if (found := cards_in(post) - shown_to(seat, log))]


@pytest.mark.parametrize("edits", [False, True], ids=["posts", "board"])
@pytest.mark.parametrize("game", installed_games())
def test_no_text_picture_file_or_button_shows_a_hidden_card(stack, game, edits):
    service, chance = ManualService(stack), random.Random(1)
    service.redis.config_set("appendfsync", "no")
    service.gateway.edits = edits
    posts = [each for chat in "abc" for each in first_hands(service, game, chat, chance)]
    assert leaks(posts) == []
    assert any(cards_in(post) - shown_to(None, log) for post, seat, log in posts if seat is not None)


@pytest.mark.parametrize(
    "plant",
    [
        lambda face: {"picture": Picture("Table", cards=(face,))},
        lambda face: {"picture": Picture("Table", (PictureSeat(1, "Ann", "$1", (face,)),))},
        lambda face: {"file": File("hand.txt", f"Dealt to Ann: {face}")},
        lambda face: {"buttons": (Button(f"Show {face}", "show"),)},
        lambda face: {"extras": (Button("Show", f"show {face}"),)},
    ],
    ids=["hand", "seat", "file", "label", "command"],
)
def test_the_audit_catches_a_card_planted_in_the_groups_post(stack, plant):
    posts = first_hands(ManualService(stack), "pokermon", "c", random.Random(1))
    post, _, log = next(each for each in posts if each[1] is None and each[0].prompt)
    face = min(shown_to(0, log) - shown_to(None, log))
    assert [found for _, found in leaks([(replace(post, **plant(face)), None, log)])] == [{face}]

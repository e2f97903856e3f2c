"""Every game is played in every language, with no English left over."""

import random

import pytest

from cardtable.table.parsing.vocabulary import TABLE_COMMANDS
from cardtable_workers.runtime.wiring import installed_games
from tests.support.languages import SHIPPED, foreign_lines
from tests.support.screen import editing_room
from tests.support.tables import Room

PEOPLE = ("ann", "bob", "cy")
LOOKS = [
    "status",
    "cards",
    "help",
    "rules",
    "rules hands",
    "history",
    "stats",
    "top",
    "season",
    "ledger",
    "ask",
]
MISTAKES = [
    "raise 1,5",
    "raise -3",
    "raise 99999999",
    "call 7 8",
    "start",
    "kick 77",
    "resume",
    "set seats=99",
]
POKEMON = [
    "team", "dex lapras", "dex fire blast", "dex iron fist", "dex tailwind", "dex sandstorm", "dex bold",
    "calc pikachu, thunderbolt, lapras", "buy", "teach", "evolve", "unlock",
]  # fmt: skip


def play(room, game, language):
    """Three people and a computer player press buttons at random, and look at all there is."""
    chance = random.Random(game)
    room.say("ann", f"!language {language}")
    for text in ("!new", f"!new {game}", "!set", "!set clock", "!set clock=60s", "!nextgame"):
        room.say("ann", text)
    for user in PEOPLE:
        room.say(user, f"!language {language}", chat=None)
        room.say(user, "!join")
    room.say("ann", "!addbot")
    room.say("ann", "!start")
    names = [player.name for player in room.table_of().match.players]
    for move in range(2000):
        asked = next(each for each in reversed(room.heard) if each.post.prompt or each.post.status == "over")
        if not room.table_of().match:
            return names
        user = asked.post.prompt.users[0]
        if move in (2, 9):
            for text in (*LOOKS, *MISTAKES, *(POKEMON if game.startswith("pokermon") else ())):
                room.say(user, f"!{text}")
        elif move == 12:
            room.wait(100)
            room.say(user, "!back")
        elif move == 150 and "cash" in game:
            room.say("ann", "!end")
        else:
            room.press(user, chance.choice(asked.post.buttons), chat=asked.chat)
    raise AssertionError("the game does not end")


@pytest.mark.parametrize("language", SHIPPED)
@pytest.mark.parametrize("make_room", [Room, editing_room], ids=["stream", "board"])
@pytest.mark.parametrize("game", [*(f"{name} quick" for name in installed_games()), "holdem cash"])
def test_a_whole_game_has_no_english(game, make_room, language):
    room = make_room()
    names = play(room, game, language)
    for text in ("top", "top all", "stats", "history", "proof", "export", "season new", "again"):
        room.say("ann", f"!{text}", admin=True)
    assert {each.post.language for each in room.heard} == {language}
    assert foreign_lines(room.heard, language, names) == {}


@pytest.mark.parametrize("language", SHIPPED)
def test_help_on_every_command_has_no_english(language):
    room = Room()
    room.say("ann", f"!language {language}")
    for name, game in installed_games().items():
        room.say("ann", f"!new {name}")
        for command in (*TABLE_COMMANDS, *(each.name for each in game.commands)):
            assert room.say("ann", f"!help {command}")
            room.wait(1)
        room.say("ann", "!end")
    assert foreign_lines(room.heard, language) == {}


def test_english_would_be_noticed():
    room = Room()
    room.say("ann", "!new")
    assert "pick" in foreign_lines(room.heard, "de")

"""Commands that cannot be undone, the players that they name, and the games that `new` names."""

import pytest

from cardtable.plugin import Command, Refusal
from cardtable.table.parsing.names import PlayerFinder
from cardtable.table.parsing.options import find_game
from tests.core.table.typing.positions import games, room_at, send
from tests.support.tables import Room, mover, seated

NAMES = PlayerFinder(["Alice", "🔥Dee🔥", "𝓔𝓿𝓮", "2 Pints", "Theo", "ᴍᴀx", "Ann Lee", "🐸"])


@pytest.mark.parametrize(
    ("text", "seat"),
    [
        ("2 Pints", 3), ("2 pint", 3), ("2", 1), ("2 you rogue", 1), ("Dee", 1), ("eve", 2), ("max", 5),
        ("ann you rogue", 6), ("ali", 0), ("ali, you rogue", 0), ("🐸", 7),
    ],
)  # fmt: skip
def test_field_case_28_the_longest_whole_name_wins_and_decoration_is_ignored(text, seat):
    assert NAMES.find(text)[0] == seat


def test_a_whole_name_beats_a_mention_of_its_first_word():
    names = PlayerFinder(["Alex #1", "Bob", "Alex #3"], [("Alex", 0)])
    assert (names.find("Alex #3"), names.find("Alex you rogue")) == ((2, ""), (0, "you rogue"))


@pytest.mark.parametrize("text", ["a friend", "the", "the big stack", "al fresco", "🔥"])
def test_field_case_28_a_stray_word_picks_nobody(text):
    with pytest.raises(Refusal):
        NAMES.find(text)


@pytest.mark.parametrize("text", ["!challenge Bob or Cy", "!challenge Bob, no, Cy", "!challenge Bob?"])
def test_a_second_name_stops_a_move_that_takes_one(text):
    assert not send(room_at("betting"), text).changed


@pytest.mark.parametrize("command", ["end", "leave", "allin"])
def test_field_case_22_a_tapped_slash_command_asks_once(command):
    room = room_at("betting")
    asked = send(room, f"!{command}", tapped=True)
    assert not asked.changed and asked.buttons[0] == command
    assert not send(room, f"!{asked.buttons[1]}", popup=True).changed
    assert send(room, f"!{command}", popup=True).changed
    assert send(room_at("betting"), f"!{command} yes", tapped=True).changed


def test_a_tapped_command_is_not_asked_about_in_a_lobby_or_when_it_is_refused():
    assert send(seated("ann", "bob", start=False), "!end", tapped=True).changed
    assert send(room_at("betting"), "!end", "bob", tapped=True).buttons == []


@pytest.mark.parametrize(
    "text", ["!end the game", "!end please 👋", "!leave.", "leave the table", "!kick 🔥Bob"]
)
def test_a_grave_command_with_nothing_more_is_obeyed(text):
    assert send(room_at("betting"), text, addressed=True).changed


@pytest.mark.parametrize("text", ["!join 🙋", "!join 🙋‍♀️", "**!join**", "join please"])
def test_field_case_25_decoration_is_not_what_a_player_brings(text):
    room = seated("ann", game="pokermon", start=False)
    assert "Bob" in send(room, text, "bob", addressed=True).answer and len(room.table_of().match.players) == 2


def test_field_case_35_a_button_belongs_to_one_game():
    room = seated("ann", "bob")
    fold = next(button for button in room.prompt().post.buttons if button.command == "fold")
    assert "another game" in send(room, "!fold", mover(room), turn=fold.turn, game="0123abcd").answer
    assert "folds" in room.press(mover(room), fold)[-1].text


@pytest.mark.parametrize(
    ("text", "name"),
    [("holdem", "holdem"), ("Texas Hold'em cash", "holdem"), ("poker", "pokermon"), ("21", "blackjack")],
)
def test_a_game_is_found_by_its_name_or_alias(text, name):
    assert find_game(games(), text)[0].name == name


def test_a_games_name_beats_another_games_alias():
    poker = type("Poker", (type(games()["highcard"]),), {"name": "poker"})()
    assert find_game({**games(), "poker": poker}, "poker")[0] is poker


def test_a_plug_ins_command_beats_a_newer_one_of_the_tables():
    highcard = type(games()["highcard"])
    commands = (Command("dare", ("hint",)), Command("duck"))
    game = type("Hinting", (highcard,), {"commands": commands})()
    room = seated("ann", "bob", game="highcard", room=Room(games={"highcard": game}))
    assert send(room, "!hint", mover(room)).played == "dare"

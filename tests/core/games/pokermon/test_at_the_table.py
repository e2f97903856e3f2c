"""Pokermon's buttons and typed lines, through the table that hosts it."""

import subprocess
import sys

from cardtable.table.proof.verify import verify
from tests.support.tables import Room, seated


def tap(room, user, heard, label, **more):
    buttons = [button for one in heard for button in (*one.post.buttons, *one.post.extras)]
    (button,) = (button for button in buttons if button.label.startswith(label))
    return room.press(user, button, **more)


def said(heard):
    return "\n".join(one.text for one in heard)


def test_a_pokemon_is_chosen_by_buttons_in_the_lobby():
    room = Room()
    menu = tap(room, "bob", room.say("ann", "!new pokermon"), "Choose a Pokémon")
    name = menu[0].post.buttons[2].label.partition(" (")[0]
    assert f"Bob ({name})" in said(tap(room, "bob", menu, name))


def test_a_purchase_is_made_once_and_only_by_whoever_asked_from_whichever_chat():
    room = Room()
    question = room.say("ann", "!buy eevee")
    assert "closed, or was for someone else" in said(tap(room, "bob", question, "Take it"))
    assert "Eevee is yours" in said(room.say("ann", "!buy confirm", chat="other"))
    assert "That question is closed" in said(tap(room, "ann", question, "Take it"))
    assert "Eevee: 0/6 EC" in said(tap(room, "ann", room.say("ann", "!team"), "Eevee"))


def test_opening_and_ending_a_game_alone_earns_nothing():
    room = Room()
    room.say("ann", "!play pokermon seats=2", chat=None)
    assert "Final places" in said(room.say("ann", "!end", chat=None))
    assert said(room.say("ann", "!team", chat=None)).startswith("You have 0 CC and 0 UC.")


def test_an_earned_game_with_a_late_entrant_and_orders_on_several_lines_verifies():
    room = seated("ann", "bob", game="pokermon quick roster=earned")
    assert "from the next hand" in said(room.say("cy", "!join"))
    (challenger,) = room.prompt().post.prompt.users
    room.say(challenger, f"!challenge {'bob' if challenger == 'ann' else 'ann'}")
    heard = room.say(challenger, "!orders 1\n2\n1\nif my hp < 30 then Struggle")
    assert "; if my hp < 30 then Struggle" in said(heard)
    assert "Damage scored" in said(room.say(room.prompt().post.prompt.users[0], "!auto"))
    room.say("ann", "!end")
    (proof,) = (one.post.file for one in room.say("ann", "!proof") if one.post.file)
    assert "Verified" in list(verify(room.config.games, proof.text.splitlines()))[-1]


def test_mangled_text_is_refused_within_a_cap_on_memory_and_time():
    command = [sys.executable, "-m", "tests.core.games.pokermon.fuzzing", "1", "600"]
    assert subprocess.check_output(command, text=True) == "600 survived\n"

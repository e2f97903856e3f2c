"""What goes wrong on IRC in mid-game, through real Redis and a real worker."""

import re

import pytest

from tests.support.irc_servers import InspIRCd, Ngircd
from tests.support.irc_table import IrcTable
from tests.support.processes import wait_for


@pytest.fixture
def ngircd():
    with Ngircd() as server:
        yield server


def hand(text):
    return re.search(r"your cards: (\S+ \S+) =", text)[1]


def test_a_killed_adapter_loses_and_repeats_no_move_that_it_handed_over(stack, ngircd):
    """Field cases 1 and 11. A move also highlights only its player and the next."""
    table = IrcTable(stack, ngircd, "ann", "bob", "cy")
    table.open("blackjack banter=off")
    hands = [hand(player.private[-1]) for player in table.players.values()]
    table.move("bet 5")
    second, _ = table.asked()
    assert sum("bets $5" in player.highlights[-1] for player in table.players.values()) == 2
    table.workers[0].stop()
    second.say("!raise 12")
    wait_for(lambda: not table.gateway.settled(), "the move to reach Redis")
    table.adapter.kill()
    stack.start_worker()

    table.restart_adapter()
    table.watcher.hear(r"raises to \$12")
    table.settle()

    assert "Pot $35" in table.move("call")
    assert "Pot $42" in table.move("call")
    said = " | ".join(table.watcher.public)
    assert [said.count(text) for text in ("Hello!", "bets $5", "raises to $12")] == [1, 1, 1]
    assert [hand(table.cards(player)) for player in table.players.values()] == hands


def test_a_move_typed_while_the_bot_is_away_is_asked_for_again(stack, ngircd):
    table = IrcTable(stack, ngircd, "ann", "bob")
    table.open("blackjack banter=off")
    asked, _ = table.asked()
    assert table.adapter.stop() == 0
    asked.say("!bet 5")
    stack.advance_clock(600)
    table.restart_adapter()
    assert f"{asked.nick}, your bet: nothing to call. Pot $4." in table.watcher.hear("this turn starts again")
    assert "out of time" not in " ".join(table.watcher.public)


def test_a_player_who_blocks_private_messages_is_dealt_in_and_told_how_to_get_the_cards(stack):
    with InspIRCd() as server:
        table = IrcTable(stack, server, "ann", "bob")
        ann, bob = table.players.values()
        ann.do("MODE ann +g")
        table.open("blackjack banter=off")
        table.watcher.hear("ann, I can't message you in private. Type /accept cardtable and then !cards.")
        assert (ann.private, len(bob.private)) == ([], 2)
        assert "bets $5" in table.move("bet 5")
        ann.do("ACCEPT cardtable")
        assert hand(table.cards(ann))
        assert " = " not in " ".join(table.watcher.public)


def test_nicks_full_of_markup_stay_plain_and_can_be_named(stack, ngircd):
    """Field cases 6 and 7, as far as a nick can go."""
    table = IrcTable(stack, ngircd, "_[x`_", "{x}|^", "Alex")
    first_alex = table.players["Alex"]
    table.say(first_alex, "!new blackjack")
    for player in table.players.values():
        answer = table.say(player, "!join \x02\x034<b>@room")
    assert "_[x`_, {x}|^, Alex." in answer
    first_alex.rename("Alex_away")
    second_alex = ngircd.client("Alex", "#cards", user="other")
    seated = re.search(r"Seated, 4 of 8: ([^.]+)\.", table.say(second_alex, "!join"))[1].split(", ")
    assert len(set(seated)) == 4
    assert f"{seated[3]} is removed" in table.say(first_alex, f"!kick {seated[3]}")
    assert "{x}|^ is removed" in table.say(first_alex, "!kick {x}|^")
    assert all(line.isprintable() and line[0] not in "!_{" for line in table.watcher.public)


def test_a_stranger_who_takes_a_players_old_nick_gets_neither_seat_nor_cards(stack, ngircd):
    """Field case 9, with a restart between."""
    table = IrcTable(stack, ngircd, "ann", "bob")
    table.open("blackjack banter=off")
    ann, _ = table.asked()
    old_nick, cards = ann.nick, hand(ann.private[-1])
    table.adapter.kill()
    ann.rename("zoe")
    stranger = ngircd.client(old_nick, "#cards", user="eve")
    table.restart_adapter()
    table.watcher.hear("this turn starts again")

    assert "You have no cards" in table.cards(stranger)
    assert "You have no seat" in table.say(stranger, "!fold")
    assert hand(table.cards(ann)) == cards
    assert "bets $5" in table.say(ann, "!bet 5")
    stranger.do()
    assert len(stranger.private) == 1
    assert f"{old_nick} is removed" in table.say(table.watcher, "!kick ZOE")


def test_a_kick_closes_the_table_and_frees_its_pokemon(stack, ngircd):
    table = IrcTable(stack, ngircd, "ann", "bob", irc_channels="#cards,#other")
    ann, bob = table.players.values()
    table.say(ann, "!new pokermon quick")
    table.say(ann, "!join pikachu")
    table.say(bob, "!join")
    table.say(ann, "!start")
    ann.join("#other")
    ann.say("!new pokermon quick")
    ann.say("!join pikachu")
    ann.hear("Your Pikachu is in another tournament")
    said = table.watcher.public

    table.watcher.do("KICK #cards cardtable")
    wait_for(lambda: "thrown out" in table.adapter.log, "the kick")
    ann.say("!status")
    ann.hear("gathering players")
    table.settle()
    ann.say("!join pikachu")
    ann.hear(r"ann \(Pikachu\) joins")
    assert table.watcher.public == said


def test_a_channel_operator_can_end_a_game_and_a_bystander_cannot(stack, ngircd):
    table = IrcTable(stack, ngircd, "ann", "bob")
    table.open("blackjack")
    assert table.say(ngircd.client("eve", "#cards"), "!end").startswith("eve: Only the host")
    assert "watcher ends the game early" in table.say(table.watcher, "!end")


def test_a_wrong_password_stops_the_process_with_one_line(stack):
    with InspIRCd() as server:
        adapter = stack.start_adapter("irc", **server.settings("#cards") | {"irc_password": "hunter2"})
        assert adapter.wait(60) != 0
    assert len(adapter.log.splitlines()) == 1
    assert "refused the login as cardtable: check CARDTABLE_IRC_PASSWORD" in adapter.log
    assert "hunter2" not in adapter.log

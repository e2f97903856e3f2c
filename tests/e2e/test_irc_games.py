"""Whole games on real IRC servers, through real Redis and real workers."""

import re

from tests.support.irc_servers import PASSWORD, InspIRCd, Ngircd
from tests.support.irc_table import IrcTable

MOST_MOVES = 2000


def play_out(table, *liked):
    for _ in range(MOST_MOVES):
        if winner := re.search(r"Final places: 1\. (\w+)", table.move(*liked)):
            return winner[1]
    raise AssertionError("the game did not end")


def test_three_clients_play_blackjack_to_its_winner_and_see_only_their_own_cards(stack):
    with InspIRCd() as server:
        table = IrcTable(stack, server, "ann", "bob", "cy", workers=2, accounts=["ann", "bob"])
        table.open("blackjack quick banter=off")
        for move in ["bet 2", "call", "call", "hit", "stand", "stand", "stand", "check", "check", "check"]:
            table.move(move)
        winner = play_out(table, "eat", "stand", "allin", "call")
        for process in stack.processes:
            assert process.running
            assert not re.search(f"{PASSWORD}|your cards|warning|error", process.log)

    public = " | ".join(table.watcher.public)
    rounds = re.split(r"Round \d+\. ", public)[1:]
    assert f"{winner} is the last player left" in public
    assert table.watcher.private == []
    for nick, player in table.players.items():
        dealt = re.findall(r"your cards: (\S+ \S+) =", " | ".join(player.private))
        shown = [re.search(rf"Showdown.*? {nick}: (\S+ \S+)", text) for text in rounds]
        assert dealt == [hand[1] for hand in shown if hand] != []
    for text in rounds:
        assert " = " not in text.partition("Showdown")[0]


def test_three_clients_play_a_pokermon_tournament_with_a_battle(stack):
    with InspIRCd() as server:
        table = IrcTable(stack, server, "ann", "bob", "cy")
        table.open("pokermon quick", "chansey", "snorlax", "umbreon")
        first_hands = [re.search(r"you hold (\S+) (\S+)", it.private[-1]) for it in table.players.values()]
        challenger, _ = table.asked()
        target = next(nick for nick in table.players if nick != challenger.nick)
        table.say(challenger, f"!challenge {target}")
        table.move("auto")
        assert "Damage scored" in table.move("auto")
        winner = play_out(table, "allin", "call")

    public = " | ".join(table.watcher.public)
    assert re.search(rf"{winner} and [^|]+ win the tournament", public)
    cards = [card for hand in first_hands for card in hand.groups()]
    assert len(set(cards)) == 6
    assert [card for card in cards if card in public.partition("Showdown")[0].partition("Hand 2")[0]] == []


def test_a_five_player_round_of_19_moves_takes_at_most_35_lines(stack):
    first_bets = ["bet 2", "call", "call", "call", "call"]
    hits = ["hit", "stand"] * 4 + ["stand"]
    last_bets = ["bet 4", "call", "fold", "call", "call"]
    with Ngircd() as server:
        table = IrcTable(stack, server, "Annabel", "Robert", "Cyrus", "Delphine", "Eduardo")

        def lines():
            return len(table.watcher.public) + sum(len(player.private) for player in table.players.values())

        table.open("blackjack banter=off")
        before = lines()
        answers = [table.move(move) for move in first_bets + hits + last_bets]

    # The last move also brings the next deal and its five hands, so this is one whole round.
    assert len(answers) == 19
    assert "Round 2." in answers[-1]
    print(f"IRC lines in the round: {lines() - before}")
    assert lines() - before <= 35

"""Fits the contract suite to blackjack."""

from dataclasses import replace

from cardtable.contract import GameContract
from cardtable.games.betting import pots
from cardtable.games.blackjack import Blackjack
from cardtable.games.blackjack.cards import Hand


class BlackjackContract(GameContract):
    game = Blackjack()
    option_sets = (
        {"double_every": 2, "stack": 20},
        {"double_every": 2, "stack": 21, "banter": "open", "dealer": "teasing", "rotate": True, "late": 5},
        {"double_every": 1, "stack": 9, "banter": "off", "theme": "plain"},
    )
    games = 3
    samples = 3
    anytime = ("say hello", "show", "next fold", "next check/fold")

    def money(self, state):
        return sum(state.betting.stacks) + state.betting.pot

    def money_created(self, before, step):
        """What the table was told that the house paid or a newcomer got, less what leavers took away."""
        if len(step.state.places) > len(before.places):
            return before.house.late_stack
        return sum(map(house_money, (event.phrase for event in step.events))) - taken_away(before, step)

    def redraw(self, state, viewer, sampler):
        def other(seat, hand):
            if seat == viewer or not hand.hole:
                return hand
            return Hand((sampler.randint(1, 13), sampler.randint(1, 13)), hand.hits)

        hands = tuple(
            hand if seat in state.revealed else other(seat, hand) for seat, hand in enumerate(state.hands)
        )
        unshown = state.unshown and state.unshown._replace(hand=other(*state.unshown[:2]))
        return replace(state, hands=hands, unshown=unshown)

    def reveals(self, before, step):
        keys = {event.phrase.key for event in step.events}
        won_by_computer = "blackjack.folds.won" in keys and step.tallies[0].seat in before.computers
        return won_by_computer or bool(keys & {"blackjack.showdown.hands", "blackjack.show"})


def house_money(told):
    facts = told.facts
    if told.key == "blackjack.bonus.paid":
        return 5 * len(facts["who"])
    if told.key == "blackjack.showdown.split_rounded":
        return -facts["dollars"].dollars % len(facts["who"])
    return sum(map(house_money, facts.get("results", ())))


def taken_away(before, step):
    """A leaver's stack, any refund due to them, and whatever they won if they left while all in."""
    after = step.state
    left = {seat for seat, place in enumerate(after.places) if place and place.how == "left"}
    taken = sum(before.betting.stacks[seat] for seat in left)
    stakes = stakes_at_the_end(before, step)
    for told in (
        told for event in step.events for told in (event.phrase, *event.phrase.facts.get("results", ()))
    ):
        who = told.facts.get("who", [])
        leavers = sum(seat.number in left for seat in (who if isinstance(who, list) else [who]))
        if told.key in ("blackjack.showdown.all_over", "blackjack.end.stakes_returned"):
            taken += sum(stakes[seat] for seat in left)
        elif told.key == "blackjack.showdown.pot_over":
            pot = side_pot(before, after, stakes, told.facts["pot"].facts["number"])
            taken += sum(pot.paid[seat] for seat in left)
        elif told.key.startswith(("blackjack.showdown.", "blackjack.bonus.paid")) and leavers:
            taken += leavers * told.facts.get("share", told.facts["dollars"]).dollars
        elif told.key == "blackjack.folds.won" and leavers:
            taken += sum(stakes)
    return taken


def stakes_at_the_end(before, step):
    stakes = list(before.betting.stakes)
    for told in (event.phrase for event in step.events):
        if told.key in ("bet.call", "bet.call_all_in"):
            stakes[told.facts["who"].number] += told.facts["cost"].dollars
        elif told.key in ("bet.bet", "bet.raise", "bet.all_in"):
            seat = told.facts["who"].number
            stakes[seat] += told.facts["total"].dollars - before.betting.bets[seat]
    return stakes


def side_pot(before, after, stakes, number):
    opening = before.betting
    all_in = [seat for seat in after.revealed if stakes[seat] == opening.stakes[seat] + opening.stacks[seat]]
    return pots(replace(opening, stakes=stakes, in_hand=list(after.revealed), all_in=all_in))[number]

from dataclasses import replace

from cardtable.contract import GameContract
from cardtable.games.poker.cards import deck
from cardtable.games.pokermon import Pokermon


class TestPokermon(GameContract):
    game = Pokermon()
    option_sets = (
        {"double_every": 2, "stack": 1000, "late": 5, "roster": "earned"},
        {"double_every": 1, "jokers": True, "seats": 9},
    )
    games = 4
    samples = 2
    anytime = ("next fold", "next check/fold")

    def money(self, state):
        return sum(state.stacks) + state.hand.betting.pot

    def money_created(self, before, step):
        """A newcomer brings money. It goes with a leaver, an early end, or the last two falling together."""
        told = [event.phrase for event in step.events]
        after, betting = step.state, before.hand.betting
        if len(after.players) > len(before.players):
            return before.structure.stack
        if any(phrase.key == "stakes_returned" for phrase in told):
            return sum(map(betting.paid, before.playing)) - betting.pot
        if not after.playing and not any(player.standing.place == 1 for player in after.players):
            return -self.money(before)
        return -sum(phrase.facts["stack"].dollars for phrase in told if phrase.key == "out.left")

    def redraw(self, state, viewer, sampler):
        hand = state.hand
        seen = {*hand.turned, *(() if viewer is None else hand.hole[viewer])}
        unseen = [card for card in deck(state.structure.jokers) if card not in seen]
        sampler.shuffle(unseen)

        def other(cards):
            return tuple(card if card in seen else unseen.pop() for card in cards)

        return state.with_hand(replace(hand, hole=tuple(map(other, hand.hole)), board=other(hand.board)))

    def reveals(self, before, step):
        return any(event.phrase.key.startswith(("hand.cycle", "showdown.")) for event in step.events)

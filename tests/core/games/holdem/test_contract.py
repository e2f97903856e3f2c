from dataclasses import replace

from cardtable.contract import GameContract
from cardtable.games.holdem import Holdem
from cardtable.games.omaha import Omaha


def redrawn(hand, viewer, sampler):
    seen = {*hand.turned, *(card for cards in hand.seen_by(viewer).hole.values() for card in cards)}
    unseen = [card for card in range(52) if card not in seen]
    sampler.shuffle(unseen)

    def other(cards):
        return tuple(card if card in seen else unseen.pop() for card in cards)

    return replace(
        hand, hole={seat: other(cards) for seat, cards in hand.hole.items()}, board=other(hand.board)
    )


class FamilyContract(GameContract):
    games = 3
    samples = 1
    anytime = ("next fold", "next call any", "show", "rebuy")

    def money(self, state):
        return sum(map(state.chips, range(len(state.players)))) + state.betting.pot

    def money_created(self, before, step):
        def brought(state):
            return sum(player.bought - player.taken for player in state.players)

        return brought(step.state) - brought(before)

    def redraw(self, state, viewer, sampler):
        finished = tuple(redrawn(hand, viewer, sampler) for hand in state.finished)
        return replace(state, hand=redrawn(state.hand, viewer, sampler), finished=finished)

    def reveals(self, before, step):
        turned_up = any(event.phrase.key.startswith(("hand.cycle", "show.")) for event in step.events)
        return turned_up or (step.recaps and any(hand.shown for hand in step.state.finished))


class TestHoldem(FamilyContract):
    game = Holdem()
    option_sets = ({"level": 1, "stack": 500, "ante": 50, "late": 4}, {"mode": "cash", "stack": 40})


class TestOmaha(FamilyContract):
    game = Omaha()
    option_sets = ({"level": 1, "stack": 400, "seats": 3, "late": 3},)

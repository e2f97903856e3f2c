"""Who wins each pot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.games.betting import Betting, Pot, pots, split_in_order


@dataclass(frozen=True, slots=True)
class Payout:
    pot: Pot
    shares: dict[int, int]


def pay_pots(betting: Betting, scores: dict[int, int]) -> list[Payout]:
    """Empties the middle into the winners' stacks. `scores` has everyone who shows."""
    payouts = [pay(betting, pot, _winners(pot, scores)) for pot in pots(betting)] if betting.in_hand else []
    betting.clear_pots()
    return payouts


def pay(betting: Betting, pot: Pot, winners: list[int]) -> Payout:
    shares = split_in_order(pot.dollars, winners)
    for seat, dollars in shares.items():
        betting.stacks[seat] += dollars
    return Payout(pot, shares)


def winnings(payouts: Sequence[Payout]) -> dict[int, int]:
    """What each player won, which leaves out any part of their own bet that nobody matched."""
    won: Counter[int] = Counter()
    for payout in payouts:
        won.update(payout.shares)
        second, most = sorted(payout.pot.paid)[-2:]
        only, *others = payout.pot.claimants
        if not others and payout.pot.paid[only] == most:
            won[only] -= most - second
    return dict(+won)


def _winners(pot: Pot, scores: dict[int, int]) -> list[int]:
    best = max(scores.get(seat, 0) for seat in pot.claimants)
    return [seat for seat in pot.claimants if scores.get(seat, 0) == best]

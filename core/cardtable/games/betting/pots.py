"""Who has a claim on what (P1 to P4), and the ways to split it."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.games.betting.cycle import Betting


@dataclass(frozen=True, slots=True)
class Pot:
    """`claimants` are in playing order. `paid` has, for every seat, the money that it put into this pot."""

    dollars: int
    claimants: tuple[int, ...]
    paid: tuple[int, ...]

    @property
    def uncalled(self) -> bool:
        """Whether it is only one player's own money, on its way back."""
        return len(self.claimants) == 1 and self.paid[self.claimants[0]] == self.dollars


def pots(betting: Betting) -> list[Pot]:
    """The pots, from the main pot up. Somebody must be in the hand."""
    stakes = betting.stakes
    top = max(stakes)
    reach = {seat: stakes[seat] if seat in betting.all_in else top for seat in betting.in_hand}
    levels = sorted(set(reach.values()))
    found = []
    low = 0
    for level in levels:
        # P4: money above every claim joins the highest pot.
        high = top if level == levels[-1] else level
        paid = [min(stake, high) - low if stake > low else 0 for stake in stakes]
        for seat, start, end in betting.waived:
            paid[seat] -= max(0, min(end, high) - max(start, low))
        if dollars := sum(paid) + (0 if low else betting.dead):
            found.append(Pot(dollars, tuple([seat for seat in reach if reach[seat] >= level]), tuple(paid)))
        low = level
    return found


def pot_sizes(betting: Betting) -> list[int]:
    """The dollars in each pot so far, from the main pot up, for a `Scene`."""
    return [pot.dollars for pot in pots(betting)] if betting.in_hand else []


def split_in_order(dollars: int, winners: Sequence[int]) -> dict[int, int]:
    """Equal shares, with the odd dollars going one each to the first winners."""
    share, odd = divmod(dollars, len(winners))
    return {seat: share + (position < odd) for position, seat in enumerate(winners)}


def split_rounding_up(dollars: int, winners: Sequence[int]) -> dict[int, int]:
    """Equal shares, each rounded up at the house's expense."""
    return dict.fromkeys(winners, -(-dollars // len(winners)))

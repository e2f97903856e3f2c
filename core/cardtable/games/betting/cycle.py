"""The money of one hand, and whose turn it is (C1 to C6). `turns` checks a move before it gets here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias

from cardtable.games.betting.copying import copy_with

#: A move set in advance (T8). Only "call any" outlasts a raise, and a turn.
Advance: TypeAlias = Literal["fold", "check/fold", "call", "call any"]


@dataclass(slots=True)
class Betting:
    """`stacks`, `stakes` and `bets` have an entry for every seat. The other lists hold seat numbers."""

    stacks: list[int]
    stakes: list[int]
    bets: list[int]
    #: Who has not folded, in playing order.
    in_hand: list[int]
    #: Not the same as an empty stack: a player who is given money while all in stays all in.
    all_in: list[int] = field(default_factory=list)
    #: Who is still due a turn in this cycle, starting with the player whose turn it is.
    waiting: list[int] = field(default_factory=list)
    #: The current bet, as a total for the cycle.
    price: int = 0
    least_bet: int = 1
    #: Whether a raise must reach twice the price, rather than just pass it.
    doubling: bool = False
    free_checks: list[int] = field(default_factory=list)
    #: (seat, from, to): stretches of a stake that a free check paid for, and that hold no money.
    waived: list[tuple[int, int, int]] = field(default_factory=list)
    #: Money in the main pot that is nobody's stake.
    dead: int = 0
    advances: dict[int, Advance] = field(default_factory=dict)

    @classmethod
    def deal_in(
        cls, stacks: Sequence[int], order: Sequence[int], *, least_bet: int = 1, doubling: bool = False
    ) -> Self:
        """A new hand for the seats in `order`."""
        seats = len(stacks)
        return cls(
            list(stacks), [0] * seats, [0] * seats, list(order), least_bet=least_bet, doubling=doubling
        )

    def copy(self) -> Self:
        return copy_with(
            self,
            stacks=self.stacks[:],
            stakes=self.stakes[:],
            bets=self.bets[:],
            in_hand=self.in_hand[:],
            all_in=self.all_in[:],
            waiting=self.waiting[:],
            free_checks=self.free_checks[:],
            waived=self.waived[:],
            advances=self.advances.copy(),
        )

    def seen_by(self, seat: int | None) -> Self:
        """Without other players' advance moves. It may be this very object, so it is only for reading."""
        if not self.advances:
            return self
        seen = self.copy()
        seen.advances = {owner: move for owner, move in self.advances.items() if owner == seat}
        return seen

    # Reading

    @property
    def turn(self) -> int | None:
        """Who must bet now. None means that the cycle is over."""
        return self.waiting[0] if self.waiting else None

    @property
    def last_player(self) -> int | None:
        """The player who takes the pots without showing, once all the others have folded (C6)."""
        return self.in_hand[0] if len(self.in_hand) == 1 else None

    @property
    def pot(self) -> int:
        """All the money in the middle."""
        total = sum(self.stakes) + self.dead
        for _, low, high in self.waived:
            total -= high - low
        return total

    def paid(self, seat: int) -> int:
        """The money that `seat` has put in this hand."""
        return self.stakes[seat] - sum(high - low for owner, low, high in self.waived if owner == seat)

    def can_bet(self, seat: int) -> bool:
        return seat in self.in_hand and seat not in self.all_in

    def owed(self, seat: int) -> int:
        return self.price - self.bets[seat]

    def call_cost(self, seat: int) -> int:
        return min(self.price - self.bets[seat], self.stacks[seat])

    def can_check(self, seat: int) -> bool:
        return self.bets[seat] == self.price or seat in self.free_checks

    def most(self, seat: int) -> int:
        """The total for this cycle that puts `seat` all in."""
        return self.bets[seat] + self.stacks[seat]

    def cap(self, seat: int) -> int:
        """The highest total that the rules let `seat` make. It may raise if this is above the price."""
        return self.most(seat)

    def least_raise(self, seat: int) -> int:
        """The lowest total that `seat` may raise to, given that `most` is above the price."""
        full = max(self.least_bet, 2 * self.price if self.doubling else self.price + 1)
        return min(full, self.most(seat))

    def pot_raise(self, seat: int, divisor: int = 1) -> int:
        """The total that calls, and then raises by the pot or a part of it. It may not be legal."""
        return self.price + (self.pot + self.owed(seat)) // divisor

    # Changing

    def add_seat(self, stack: int) -> None:
        """A seat for someone who is not in this hand."""
        self.stacks.append(stack)
        self.stakes.append(0)
        self.bets.append(0)

    def post_ante(self, seat: int, ante: int) -> int:
        """An ante is stake, but not a bet. Returns what the player could pay."""
        paid = min(ante, self.stacks[seat])
        self._stake(seat, paid)
        return paid

    def post_blind(self, seat: int, blind: int) -> int:
        """A blind is a bet, and sets the price in full even if its payer is short. Returns what was paid."""
        paid = min(blind, self.stacks[seat])
        self._bet(seat, paid)
        self.price = max(self.price, blind)
        return paid

    def open_cycle(self, first: int | None = None) -> None:
        """Gives a turn to everyone who can bet, from `first`, who must be in the hand, or else in order.

        Bets that are on the table stand, so call `clear_bets` between cycles.
        """
        start = 0 if first is None else self.in_hand.index(first)
        self.waiting = self._bettors(self.in_hand[start:] + self.in_hand[:start])
        self._end_if_settled()

    def clear_bets(self) -> None:
        self.bets = [0] * len(self.bets)
        self.price = 0

    def fold(self, *seats: int) -> None:
        """Folds, in turn or not. The price stands, whoever set it."""
        for seat in seats:
            self.in_hand.remove(seat)
            self._end_turn(seat)
        self._end_if_settled()

    def check(self, seat: int) -> None:
        if owed := self.owed(seat):
            self.waived.append((seat, self.stakes[seat], self.stakes[seat] + owed))
            self.stakes[seat] += owed
            self.bets[seat] += owed
        self._end_turn(seat)
        self._end_if_settled()

    def call(self, seat: int) -> None:
        self._bet(seat, self.call_cost(seat))
        self._end_turn(seat)
        self._end_if_settled()

    def raise_to(self, seat: int, total: int) -> None:
        self._bet(seat, total - self.bets[seat])
        self._end_turn(seat)
        self.price = total
        self.advances = {other: move for other, move in self.advances.items() if move == "call any"}
        position = self.in_hand.index(seat)
        self.waiting = self._bettors(self.in_hand[position + 1 :] + self.in_hand[:position])
        self._end_if_settled()

    def cap_stakes(self, level: int) -> None:
        """Forgets every stake above `level`, once the pots above it have been paid."""
        self.stakes = [min(stake, level) for stake in self.stakes]
        self.waived = [(seat, low, min(high, level)) for seat, low, high in self.waived if low < level]

    def clear_pots(self) -> None:
        """Empties the middle, once the pots have been paid into `stacks`."""
        self.clear_bets()
        self.stakes = [0] * len(self.stakes)
        self.waived, self.dead, self.waiting, self.free_checks, self.advances = [], 0, [], [], {}

    def _bettors(self, seats: list[int]) -> list[int]:
        return [seat for seat in seats if seat not in self.all_in] if self.all_in else seats

    def _bet(self, seat: int, dollars: int) -> None:
        self.bets[seat] += dollars
        self._stake(seat, dollars)

    def _stake(self, seat: int, dollars: int) -> None:
        self.stacks[seat] -= dollars
        self.stakes[seat] += dollars
        if not self.stacks[seat] and seat not in self.all_in:
            self.all_in.append(seat)

    def _end_turn(self, seat: int) -> None:
        if seat in self.waiting:
            self.waiting.remove(seat)
        if seat in self.free_checks:
            self.free_checks.remove(seat)
        if seat in self.advances and not (self.advances[seat] == "call any" and self.can_bet(seat)):
            del self.advances[seat]

    def _end_if_settled(self) -> None:
        """C5 and C6: a player whom nobody can answer, and who owes nobody, gets no turn."""
        if len(self.waiting) == 1:
            seat = self.waiting[0]
            bet = self.bets[seat]
            if all(
                other in self.all_in and self.bets[other] <= bet for other in self.in_hand if other != seat
            ):
                self.waiting.clear()
        if not self.waiting:
            self.advances.clear()

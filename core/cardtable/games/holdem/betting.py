"""A card room's limits on raising (H2 to H5), and the record of a hand's betting that they rest on."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from cardtable.games.betting import Betting

ActionName: TypeAlias = Literal["fold", "leave", "check", "call", "raise"]


class Action(NamedTuple):
    """`total` is the player's bet in that cycle afterwards. To `leave` is to fold out of turn."""

    cycle: int
    seat: int
    name: ActionName
    total: int


@dataclass
class CardRoomBetting(Betting):
    pot_limit: bool = False
    #: 0 before the flop, and 3 after the river.
    cycle: int = 0
    #: The largest bet or raise of this cycle, by how much it added.
    largest_raise: int = 0
    actions: tuple[Action, ...] = ()

    @property
    def full_raise(self) -> int:
        return max(self.least_bet, self.largest_raise)

    def least_raise(self, seat: int) -> int:
        return min(self.price + self.full_raise, self.most(seat))

    def cap(self, seat: int) -> int:
        """Short all-ins let a player who has acted raise again only once they add up to a full raise."""
        most = self.most(seat)
        acted = any(action.seat == seat and action.cycle == self.cycle for action in self.actions)
        if acted and self.owed(seat) < self.full_raise:
            return min(most, self.price)
        return min(most, max(self.pot_raise(seat), self.least_raise(seat))) if self.pot_limit else most

    def pot_raise(self, seat: int, divisor: int = 1) -> int:
        """Before the flop, the pot limit leaves out the ante."""
        left_out = self.dead if self.pot_limit and not self.cycle else 0
        return self.price + (self.pot - left_out + self.owed(seat)) // divisor

    def post_dead_ante(self, seat: int, ante: int) -> None:
        """The big blind pays it for the table, after the blind. It is no part of their stake."""
        self.dead = min(ante, self.stacks[seat])
        self.stacks[seat] -= self.dead
        if not self.stacks[seat] and seat not in self.all_in:
            self.all_in.append(seat)

    def next_cycle(self) -> None:
        self.cycle += 1
        self.largest_raise = 0
        self.clear_bets()
        self.open_cycle()

    def fold(self, *seats: int) -> None:
        for seat in seats:
            self._record(seat, "fold" if seat == self.turn else "leave", self.bets[seat])
        super().fold(*seats)

    def check(self, seat: int) -> None:
        self._record(seat, "check", self.bets[seat])
        super().check(seat)

    def call(self, seat: int) -> None:
        self._record(seat, "call", self.bets[seat] + self.call_cost(seat))
        super().call(seat)

    def raise_to(self, seat: int, total: int) -> None:
        self._record(seat, "raise", total)
        self.largest_raise = max(self.largest_raise, total - self.price)
        super().raise_to(seat, total)

    def _record(self, seat: int, name: ActionName, total: int) -> None:
        self.actions += (Action(self.cycle, seat, name, total),)

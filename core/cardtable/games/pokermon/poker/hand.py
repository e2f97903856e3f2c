"""The cards and the four cycles of one hand (K5 to K10)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from cardtable.games.betting import Betting

#: How a challenge ended, from the challenger's side. After `walkover` the target has left, and after
#: `forfeit` the challenger. `void` is for a battle that the program could not carry out.
Result: TypeAlias = Literal[
    "win", "lose", "draw", "ko", "koed", "double_ko", "refused", "walkover", "forfeit", "void"
]

RIVER = 3


@dataclass(frozen=True, slots=True)
class Challenge:
    """`turn` is the cycle and the price, at which a player never gets two turns."""

    challenger: int
    target: int
    turn: tuple[int, int]
    binding: bool
    result: Result | None = None


@dataclass(slots=True)
class Hand:
    betting: Betting
    #: Everyone who was dealt in, in the order in which later cycles open (K9).
    order: tuple[int, ...]
    opening_stacks: tuple[int, ...]
    #: For each seat its two cards, or none.
    hole: tuple[tuple[int, ...], ...]
    #: All five from the start, though only `turned` are face up.
    board: tuple[int, ...]
    cycle: int = 0
    challenges: tuple[Challenge, ...] = ()

    @classmethod
    def deal(
        cls,
        stacks: Sequence[int],
        players: Sequence[int],
        blinds: tuple[int, int],
        cards: Sequence[int],
    ) -> "Hand":
        """`players` start at the small blind. `cards` has two for each of them in turn, then the board."""
        small, big = players[:2]
        order = (big, small) if len(players) == 2 else tuple(players)
        hole: list[tuple[int, ...]] = [()] * len(stacks)
        for position, seat in enumerate(players):
            hole[seat] = (cards[2 * position], cards[2 * position + 1])
        betting = Betting.deal_in(stacks, order, least_bet=blinds[1], doubling=True)
        betting.post_blind(small, blinds[0])
        betting.post_blind(big, blinds[1])
        hand = cls(betting, order, tuple(stacks), tuple(hole), tuple(cards[2 * len(players) :]))
        betting.open_cycle(first=hand.dealer)
        return hand

    def copy(self) -> "Hand":
        return replace(self, betting=self.betting.copy())

    def add_seat(self, stack: int) -> None:
        """For someone who sits this hand out, and plays from the next."""
        self.betting.add_seat(stack)
        self.opening_stacks += (stack,)
        self.hole += ((),)

    def seen_by(self, viewer: int | None) -> "Hand":
        hole = tuple([cards if seat == viewer else () for seat, cards in enumerate(self.hole)])
        return replace(self, betting=self.betting.seen_by(viewer), hole=hole, board=self.turned)

    @property
    def dealer(self) -> int:
        """K5: the player after the big blind, who opens the first cycle."""
        return self.order[min(2, len(self.order) - 1)]

    @property
    def cards_turned(self) -> int:
        return (0, 3, 4, 5)[self.cycle]

    @property
    def turned(self) -> tuple[int, ...]:
        return self.board[: self.cards_turned]

    @property
    def open_challenge(self) -> Challenge | None:
        """The challenge that the hand waits for."""
        return self.challenges[-1] if self.challenges and not self.challenges[-1].result else None

    @property
    def waits(self) -> bool:
        """Whether somebody must move."""
        return bool(self.betting.waiting or self.open_challenge)

    def move_on(self) -> None:
        """Turns cards and opens cycles until the hand `waits`, or else is ready to be paid."""
        while not self.waits and len(self.betting.in_hand) > 1 and self.cycle < RIVER:
            self.cycle += 1
            self.betting.clear_bets()
            self.betting.open_cycle()

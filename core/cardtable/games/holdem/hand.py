"""The cards and the four betting cycles of one hand (H1 to H7)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardtable.games.holdem.betting import CardRoomBetting
from cardtable.games.holdem.stakes import Stakes
from cardtable.games.holdem.variant import Variant

RIVER = 3
#: How many cards are face up in each cycle.
BOARD_SIZES = (0, 3, 4, 5)


@dataclass(slots=True)
class Hand:
    number: int
    stakes: Stakes
    betting: CardRoomBetting
    #: Who was dealt in, from the small blind, and the stack that each began with.
    players: tuple[int, ...]
    opening_stacks: tuple[int, ...]
    #: In a view, only the cards that the viewer has seen.
    hole: dict[int, tuple[int, ...]]
    #: All five from the start, though only `turned` are face up.
    board: tuple[int, ...]
    shown: tuple[int, ...] = ()
    #: (seat, stack) for those who took their stack from the table during the hand.
    withdrawn: tuple[tuple[int, int], ...] = ()

    @classmethod
    def deal(
        cls,
        variant: Variant,
        number: int,
        stakes: Stakes,
        stacks: Sequence[int],
        players: Sequence[int],
        cards: Sequence[int],
    ) -> "Hand":
        """`players` start at the small blind. `cards` has those of each player in turn, then the board."""
        small, big = players[:2]
        order = (big, small) if len(players) == 2 else players
        betting = CardRoomBetting.deal_in(stacks, order, least_bet=stakes.big)
        betting.pot_limit = variant.pot_limit
        betting.post_blind(small, stakes.small)
        betting.post_blind(big, stakes.big)
        betting.post_dead_ante(big, stakes.ante)
        betting.open_cycle(first=players[2 % len(players)])
        each = variant.hole_cards
        hole = {seat: tuple(cards[each * turn : each * (turn + 1)]) for turn, seat in enumerate(players)}
        opening = tuple([stacks[seat] for seat in players])
        return cls(
            number, stakes, betting, tuple(players), opening, hole, tuple(cards[each * len(players) :])
        )

    def copy(self) -> "Hand":
        return replace(self, betting=self.betting.copy())

    def seen_by(self, viewer: int | None) -> "Hand":
        hole = {seat: cards for seat, cards in self.hole.items() if seat == viewer or seat in self.shown}
        return replace(self, betting=self.betting.seen_by(viewer), hole=hole, board=self.turned)

    @property
    def button(self) -> int:
        """With two players the button pays the small blind."""
        return self.players[0 if len(self.players) == 2 else -1]

    @property
    def big_blind(self) -> int:
        return self.players[1]

    @property
    def turned(self) -> tuple[int, ...]:
        return self.board[: BOARD_SIZES[self.betting.cycle]]

    def opening_stack(self, seat: int) -> int:
        return self.opening_stacks[self.players.index(seat)]

    def closing_stack(self, seat: int) -> int:
        return self.betting.stacks[seat] + sum(stack for owner, stack in self.withdrawn if owner == seat)

    def withdraw(self, seat: int) -> None:
        if seat in self.players and self.betting.stacks[seat]:
            self.withdrawn += ((seat, self.betting.stacks[seat]),)
        self.betting.stacks[seat] = 0

    def move_on(self) -> None:
        """Turns cards and opens cycles until somebody must move, or else the hand is ready to be paid."""
        betting = self.betting
        while not betting.waiting and len(betting.in_hand) > 1 and betting.cycle < RIVER:
            betting.next_cycle()

    def show_down(self, variant: Variant) -> dict[int, int]:
        """Turns up the cards of everyone still in, unless that is one player, and returns their scores."""
        if len(self.betting.in_hand) < 2:
            return {}
        self.shown = tuple(self.betting.in_hand)
        scores = variant.scores([self.hole[seat] for seat in self.shown], self.board)
        return dict(zip(self.shown, scores, strict=True))

"""Finished hands in the Poker Hand History format, as pokerkit reads it.

That format has no fold out of turn, no call above a short big blind, and no raise that nobody can answer.
So each hand is dealt again here, and those moves are written as the nearest ones that move the same money.
"""

import json
from collections.abc import Iterator, Sequence

from cardtable.games.holdem.betting import Action
from cardtable.games.holdem.hand import BOARD_SIZES, RIVER, Hand
from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.cards import codes_of
from cardtable.plugin import Export


def export(variant: Variant, hands: Sequence[Hand], names: Sequence[str]) -> Export | None:
    """`hands` are as one player saw them."""
    sections = [f"[{n}]\n{_Writer(variant, hand).fields(names)}" for n, hand in enumerate(hands, 1)]
    return Export("\n".join(sections), ".phhs", len(hands)) if hands else None


class _Writer:
    def __init__(self, variant: Variant, hand: Hand) -> None:
        self._variant, self._hand = variant, hand
        #: The format starts after the button, which with two players is at the big blind.
        self._seats = list(hand.players if len(hand.players) > 2 else reversed(hand.players))
        self._live = self._seats[:]
        self._moves = {
            seat: [each for each in hand.betting.actions if each.seat == seat] for seat in self._seats
        }
        self._stacks = {seat: hand.opening_stack(seat) for seat in self._seats}
        self._bets = dict.fromkeys(self._seats, 0)
        for seat, blind in zip(hand.players, (hand.stakes.small, hand.stakes.big), strict=False):
            self._bet(seat, blind)
        self._ante = min(hand.stakes.ante, self._stacks[hand.big_blind])
        self._stacks[hand.big_blind] -= self._ante
        self._least_bet = hand.stakes.big

    def fields(self, names: Sequence[str]) -> str:
        hand, others = self._hand, [0] * (len(self._seats) - 2)
        actions = list(self._actions())
        fields = {
            "variant": self._variant.phh_code,
            "ante_trimming_status": False,
            "antes": [0, self._ante, *others],
            "blinds_or_straddles": [hand.stakes.small, hand.stakes.big, *others],
            "min_bet": self._least_bet,
            "starting_stacks": [hand.opening_stack(seat) for seat in self._seats],
            "actions": actions,
            "hand": hand.number,
            "players": [names[seat] for seat in self._seats],
            "finishing_stacks": [hand.betting.stacks[seat] for seat in self._seats],
        }
        # These values are written alike in JSON and TOML, but for one character that TOML must have escaped.
        lines = [f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in fields.items()]
        return "".join(lines).replace("\x7f", "\\u007f")

    def _actions(self) -> Iterator[str]:
        hand, shown = self._hand, False
        for seat in self._seats:
            yield f"d dh {self._name(seat)} {self._cards(hand.hole.get(seat, ()), self._variant.hole_cards)}"
        for cycle in range(RIVER + 1):
            if cycle:
                start, end = BOARD_SIZES[cycle - 1 : cycle + 1]
                yield f"d db {self._cards(hand.board[start:end], end - start)}"
            yield from self._cycle(cycle)
            if (
                len(self._live) > 1
                and not shown
                and (cycle == RIVER or len(self._with_chips(self._live)) < 2)
            ):
                shown = True
                yield from self._show_down()
            if len(self._live) < 2:
                return

    def _cycle(self, cycle: int) -> Iterator[str]:
        first = 0 if cycle else self._seats.index(self._hand.big_blind) + 1
        waiting = self._with_chips(self._seats[first:] + self._seats[:first])
        while waiting and len(self._live) > 1:
            seat, price = waiting.pop(0), max(self._bets.values())
            move = self._next_move(seat, cycle)
            answerable = any(
                self._bets[other] + self._stacks[other] > price for other in self._live if other != seat
            )
            if move and move.name in ("fold", "leave"):
                self._live.remove(seat)
                yield f"{self._name(seat)} f"
            elif move and move.total > price and answerable:
                if move.name == "call":
                    self._least_bet = 1
                self._bet(seat, move.total)
                after = self._seats.index(seat)
                waiting = self._with_chips(self._seats[after + 1 :] + self._seats[:after])
                yield f"{self._name(seat)} cbr {move.total}"
            elif answerable or self._bets[seat] < price or len(self._with_chips(self._live)) > 1:
                self._bet(seat, price)
                yield f"{self._name(seat)} cc"
        self._bets = dict.fromkeys(self._seats, 0)

    def _next_move(self, seat: int, cycle: int) -> Action | None:
        """Someone who left folds at their next turn, in whichever cycle that is."""
        moves = self._moves[seat]
        while moves and moves[0].cycle <= cycle:
            move = moves.pop(0)
            if move.cycle == cycle or move.name in ("fold", "leave"):
                return move
        return None

    def _show_down(self) -> Iterator[str]:
        for seat in self._live[:]:
            if seat not in self._hand.betting.in_hand:
                self._live.remove(seat)
                yield f"{self._name(seat)} sm"
        for seat in self._live if len(self._live) > 1 else ():
            yield f"{self._name(seat)} sm {''.join(codes_of(self._hand.hole[seat]))}"

    def _bet(self, seat: int, total: int) -> None:
        dollars = min(total - self._bets[seat], self._stacks[seat])
        self._bets[seat] += dollars
        self._stacks[seat] -= dollars

    def _with_chips(self, seats: list[int]) -> list[int]:
        return [seat for seat in seats if seat in self._live and self._stacks[seat]]

    def _name(self, seat: int) -> str:
        return f"p{self._seats.index(seat) + 1}"

    @staticmethod
    def _cards(cards: Sequence[int], count: int) -> str:
        return "".join(codes_of(cards)) or "??" * count

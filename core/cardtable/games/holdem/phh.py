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
        #: Whether a leaver would get no turn to fold, or get back a bet that they really lost.
        self._unwritable = False
        self._moves = {
            seat: [each for each in hand.betting.actions if each.seat == seat] for seat in self._seats
        }
        self._stacks = {seat: hand.opening_stack(seat) for seat in self._seats}
        self._bets = dict.fromkeys(self._seats, 0)
        forfeits = {seat: self._fold_sooner(seat) for seat in hand.players}
        self._blinds = self._written_blinds()
        for seat, blind in zip(hand.players, self._blinds, strict=True):
            self._bet(seat, abs(blind))
        forfeits[hand.big_blind] += min(hand.stakes.ante, self._stacks[hand.big_blind])
        self._antes = list(forfeits.values())
        for seat, ante in forfeits.items():
            self._stacks[seat] -= ante

    def fields(self, names: Sequence[str]) -> str:
        hand = self._hand
        actions = list(self._actions())
        winners = [seat for seat in self._seats if hand.closing_stack(seat) > hand.opening_stack(seat)]
        folded = [seat for seat in self._seats if seat not in hand.betting.in_hand]
        self._unwritable |= any(self._stacks[seat] != hand.closing_stack(seat) for seat in folded)
        if self._unwritable and len(winners) == 1:
            actions = [*actions[: len(self._seats)], *self._in_short(*winners)]
        fields = {
            "variant": self._variant.phh_code,
            "ante_trimming_status": False,
            "antes": self._antes,
            "blinds_or_straddles": self._blinds,
            "min_bet": hand.stakes.big,
            "starting_stacks": [hand.opening_stack(seat) for seat in self._seats],
            "actions": actions,
            "hand": hand.number,
            "players": [names[seat] for seat in self._seats],
            "finishing_stacks": [hand.closing_stack(seat) for seat in self._seats],
        }
        # These values are written alike in JSON and TOML, but for one character that TOML must have escaped.
        lines = [f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in fields.items()]
        return "".join(lines).replace("\x7f", "\\u007f")

    def _fold_sooner(self, seat: int) -> int:
        """A leaver who would have no more turns folds on their last one. Returns its cost, to be an ante."""
        hand, moves = self._hand, self._moves[seat]
        last_cycle = [move for move in moves if move.cycle == hand.betting.cycle]
        if len(hand.betting.in_hand) > 1 or len(last_cycle) < 2 or moves[-1].name != "leave":
            return 0
        if any(
            move.cycle == moves[-1].cycle and move.total > moves[-1].total for move in hand.betting.actions
        ):
            return 0
        blinds = dict(zip(hand.players[:2], hand.stakes[:2], strict=True))
        before = [0 if hand.betting.cycle else blinds.get(seat, 0), *(move.total for move in last_cycle)][-3]
        moves[-2:] = [moves[-1]._replace(total=before)]
        return last_cycle[-1].total - before

    def _in_short(self, winner: int) -> list[str]:
        """All that was lost becomes antes. Whoever has chips left folds to the winner, and the rest show."""
        hand, at = self._hand, self._seats.index(winner)
        self._antes = [max(0, hand.opening_stack(seat) - hand.closing_stack(seat)) for seat in hand.players]
        self._blinds = [hand.stakes.big * (seat == winner) for seat in hand.players]
        others = self._seats[at + 1 :] + self._seats[:at]
        actions = [f"{self._name(seat)} f" for seat in others if hand.closing_stack(seat)]
        if broke := [seat for seat in others if not hand.closing_stack(seat)]:
            if actions and hand.opening_stack(winner) > hand.stakes.big:
                actions.append(f"{self._name(winner)} cc")
            actions += [*map(self._show, (winner, *broke)), *map(self._turn_cards, range(1, RIVER + 1))]
        return actions

    def _written_blinds(self) -> list[int]:
        """A negative one is a bet that is posted in advance, and does not change who acts first."""
        hand, (small, big, _) = self._hand, self._hand.stakes
        if len(hand.players) == 2:
            return [-small if small == big else small, big]
        blinds = [small, big] + [0] * (len(hand.players) - 2)
        # The price is the whole big blind even if its payer is short, so the first to pay it posts it.
        paid = [min(big, self._moves[seat][0].total) if self._moves[seat] else 0 for seat in hand.players[2:]]
        if hand.opening_stack(hand.big_blind) < max(paid):
            blinds[2 + paid.index(max(paid))] = -max(paid)
        return blinds

    def _actions(self) -> Iterator[str]:
        shown = False
        for seat in self._seats:
            yield f"d dh {self._name(seat)} {self._hole(seat)}"
        for cycle in range(RIVER + 1):
            if cycle:
                yield self._turn_cards(cycle)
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
        in_order = self._with_chips(self._seats[first:] + self._seats[:first])
        waiting = [seat for seat in in_order if self._others_reach(seat) > self._bets[seat]]
        while waiting and len(self._live) > 1:
            seat, price = waiting.pop(0), max(self._bets.values())
            move = self._next_move(seat, cycle)
            if move and move.name in ("fold", "leave"):
                self._live.remove(seat)
                yield f"{self._name(seat)} f"
            elif move and move.total > price and self._others_reach(seat) > price:
                self._bet(seat, move.total)
                after = self._seats.index(seat)
                waiting = self._with_chips(self._seats[after + 1 :] + self._seats[:after])
                yield f"{self._name(seat)} cbr {move.total}"
            else:
                self._bet(seat, price)
                yield f"{self._name(seat)} cc"
        matched = max(self._bets[seat] for seat in self._hand.betting.in_hand)
        self._unwritable |= max(self._bets.values()) > matched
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
        hand = self._hand
        self._unwritable |= len(hand.betting.in_hand) == 1
        yield from map(self._show, hand.betting.in_hand)
        for seat in self._live:
            if seat not in hand.betting.in_hand:
                yield f"{self._name(seat)} sm"
        self._live = list(hand.betting.in_hand)

    def _show(self, seat: int) -> str:
        return f"{self._name(seat)} sm {self._hole(seat)}"

    def _hole(self, seat: int) -> str:
        return self._cards(self._hand.hole.get(seat, ()), self._variant.hole_cards)

    def _turn_cards(self, cycle: int) -> str:
        start, end = BOARD_SIZES[cycle - 1 : cycle + 1]
        return f"d db {self._cards(self._hand.board[start:end], end - start)}"

    def _others_reach(self, seat: int) -> int:
        """The highest total that anyone else could make in this cycle."""
        return max(self._bets[other] + self._stacks[other] for other in self._live if other != seat)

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

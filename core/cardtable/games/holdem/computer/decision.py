"""Weighs a hand's chance against the price, and picks a move."""

from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from cardtable.games.betting import percent
from cardtable.games.holdem.betting import CardRoomBetting
from cardtable.games.holdem.computer.equity import equity, imagined_shares
from cardtable.games.holdem.computer.reading import rival_ranges
from cardtable.games.holdem.state import State
from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.habits import Habits
from cardtable.plugin import Hint, Level, Money, Move, Sampler, phrase


@dataclass(frozen=True, slots=True)
class Temper:
    """An edge is how far a hand must be from an even share towards a sure win."""

    #: The most hole cards that it deals in its imagination, which bounds its time.
    effort: int
    #: What it takes every rival's habits to be, or None if it watches them.
    assumes: Habits | None
    edge_to_bet: float
    edge_to_raise: float
    #: The chance that it wants beyond the pot odds, before it calls with more betting to come.
    caution: float
    bluffs: float


_TEMPERS: dict[Level, Temper] = {
    "easy": Temper(240, Habits(calls=10, raises=30, folds=10), 0.3, 0.5, caution=0.0, bluffs=0.06),
    "strong": Temper(1200, None, 0.1, 0.3, caution=0.04, bluffs=0.4),
}
_SHORT_STACK_IN_BLINDS = 10


class Decision(NamedTuple):
    move: Move
    reason: Literal["value", "bluff", "call", "check", "fold"]
    chance: float
    needed: float


def computer_move(variant: Variant, own: State, seat: int, level: Level, sampler: Sampler) -> Move:
    if own.phase == "rebuys":
        return Move("rebuy")
    return _decide(variant, own, seat, _TEMPERS[level], sampler).move


def hint(variant: Variant, own: State, seat: int, sampler: Sampler) -> Hint:
    if own.phase == "rebuys":
        return Hint(Move("rebuy"), phrase("advice.rebuy"))
    move, reason, chance, needed = _decide(variant, own, seat, _TEMPERS["strong"], sampler, thorough=True)
    words = phrase(
        f"advice.{reason}",
        chance=percent(chance),
        needed=percent(needed),
        cost=Money(own.betting.call_cost(seat)),
        typed=str(move.amount),
    )
    return Hint(move, words)


def _decide(
    variant: Variant, own: State, seat: int, temper: Temper, sampler: Sampler, *, thorough: bool = False
) -> Decision:
    """Unless it is `thorough`, the chance is only as exact as the choice needs."""
    betting = own.betting
    habits = {
        rival: temper.assumes or own.players[rival].habits for rival in betting.in_hand if rival != seat
    }
    ranges = rival_ranges(own, habits)
    cost, needed = betting.call_cost(seat), _chance_needed(betting, seat, temper)
    raised = any(action.name == "raise" and action.cycle == betting.cycle for action in betting.actions)
    short = betting.most(seat) <= _SHORT_STACK_IN_BLINDS * betting.least_bet and not betting.cycle
    edge = (temper.edge_to_raise if raised else temper.edge_to_bet) - 0.1 * short
    even = 1 / (len(ranges) + 1)
    to_raise = max(needed, even + (1 - even) * edge)
    answerable = any(betting.can_bet(rival) and betting.most(rival) > betting.price for rival in habits)
    may_raise = answerable and betting.cap(seat) > betting.price

    shares = imagined_shares(variant, own.hand.hole[seat], own.hand.turned, ranges, sampler)
    bars = [] if thorough else [needed] * bool(cost) + [to_raise] * may_raise
    chance = equity(shares, temper.effort // variant.hole_cards // (len(ranges) + 1), bars)
    if may_raise:
        move = Move("raise", _size(betting, seat))
        if chance >= to_raise:
            return Decision(move, "value", chance, needed)
        all_fold = fmean(known.folding for known in habits.values()) ** len(habits)
        cheap = move.amount != betting.most(seat) and not any(rival in betting.all_in for rival in habits)
        if cheap and not raised and all_fold > 0.2 and sampler.random() < 2 * all_fold * temper.bluffs:
            return Decision(move, "bluff", chance, needed)
    if not cost:
        return Decision(Move("check"), "check", chance, needed)
    name: Literal["call", "fold"] = "call" if chance >= needed else "fold"
    return Decision(Move(name), name, chance, needed)


def _chance_needed(betting: CardRoomBetting, seat: int, temper: Temper) -> float:
    """The pot odds, and more where later bets or the rest of a stack are at risk."""
    cost = betting.call_cost(seat)
    if not cost:
        return 0
    reach = betting.stakes[seat] + cost
    pot = betting.dead + cost + sum(min(stake, reach) for stake in betting.stakes)
    odds = cost / pot
    if cost < betting.stacks[seat] and betting.cycle < 3:
        return odds + temper.caution
    # Waiting for a better hand is cheap while the blinds are small.
    return odds + min(0.1, cost / betting.least_bet / 400)


def _size(betting: CardRoomBetting, seat: int) -> int:
    """About two thirds of the pot, or everything if that would leave little behind."""
    total = betting.price + 2 * (betting.pot_raise(seat) - betting.price) // 3
    unit = max(1, betting.least_bet // 10)
    total = max(total - total % unit, betting.least_raise(seat))
    return betting.cap(seat) if 3 * total > betting.most(seat) else min(total, betting.cap(seat))

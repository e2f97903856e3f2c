"""Checks a betting move, makes it and tells the table. These functions change the `Betting` given."""

from cardtable.games.betting.cycle import Advance, Betting
from cardtable.games.betting.offers import safe_bet, what_works
from cardtable.plugin import Event, Money, Move, Refusal, Seat, private, public

_ADVANCES: dict[str, Advance] = {
    "fold": "fold",
    "check/fold": "check/fold",
    "call": "call",
    "call any": "call any",
}


def play_bet(betting: Betting, seat: int, move: Move) -> list[Event]:
    """Makes a `check`, `call`, `raise`, `fold` or `next`, then any advance moves that come due.

    A `next` from a waiting player changes nothing public, and its one event is private. Raises `Refusal`.
    """
    if move.name == "next":
        require_bettor(betting, seat)
        if move.detail == "cancel":
            betting.advances.pop(seat, None)
            return [private(seat, "bet.next.cancelled")]
        advance = _advance(betting, seat, move)
        if betting.turn != seat:
            betting.advances[seat] = advance
            return [
                private(
                    seat, f"bet.next.set_{_kind(betting, seat, advance)}", cost=Money(betting.call_cost(seat))
                )
            ]
        # The turn came while they were typing.
        betting.advances[seat] = advance
        return _with_advances(betting, [])
    require_turn(betting, seat)
    return _with_advances(betting, _make(betting, seat, move))


def fold_out_of_turn(betting: Betting, *seats: int) -> list[Event]:
    """Folds players at once, without a word. The events are those of advance moves that come due."""
    betting.fold(*seats)
    return _with_advances(betting, [])


def require_turn(betting: Betting, seat: int) -> None:
    if betting.turn != seat:
        require_bettor(betting, seat)
        raise Refusal("bet.refuse.not_your_turn", who=Seat(betting.waiting[0]))


def require_bettor(betting: Betting, seat: int) -> None:
    if seat not in betting.in_hand:
        raise Refusal("bet.refuse.not_in_hand")
    if seat in betting.all_in:
        raise Refusal("bet.refuse.all_in")
    if not betting.waiting:
        raise Refusal("bet.refuse.no_cycle")


def require_price(betting: Betting, seat: int, dollars: int) -> None:
    """A call may be named by what it costs or by the total that it makes: both mean the same money."""
    cost = betting.call_cost(seat)
    if dollars in (cost, betting.bets[seat] + cost, betting.owed(seat), betting.price):
        return
    if not cost:
        raise Refusal("bet.refuse.nothing_to_call", given=Money(dollars))
    key = "bet.refuse.wrong_price_part_paid" if betting.bets[seat] else "bet.refuse.wrong_price"
    raise Refusal(key, given=Money(dollars), price=Money(betting.price), cost=Money(cost))


def _make(betting: Betting, seat: int, move: Move) -> list[Event]:
    who = Seat(seat)
    if move.name == "fold":
        betting.fold(seat)
        return [public("bet.fold", who=who)]
    if move.name == "raise" and move.amount is not None:
        return _raise(betting, seat, move.amount)
    if move.name not in ("check", "call"):
        raise Refusal("bet.refuse.not_now", moves=what_works(betting, seat))
    cost = betting.call_cost(seat)
    if not cost:
        betting.check(seat)
        return [public("bet.check", who=who)]
    if move.name == "call":
        betting.call(seat)
        return [public("bet.call" if betting.stacks[seat] else "bet.call_all_in", who=who, cost=Money(cost))]
    if not betting.can_check(seat):
        raise Refusal("bet.refuse.check", cost=Money(cost), moves=what_works(betting, seat))
    waived = Money(betting.owed(seat))
    betting.check(seat)
    return [public("bet.free_check", who=who, waived=waived)]


def _raise(betting: Betting, seat: int, total: int) -> list[Event]:
    most, cap, least = betting.most(seat), betting.cap(seat), betting.least_raise(seat)
    if cap <= betting.price:
        key = "bet.refuse.cannot_raise" if most <= betting.price else "bet.refuse.not_reopened"
        raise Refusal(key, cost=Money(betting.call_cost(seat)))
    if total > cap:
        key = "bet.refuse.above_stack" if cap == most else "bet.refuse.above_pot"
        raise Refusal(key, given=Money(total), most=Money(cap), typed=str(cap))
    word = "raise" if betting.price else "bet"
    if total < least:
        key = "bet.refuse.only_all_in" if least == most else f"bet.refuse.small_{word}"
        raise Refusal(key, given=Money(total), least=Money(least), typed=str(least))
    dropped = [
        private(other, "bet.next.dropped")
        for other, advance in betting.advances.items()
        if other != seat and advance != "call any"
    ]
    betting.raise_to(seat, total)
    return [
        public("bet.all_in" if total == most else f"bet.{word}", who=Seat(seat), total=Money(total)),
        *dropped,
    ]


def _advance(betting: Betting, seat: int, move: Move) -> Advance:
    if move.detail not in _ADVANCES:
        raise Refusal("bet.refuse.next")
    if move.detail == "call any":
        return "call any"
    # Whoever has had their turn gets another only after a raise, which would drop the move.
    if seat not in betting.waiting:
        raise Refusal("bet.refuse.next_after_turn")
    if move.detail != "call":
        return _ADVANCES[move.detail]
    cost = betting.call_cost(seat)
    if move.amount == 0 and cost:
        raise Refusal("bet.refuse.next_check", cost=Money(cost), typed=str(cost))
    if move.amount is not None:
        require_price(betting, seat, move.amount)
    elif cost:
        raise Refusal("bet.refuse.next_call", typed=str(cost))
    return "call" if cost else "check/fold"


def _kind(betting: Betting, seat: int, advance: Advance) -> str:
    return "call_any" if advance == "call any" else _due(betting, seat, advance).name


def _due(betting: Betting, seat: int, advance: Advance) -> Move:
    if advance == "call any":
        return Move("check" if betting.can_check(seat) else "call")
    return safe_bet(betting, seat) if advance == "check/fold" else Move(advance)


def _with_advances(betting: Betting, events: list[Event]) -> list[Event]:
    while betting.advances and (seat := betting.waiting[0]) in betting.advances:
        events += _make(betting, seat, _due(betting, seat, betting.advances[seat]))
    return events

"""What the player whose turn it is may do, as buttons and as words to type."""

from cardtable.games.betting.cycle import Advance, Betting
from cardtable.plugin import AmountRange, Money, Move, Offer, Phrase, phrase

_FOLD = Offer("fold", phrase("bet.button.fold"), phrase("bet.hint.fold"), tone="danger")
_CHECK = Offer("check", phrase("bet.button.check"), phrase("bet.hint.check"))
_FREE_CHECK = Offer("check", phrase("bet.button.free_check"), phrase("bet.hint.free_check"))
_CALL_HINT = phrase("bet.hint.call")
_ALL_IN_HINT = phrase("bet.hint.allin")


def bet_offers(betting: Betting, seat: int) -> list[Offer]:
    """Check or call, fold, then the minimum, half the pot, the pot and all in. Empty out of turn."""
    if betting.turn != seat:
        return []
    offers = []
    most = betting.most(seat)
    cost = betting.call_cost(seat)
    if betting.can_check(seat):
        offers.append(_FREE_CHECK if cost else _CHECK)
    if cost:
        all_in = most <= betting.price
        label = phrase("bet.button.call_all_in" if all_in else "bet.button.call", cost=Money(cost))
        offers.append(Offer("call", label, _CALL_HINT, confirm=all_in, tone="primary" if all_in else "plain"))
    offers.append(_FOLD)
    cap = betting.cap(seat)
    if cap > betting.price:
        offers += _raises(betting, seat, cap)
        if cap == most:
            label = phrase("bet.button.allin", total=Money(most))
            offers.append(Offer("allin", label, _ALL_IN_HINT, confirm=True, tone="primary"))
    return offers


def _raises(betting: Betting, seat: int, cap: int) -> list[Offer]:
    least, most = betting.least_raise(seat), betting.most(seat)
    if least == most:
        return []
    word = "raise" if betting.price else "bet"
    hint = phrase(f"bet.hint.{word}" + "_limited" * (cap < most), least=str(least), most=str(cap))
    amounts = AmountRange(word, f"bet.button.{word}", least, cap)
    offers = [Offer(f"{word} {least}", phrase(amounts.label, total=Money(least)), hint, amounts=amounts)]
    for size, total in (("half", betting.pot_raise(seat, 2)), ("pot", betting.pot_raise(seat))):
        if least < total < most:
            offers.append(Offer(f"{word} {total}", phrase(f"bet.button.{size}", total=Money(total))))
    return offers


def advance_offers(betting: Betting, seat: int) -> list[Offer]:
    """The moves that a waiting player may set in advance. `betting` is as that player sees it."""
    if betting.turn in (None, seat) or not betting.can_bet(seat):
        return []
    cost = betting.call_cost(seat)
    choices: list[tuple[Advance, str, Phrase]] = []
    if seat in betting.waiting:
        label = phrase("bet.button.check" if betting.can_check(seat) else "bet.button.fold")
        choices.append(("check/fold", "check/fold", label))
        if cost:
            choices.append(("call", f"call {cost}", phrase("bet.button.call", cost=Money(cost))))
    choices.append(("call any", "call any", phrase("bet.button.call_any")))
    chosen = betting.advances.get(seat)
    if chosen == "fold" and not betting.can_check(seat):
        chosen = "check/fold"
    return [
        Offer("next cancel", label, chosen=True) if advance == chosen else Offer(f"next {words}", label)
        for advance, words, label in choices
    ]


def what_works(betting: Betting, seat: int) -> list[Phrase]:
    """The words to type, for a refusal to end with."""
    return [offer.hint for offer in bet_offers(betting, seat) if offer.hint]


def describe_price(betting: Betting, seat: int) -> Phrase:
    """A few words for a prompt, such as "$20 to call"."""
    cost = betting.call_cost(seat)
    if not cost:
        return phrase("bet.price.nothing")
    if seat in betting.free_checks:
        return phrase("bet.price.free", cost=Money(cost))
    return phrase("bet.price.all_in" if cost == betting.stacks[seat] else "bet.price.call", cost=Money(cost))


def safe_bet(betting: Betting, seat: int) -> Move:
    """The move that the clock makes: check if that is allowed, else fold."""
    return Move("check" if betting.can_check(seat) else "fold")


def percent(share: float) -> int:
    """A chance as it is shown. Only what is certain is called 0 or 100."""
    return min(99, max(1, round(100 * share))) if 0 < share < 1 else round(100 * share)

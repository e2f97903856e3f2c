"""What the player whose turn it is may do, as buttons and as words to type."""

from cardtable.games.betting.cycle import Betting
from cardtable.plugin import Money, Move, Offer, Phrase, phrase

_FOLD = Offer("fold", phrase("bet.button.fold"), phrase("bet.hint.fold"))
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
        offers.append(Offer("call", label, _CALL_HINT, confirm=all_in))
    offers.append(_FOLD)
    if most > betting.price:
        offers += _raises(betting, seat, most)
        offers.append(
            Offer("allin", phrase("bet.button.allin", total=Money(most)), _ALL_IN_HINT, confirm=True)
        )
    return offers


def _raises(betting: Betting, seat: int, most: int) -> list[Offer]:
    least = betting.least_raise(seat)
    if least == most:
        return []
    word = "raise" if betting.price else "bet"
    hint = phrase(f"bet.hint.{word}", least=str(least))
    offers = [Offer(f"{word} {least}", phrase(f"bet.button.{word}", total=Money(least)), hint)]
    for size, total in (("half", betting.pot_raise(seat, 2)), ("pot", betting.pot_raise(seat))):
        if least < total < most:
            offers.append(Offer(f"{word} {total}", phrase(f"bet.button.{size}", total=Money(total))))
    return offers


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
    """T2: check if that is allowed, else fold."""
    return Move("check" if betting.can_check(seat) else "fold")

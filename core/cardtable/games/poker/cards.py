"""A card is a number: 13 times its suit plus its rank, from 0 for a two to 12 for an ace. Jokers follow."""

from collections.abc import Iterable

from cardtable.plugin import Card

ACE = 12
JOKERS = (52, 53)
RANKS = "23456789TJQKA"

_PLAIN_DECK = tuple(range(52))
_FACES = [Card(rank.replace("T", "10") + suit) for suit in "♠♥♦♣" for rank in RANKS] + [Card("🃏")] * 2
_CODES = {RANKS[card % 13] + "shdc"[card // 13]: card for card in _PLAIN_DECK}
# Phones add a variation selector to a suit.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f ")


def deck(jokers: bool) -> tuple[int, ...]:
    return _PLAIN_DECK + JOKERS if jokers else _PLAIN_DECK


def faces(cards: Iterable[int]) -> list[Card]:
    return [_FACES[card] for card in cards]


def codes_of(cards: Iterable[int]) -> list[str]:
    """Such as "As" and "Td", for cards that are not jokers."""
    return [RANKS[card % 13] + "shdc"[card // 13] for card in cards]


def read_cards(codes: Iterable[str]) -> list[int]:
    """Cards of one deck from codes such as "As", "Td", "10h", "5♦" and "Jk". Raises `ValueError`."""
    unseen = _CODES.copy()
    jokers = list(JOKERS)
    cards = []
    for written in codes:
        code = written if written in _CODES else _usual_code(written)
        if code in unseen:
            cards.append(unseen.pop(code))
        elif code == "Jk" and jokers:
            cards.append(jokers.pop(0))
        elif code == "Jk" or code in _CODES:
            raise ValueError(f"{code} is dealt more often than the deck holds it")
        else:
            raise ValueError(f"{written[:10]!r} is not a card such as As, Td or Jk")
    return cards


def _usual_code(written: str) -> str:
    code = written[:10].translate(_SUIT_LETTERS).replace("10", "T").capitalize()
    return "Jk" if code in ("🃏", "Joker") else code

"""The option `blinds`, and who pays them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.plugin import Money, Option, Options, Quote, Refusal, read_amount

MOST_MONEY = 1_000_000


@dataclass(frozen=True)
class Blinds(Option):
    """Both blinds as "25/50", or the small one alone."""

    def read(self, text: str) -> str:
        first, slash, second = text.partition("/")
        small = _whole(first)
        big = _whole(second) if slash else 2 * small
        if not 1 <= small <= big <= MOST_MONEY:
            raise Refusal("option.blinds", given=Quote(text), most=MOST_MONEY)
        return f"{small}/{big}"


def first_blinds(options: Options) -> tuple[int, int]:
    small, big = str(options["blinds"]).split("/")
    return int(small), int(big)


def check_blinds(options: Options) -> None:
    big, stack = first_blinds(options)[1], int(options["stack"])
    if big > stack:
        raise Refusal("option.blinds_above_stack", big=Money(big), stack=Money(stack))


def _whole(text: str) -> int:
    """The dollars that are all of `text`, or else 0."""
    try:
        dollars, rest = read_amount(text)
    except Refusal:
        return 0
    return dollars if dollars and not rest else 0


def next_big_blind(seats: Sequence[int], last: int) -> int:
    """The first of `seats` after the one that paid it last (K6, H1)."""
    return next((seat for seat in seats if seat > last), seats[0])


def from_small_blind(seats: Sequence[int], big_blind: int) -> list[int]:
    start = seats.index(big_blind) - 1
    return [*seats[start:], *seats[:start]]

"""The options of a tournament (K1, K3)."""

from dataclasses import dataclass

from cardtable.plugin import Money, Option, Options, Quote, Refusal, Switch, Whole, read_amount

_MOST_MONEY = 1_000_000


@dataclass(frozen=True)
class Blinds(Option):
    """Both blinds as "25/50", or the small one alone."""

    def read(self, text: str) -> str:
        first, slash, second = text.partition("/")
        small = _whole(first)
        big = _whole(second) if slash else 2 * small
        if not 1 <= small <= big <= _MOST_MONEY:
            raise Refusal("option.blinds", given=Quote(text), most=_MOST_MONEY)
        return f"{small}/{big}"


OPTIONS = (
    Whole("seats", 5, 2, 9),
    Whole("stack", 5000, 10, _MOST_MONEY),
    Blinds("blinds", "25/50"),
    Whole("double_every", 5, 1, 100),
    Switch("jokers", False),
    Switch("legendaries", False),
)


def first_blinds(options: Options) -> tuple[int, int]:
    small, big = str(options["blinds"]).split("/")
    return int(small), int(big)


def check_options(options: Options) -> None:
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

"""B1: the players, their money and the options."""

from dataclasses import dataclass

from cardtable.plugin import Choice, Money, Options, Refusal, Seats, Switch, Whole

SEATS = Seats(least=2, most=8)
OPTIONS = (
    Whole("stack", 50, least=2, most=1_000_000),
    Whole("ante", 2, least=1, most=1_000_000),
    Whole("double_every", 0, least=0, most=1000),
    Switch("rotate", False),
    Choice("banter", "round", ("round", "open", "off")),
    Choice("dealer", "stoic", ("stoic", "teasing")),
    Choice("theme", "eating", ("eating", "plain")),
)
QUICK: Options = {"double_every": 3, "banter": "open"}
SOLO: Options = {"banter": "off"}

# By then the ante is beyond any stack, and a longer number would only be harder to read.
_MOST_DOUBLINGS = 30


@dataclass(frozen=True, slots=True)
class House:
    """The options that bear on play. The others only choose the words."""

    first_ante: int = 2
    double_every: int = 0
    rotate: bool = False
    banter: str = "round"

    @classmethod
    def of(cls, options: Options) -> "House":
        return cls(
            int(options["ante"]),
            int(options["double_every"]),
            bool(options["rotate"]),
            str(options["banter"]),
        )

    def ante(self, rounds_played: int) -> int:
        doublings = rounds_played // self.double_every if self.double_every else 0
        return self.first_ante << min(doublings, _MOST_DOUBLINGS)


def check_options(options: Options) -> None:
    ante, stack = int(options["ante"]), int(options["stack"])
    if ante > stack:
        raise Refusal("blackjack.refuse.ante_above_stack", ante=Money(ante), stack=Money(stack))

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
    Whole("late", 0, least=0, most=1000),
)
QUICK: Options = {"double_every": 3, "banter": "open", "rotate": True, "late": 5}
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
    #: For how many rounds a newcomer may join, and the stack that they get.
    late: int = 0
    late_stack: int = 0

    @classmethod
    def of(cls, options: Options) -> "House":
        # The options of a game from before late entry lack it.
        late = int(options.get("late", 0))
        return cls(
            first_ante=int(options["ante"]),
            double_every=int(options["double_every"]),
            rotate=bool(options["rotate"]),
            banter=str(options["banter"]),
            late=late,
            late_stack=int(options["stack"]) if late else 0,
        )

    def ante(self, rounds_played: int) -> int:
        doublings = rounds_played // self.double_every if self.double_every else 0
        return self.first_ante << min(doublings, _MOST_DOUBLINGS)


def check_options(options: Options) -> None:
    ante, stack = int(options["ante"]), int(options["stack"])
    if ante > stack:
        raise Refusal("blackjack.refuse.ante_above_stack", ante=Money(ante), stack=Money(stack))

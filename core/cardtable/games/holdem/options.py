"""The options of a tournament (H8) and of a cash game (H10)."""

from dataclasses import dataclass
from math import hypot, log

from cardtable.games.betting import describe_length
from cardtable.games.holdem.stakes import Stakes
from cardtable.games.poker.blinds import MOST_MONEY, Blinds, check_blinds, first_blinds
from cardtable.plugin import Choice, Money, Options, Phrase, Refusal, Whole, phrase

MOST_SEATS = 9

OPTIONS = (
    Choice("mode", "tournament", ("tournament", "cash")),
    Whole("seats", MOST_SEATS, 2, MOST_SEATS),
    Whole("stack", 5000, 10, MOST_MONEY),
    Blinds("blinds", "25/50"),
    Whole("ante", 0, 0, MOST_MONEY),
    Whole("level", 10, 1, 100),
    Whole("late", 20, 0, 1000),
    Whole("rebuys", 1, 0, 100),
)
CASH_DEFAULTS: Options = {"stack": 200, "blinds": "1/2"}

# Fitted to `cardtable simulate` with easy players. docs/computer-players.md has the runs.
_USUAL_PLAYERS, _LAST_BIG_BLINDS, _HANDS_AT_FIXED_BLINDS, _MOVES_A_HAND = 6, 12, 200, 8
#: Not measured: a guess at people who are paying attention.
_SECONDS_A_MOVE = 6


@dataclass(frozen=True, slots=True)
class Structure:
    """The options that the rules go by."""

    cash: bool
    seats: int
    stack: int
    level: int
    late: int
    rebuys: int
    slow: bool

    @classmethod
    def of(cls, options: Options) -> "Structure":
        numbers = {name: int(options[name]) for name in ("seats", "stack", "level", "late", "rebuys")}
        return cls(cash=is_cash(options), slow=options.get("pace") == "slow", **numbers)

    @property
    def least_buy_in(self) -> int:
        return -(-self.stack // 5)

    @property
    def most_buy_in(self) -> int:
        return 2 * self.stack


def is_cash(options: Options) -> bool:
    return options.get("mode") == "cash"


def first_stakes(options: Options) -> Stakes:
    return Stakes(*first_blinds(options), int(options["ante"]))


def check_options(options: Options) -> None:
    check_blinds(options)
    stakes, structure = first_stakes(options), Structure.of(options)
    most = structure.least_buy_in if structure.cash else structure.stack
    if stakes.big + stakes.ante > most:
        key = "option.stakes_above_buy_in" if structure.cash else "option.stakes_above_stack"
        raise Refusal(key, cost=Money(stakes.big + stakes.ante), most=Money(most))


def usual_length(options: Options) -> Phrase:
    if is_cash(options):
        return phrase("length.cash")
    structure = Structure.of(options)
    big_blinds = min(structure.seats, _USUAL_PLAYERS) * structure.stack / first_stakes(options).big
    by_blinds = structure.level * max(0, log(big_blinds / _LAST_BIG_BLINDS, 1.6)) + 3
    # Whichever limit is much the nearer one decides.
    hands = 1 / hypot(1 / by_blinds, 1 / _HANDS_AT_FIXED_BLINDS)
    return describe_length(hands, None if structure.slow else _MOVES_A_HAND * _SECONDS_A_MOVE)

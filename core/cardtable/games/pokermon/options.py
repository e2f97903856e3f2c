"""The options of a tournament (K1, K3, K31, T10)."""

from cardtable.games.poker.blinds import MOST_MONEY, Blinds
from cardtable.plugin import Choice, Options, Switch, Whole

MOST_SEATS = 9

OPTIONS = (
    Whole("seats", 5, 2, MOST_SEATS),
    Whole("stack", 5000, 10, MOST_MONEY),
    Blinds("blinds", "25/50"),
    Whole("double_every", 5, 1, 100),
    Switch("jokers", False),
    Switch("legendaries", False),
    Choice("roster", "open", ("open", "earned")),
    Whole("late", 0, 0, 100),
)


def is_earned(options: Options) -> bool:
    """Whether only raised Pokémon may enter. The options of an older game have no `roster`."""
    return options.get("roster") == "earned"

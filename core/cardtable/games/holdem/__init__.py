"""No-limit Texas hold'em, as a tournament or a cash game. docs/poker.md gives the rules."""

from cardtable.games.holdem.game import Holdem
from cardtable.games.holdem.variant import Variant

__all__ = ["Holdem", "Variant"]

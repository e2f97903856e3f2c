"""Pot-limit Omaha: hold'em with four cards, of which a hand uses exactly two."""

from cardtable.games.holdem import Holdem, Variant
from cardtable.games.poker.omaha import omaha_scores


class Omaha(Holdem):
    name = "omaha"
    aliases = ("plo", "pot limit omaha")
    wording = (*Holdem.wording, "cardtable.games.omaha")
    variant = Variant(hole_cards=4, scores=omaha_scores, pot_limit=True, phh_code="PO")

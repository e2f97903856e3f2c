"""How long a tournament usually takes, for the lobby."""

from math import log2

from cardtable.games.pokermon.options import first_blinds
from cardtable.plugin import Options, Phrase, phrase


def usual_length(options: Options) -> Phrase:
    seats, every = int(options["seats"]), int(options["double_every"])
    big_blinds = seats * int(options["stack"]) / first_blinds(options)[1]
    hands = max(1, round(every * log2(big_blinds) * 0.7))
    return phrase("length.live", count=hands, minutes=hands * 2)

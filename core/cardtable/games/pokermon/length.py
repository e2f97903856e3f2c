"""How long a tournament usually takes, for the lobby.

The numbers are fitted to `cardtable simulate` with easy players. docs/computer-players.md has the runs.
"""

from math import hypot, log2

from cardtable.games.betting import describe_length
from cardtable.games.poker.blinds import first_blinds
from cardtable.plugin import Options, Phrase

#: Once all the money at the table comes to this many big blinds, the end is a few hands away.
_LAST_BIG_BLINDS, _LAST_HANDS = 10, 4.5
#: All-ins and knock-outs end a tournament in about this many hands, however slowly the blinds rise.
_HANDS_AT_FIXED_BLINDS = 200
_MOVES_A_HAND, _MORE_FOR_EACH_SEAT = 4, 1.3
#: Not measured: a guess at people who are paying attention, with some moves being battle orders.
_SECONDS_A_MOVE = 7


def usual_length(options: Options) -> Phrase:
    seconds = (_MOVES_A_HAND + _MORE_FOR_EACH_SEAT * int(options["seats"])) * _SECONDS_A_MOVE
    return describe_length(_usual_hands(options), seconds if options.get("pace") == "live" else None)


def _usual_hands(options: Options) -> float:
    big_blinds = int(options["seats"]) * int(options["stack"]) / first_blinds(options)[1]
    doublings = max(0, log2(big_blinds / _LAST_BIG_BLINDS))
    by_blinds = doublings * int(options["double_every"]) + _LAST_HANDS
    # Whichever limit is much the nearer one decides.
    return 1 / hypot(1 / by_blinds, 1 / _HANDS_AT_FIXED_BLINDS)

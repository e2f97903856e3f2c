"""How long a game usually takes, for the lobby.

The numbers are fitted to `cardtable simulate` with five easy players. docs/computer-players.md has the runs.
"""

from math import log2

from cardtable.games.betting import describe_length
from cardtable.plugin import Options, Phrase

_ROUNDS_AT_A_FIXED_ANTE = 600
_ANTES_IN_THAT_STACK = 25
_MOVES_A_ROUND_DOUBLING, _MOVES_A_ROUND_FIXED = 14, 9
#: Not measured: a guess at people who are paying attention.
_SECONDS_A_MOVE = 5


def usual_length(options: Options) -> Phrase:
    antes = int(options["stack"]) / int(options["ante"])
    rounds, moves = _ROUNDS_AT_A_FIXED_ANTE * min(1, antes / _ANTES_IN_THAT_STACK), _MOVES_A_ROUND_FIXED
    # A doubling ante ends the game soon after it has caught up with the stacks.
    every = int(options["double_every"])
    if every and (doubling := every * log2(antes) + 2) < rounds:
        rounds, moves = doubling, _MOVES_A_ROUND_DOUBLING
    seconds = None if options.get("pace") == "slow" else moves * _SECONDS_A_MOVE
    return describe_length(rounds, seconds, "blackjack.length")

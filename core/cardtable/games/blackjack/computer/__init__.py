"""Computer players. They are given only their own view."""

from cardtable.games.blackjack.computer import easy
from cardtable.games.blackjack.state import State
from cardtable.plugin import Level, Move, Stream


def choose(own: State, seat: int, level: Level, chance: Stream) -> Move:
    if not own.in_round:
        return Move("eat" if own.phase == "eating" else "pass")
    return easy.hit_or_stand(own, seat) if own.phase == "hits" else easy.bet(own, seat, chance)

"""Computer players. They are given only their own view."""

from cardtable.games.blackjack.computer import easy, strong
from cardtable.games.blackjack.state import State
from cardtable.plugin import Level, Move, Stream


def choose(own: State, seat: int, level: Level, chance: Stream) -> Move:
    if not own.in_round:
        return Move("eat" if own.phase == "eating" else "pass")
    player = strong if level == "strong" else easy
    move: Move = player.hit_or_stand(own, seat) if own.phase == "hits" else player.bet(own, seat, chance)
    return move

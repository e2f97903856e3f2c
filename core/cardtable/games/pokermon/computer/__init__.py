"""Computer players. They are given only their own view."""

from cardtable.games.pokermon.battles import choose_orders
from cardtable.games.pokermon.computer import easy, strong
from cardtable.games.pokermon.tournament import Tournament
from cardtable.plugin import Level, Move, Stream


def computer_move(own: Tournament, seat: int, level: Level, chance: Stream) -> Move:
    if own.battle:
        choose = choose_orders if level == "strong" else easy.choose_orders
        return Move("orders", detail=choose(own.battle, chance))
    if own.invited:
        accepts = strong.accepts if level == "strong" else easy.accepts
        return Move("accept" if accepts(own, seat, chance.sampler()) else "refuse")
    take_turn = strong.take_turn if level == "strong" else easy.take_turn
    return take_turn(own, seat, chance.sampler())

"""Computer players. They are given only their own view."""

from functools import partial

from cardtable.games.pokermon.battles import choose_orders
from cardtable.games.pokermon.computer import easy, strong
from cardtable.games.pokermon.faults import unless_broken
from cardtable.games.pokermon.tournament import Tournament
from cardtable.plugin import Hint, Level, Move, Stream, phrase


def computer_move(own: Tournament, seat: int, level: Level, chance: Stream) -> Move:
    if own.battle:
        choose = choose_orders if level == "strong" else easy.choose_orders
        orders = unless_broken(partial(choose, own.battle, chance), None)
        return Move("void") if orders is None else Move("orders", detail=orders)
    if own.invited:
        accepts = strong.accepts if level == "strong" else easy.accepts
        return Move("accept" if accepts(own, seat, chance.sampler()) else "refuse")
    take_turn = strong.take_turn if level == "strong" else easy.take_turn
    return take_turn(own, seat, chance.sampler())


def hint(own: Tournament, seat: int, chance: Stream) -> Hint:
    """The strong player's move, with its reason."""
    if own.battle:
        orders = choose_orders(own.battle, chance)
        key = "advice.answer" if own.battle.seen else "advice.orders"
        return Hint(Move("orders", detail=orders), phrase(key, orders=orders))
    return (strong.answer if own.invited else strong.decide)(own, seat, chance.sampler())

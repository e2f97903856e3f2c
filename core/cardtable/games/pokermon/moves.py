"""Checks that a move fits what the tournament is waiting for, and makes it."""

from cardtable.games.betting import BETTING_MOVES, play_bet
from cardtable.games.pokermon import battles
from cardtable.games.pokermon.hands import carry_on
from cardtable.games.pokermon.progress import Progress
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.games.pokermon.trainers.careers import fighter_of
from cardtable.plugin import Chance, Entry, Move, Refusal, Seat, Step


def play(state: Tournament, seat: int, move: Move, chance: Chance) -> Step[Tournament]:
    require_moment(state, seat, move.name)
    progress = Progress(state)
    if state.battle and move.name in ("orders", "auto"):
        battles.give_orders(progress, state.battle, None if move.name == "auto" else move.detail, chance)
    elif move.name == "void":
        battles.call_off(progress)
    elif move.name == "challenge":
        battles.challenge(progress, seat, -1 if move.target is None else move.target)
    elif move.name == "accept":
        battles.accept(progress, seat)
    elif move.name == "refuse":
        battles.refuse(progress, seat)
    else:
        progress.say_bets(play_bet(progress.state.hand.betting, seat, move))
    carry_on(progress, chance)
    return progress.step()


def require_moment(state: Tournament, seat: int, name: str) -> None:
    """Refuses a move that belongs to another phase. Whose turn it is to bet, the betting checks."""
    if state.players[seat].standing:
        raise Refusal("refuse.out" if state.playing else "refuse.over")
    challenge = state.hand.open_challenge
    if challenge is None:
        if name not in BETTING_MOVES and name != "challenge":
            raise Refusal("refuse.no_challenge" if name in ("accept", "refuse") else "refuse.no_battle")
    elif name == "next" and seat not in (challenge.challenger, challenge.target):
        return
    elif state.battle:
        _require_orders(state.battle, seat, name)
    elif seat != challenge.target:
        raise Refusal("refuse.waiting_for_answer", who=Seat(challenge.target))
    elif name not in ("accept", "refuse"):
        raise Refusal("refuse.answer_first")


def change_pokemon(state: Tournament, seat: int, entry: Entry) -> Step[Tournament]:
    player = state.players[seat]
    if player.standing or player.settled_in or player.leaving:
        raise Refusal("refuse.too_late_to_change", pokemon=player.pokemon.name)
    progress = Progress(state)
    progress.change(seat, pokemon=fighter_of(entry, state.edition))
    return progress.step()


def _require_orders(battle: Battle, seat: int, name: str) -> None:
    if name == "refuse" and seat == battle.seats[1]:
        raise Refusal("challenge.refuse.binding")
    if seat != battle.turn:
        raise Refusal("refuse.waiting_for_orders", who=Seat(battle.turn))
    if name not in ("orders", "auto", "void"):
        raise Refusal("refuse.orders_first")

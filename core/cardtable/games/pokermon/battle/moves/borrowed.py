"""Moves that use another move."""

from collections.abc import Callable, Iterable

from cardtable.games.pokermon.battle.engine.field import ELECTRIC_TERRAIN, MISTY_TERRAIN, PSYCHIC_TERRAIN
from cardtable.games.pokermon.battle.engine.move import Move, every_move, move_by_id, script, usable_moves
from cardtable.games.pokermon.battle.engine.rule import Rule, Trait
from cardtable.games.pokermon.battle.engine.turn import perform
from cardtable.games.pokermon.battle.engine.use import Use

_NATURE = {
    ELECTRIC_TERRAIN.name: "thunderbolt",
    PSYCHIC_TERRAIN.name: "psychic",
    MISTY_TERRAIN.name: "moonblast",
}


def _borrows(choices: Callable[[Use], Iterable[Move]], *traits: Trait) -> Rule:
    def lendable(use: Use) -> list[Move]:
        unfit = {"borrows", "protective"}
        return [move for move in choices(use) if move.usable and unfit.isdisjoint(move.rule.traits)]

    def borrow(use: Use) -> None:
        moves = lendable(use)
        perform(Use(use.user, use.arena.pick("choice", moves) if len(moves) > 1 else moves[0], echo=True))

    return Rule(
        traits=("borrows", *traits), works=lambda use: not use.echo and bool(lendable(use)), hit=borrow
    )


def _foes_last(use: Use) -> list[Move]:
    return [use.target.last.move] if use.target.last else []


def _latest(use: Use) -> list[Move]:
    used = [earlier for side in use.arena.sides for earlier in side.history if earlier.outcome != "lost"]
    return [max(used, key=lambda earlier: earlier.sequence).move] if used else []


def _in_its_sleep(use: Use) -> list[Move]:
    known = usable_moves(use.user.species) if use.user.status == "slp" else ()
    return [move for move in known if "charge" not in move.flags and move.id != "struggle"]


script("metronome", _borrows(lambda _: every_move()))
script("sleeptalk", _borrows(_in_its_sleep, "sleepwalks"))
script("mirrormove", _borrows(lambda use: [move for move in _foes_last(use) if move.aimed]))
script("copycat", _borrows(_latest))
script("naturepower", _borrows(lambda use: [move_by_id(_NATURE.get(use.arena.terrain, "triattack"))]))

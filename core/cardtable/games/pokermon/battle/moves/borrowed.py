"""Moves that use another move."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from cardtable.games.pokermon.battle.engine.field import (
    ELECTRIC_TERRAIN,
    GRASSY_TERRAIN,
    MISTY_TERRAIN,
    PSYCHIC_TERRAIN,
)
from cardtable.games.pokermon.battle.engine.move import Move, every_move, move_by_id, script, usable_moves
from cardtable.games.pokermon.battle.engine.rule import Rule, Trait, given
from cardtable.games.pokermon.battle.engine.turn import perform
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_NATURE = {
    ELECTRIC_TERRAIN.name: "thunderbolt",
    PSYCHIC_TERRAIN.name: "psychic",
    MISTY_TERRAIN.name: "moonblast",
    GRASSY_TERRAIN.name: "energyball",
}


def _can_borrow(move: Move) -> bool:
    return move.usable and {"borrows", "protective", "unborrowed"}.isdisjoint(move.rule.traits)


def _borrows(choices: Callable[[Use], Iterable[Move]], *traits: Trait) -> Rule:
    def lendable(use: Use) -> list[Move]:
        return [move for move in choices(use) if _can_borrow(move)]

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
    known = usable_moves(use.user.species) if use.user.is_asleep else ()
    return [move for move in known if "charge" not in move.flags and move.id != "struggle"]


def _coming_attack(use: Use) -> list[Move]:
    plan = use.target.plan
    ordinary = plan and plan.move.is_attack and not (use.target.moved or plan.has("pays_back"))
    return [plan.move] if plan and ordinary else []


def _foe_has_shown_one(use: Use) -> bool:
    return not use.echo and any(map(_can_borrow, _foes_last(use)))


def _learn(use: Use) -> None:
    (copied,) = _foes_last(use)
    use.user.gain(Rule(use.move.name, replaces=lambda move: copied if move is use.move else None), "")
    use.user.say("learns", name=copied.name)


def _lie_in_wait(use: Use) -> None:
    def is_stolen(foes: Use) -> bool:
        return "snatch" in foes.flags and not foes.echo

    steal = given(is_stolen, lambda foes: perform(Use(foes.target, foes.move, echo=True)))
    use.target.gain(Rule(use.move.name, brief=True, works=lambda foes: not is_stolen(foes), after=steal))


script("metronome", _borrows(lambda use: every_move(use.arena.edition)))
script("sleeptalk", _borrows(_in_its_sleep, "sleepwalks"))
script("mirrormove", _borrows(lambda use: [move for move in _foes_last(use) if move.aimed]))
script("copycat", _borrows(_latest))
script("naturepower", _borrows(lambda use: [move_by_id(_NATURE.get(use.arena.terrain, "triattack"))]))
script("mefirst", replace(_borrows(_coming_attack), about=phrase("battle.about.me_first")))
script(
    "mimic sketch",
    Rule(traits=("borrows",), about=phrase("battle.about.mimic"), works=_foe_has_shown_one, hit=_learn),
)
script(
    "instruct",
    Rule(
        traits=("borrows",),
        works=_foe_has_shown_one,
        hit=lambda use: perform(Use(use.target, *_foes_last(use), echo=True)),
    ),
)
script("snatch", Rule(traits=("borrows",), hit=_lie_in_wait))

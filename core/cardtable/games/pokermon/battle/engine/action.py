"""The start of a round, and one action of it (A6, A11)."""

from collections.abc import Sequence

from cardtable.games.pokermon.battle.engine import status
from cardtable.games.pokermon.battle.engine.arena import Arena
from cardtable.games.pokermon.battle.engine.rule import Number
from cardtable.games.pokermon.battle.engine.turn import take_turn
from cardtable.games.pokermon.battle.engine.use import Use


def enter(arena: Arena) -> None:
    """Abilities that act on entry, the faster side's first. The challenger's go first in a tie."""
    for side in arena.sides:
        for rule in side.abilities:
            if "neutralizes" in rule.traits:
                side.foe.abilities = [
                    kept for kept in side.foe.abilities if {"neutralizes", "innate"} & {*kept.traits}
                ]
                side.say("neutralizes", name=rule.name, foe=side.foe.label)
    for side in sorted(arena.sides, key=lambda side: -side.speed):
        arena.fire(tuple(side.abilities), lambda rule: rule.enter, side)
    arena.tell_rolls()


def begin_action(arena: Arena) -> None:
    arena.action += 1
    for side in arena.sides:
        side.begin_action()


def play_action(arena: Arena, plans: Sequence[Use]) -> None:
    for plan in plans:
        plan.user.plan = plan
        arena.fire([plan.move.rule], lambda rule: rule.ready, plan)
    for plan in _in_order(arena, plans):
        take_turn(plan.user, plan.move)
        if arena.is_over:
            return
    for side in arena.sides:
        status.linger(side)
    for side in arena.sides:
        arena.fire(side.rules(), lambda rule: rule.end, side)
    arena.tell_rolls()


def _in_order(arena: Arena, plans: Sequence[Use]) -> Sequence[Use]:
    first, second = (_urgency(plan) for plan in plans)
    in_order = arena.roll("coin", 2) == 1 if first == second else first > second
    arena.tell_rolls()
    return plans if in_order else plans[::-1]


def _urgency(plan: Use) -> tuple[int, int, Number]:
    haste = sum(rule.haste(plan) for rule in plan.own if rule.haste)
    return plan.priority, haste, -plan.user.speed if plan.has("reverses_speed") else plan.user.speed

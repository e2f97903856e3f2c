"""Stat stages."""

from collections.abc import Mapping

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.numbers import signed
from cardtable.plugin import phrase

MOST = 6


def shift(battler: Battler, changes: Mapping[str, int], *, by_foe: bool = False) -> None:
    if not changes or battler.hp <= 0:
        return
    factor = (-1 if battler.has("contrary") else 1) * (2 if battler.has("simple") else 1)
    made = {}
    for stat, change in changes.items():
        if by_foe and change * factor < 0 and _is_held(battler, stat):
            continue
        if by_foe and change * factor < 0 and battler.has("mirrors_falls"):
            shift(battler.foe, {stat: change})
            continue
        before = battler.stages[stat]
        battler.stages[stat] = max(-MOST, min(MOST, before + change * factor))
        if battler.stages[stat] != before:
            made[stat] = battler.stages[stat] - before
    if not made:
        return
    shown = [
        phrase("battle.stage", stat=phrase(f"battle.stat.{stat}"), change=signed(change))
        for stat, change in made.items()
    ]
    battler.say("stages", changes=shown)
    for change in made.values():
        battler.rose |= change > 0
        battler.fell |= change < 0
        if by_foe and change < 0:
            battler.arena.fire(battler.rules(pierced=False), lambda rule: rule.lowered, battler)
    if battler.foe.has("copies_rises") and not battler.has("copies_rises"):
        shift(battler.foe, {stat: change for stat, change in made.items() if change > 0})


def _is_held(battler: Battler, stat: str) -> bool:
    for rule in battler.rules():
        if rule.holds and rule.holds(battler, stat):
            battler.say("holds", name=rule.name, stat=phrase(f"battle.stat.{stat}"))
            return True
    return False

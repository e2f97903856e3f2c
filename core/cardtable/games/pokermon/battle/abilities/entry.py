"""Abilities that act as the battle begins."""

from cardtable.games.pokermon.battle.engine.ability import script
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.status import is_warded, react


def _intimidate(battler: Battler) -> None:
    if battler.foe.has("undaunted"):
        shift(battler.foe, {"atk": 1})
    elif not is_warded(battler.foe, "intimidate"):
        shift(battler.foe, {"atk": -1}, by_foe=True)
        react(battler.foe, "intimidate")


def _download(battler: Battler) -> None:
    shift(battler, {"atk" if battler.foe.rank("def") < battler.foe.rank("spd") else "spa": 1})


def _trace(battler: Battler) -> None:
    if copies := [
        rule
        for rule in battler.foe.abilities
        if rule not in battler.abilities and rule.enter is not _trace and "innate" not in rule.traits
    ]:
        copy = battler.arena.pick("choice", copies) if len(copies) > 1 else copies[0]
        battler.take_abilities([*(rule for rule in battler.abilities if rule.enter is not _trace), copy])


script("intimidate", Rule(enter=_intimidate))
script("guarddog", Rule(traits=("undaunted",)))
script("download", Rule(enter=_download))
script("trace", Rule(enter=_trace))
script("intrepidsword", Rule(enter=lambda battler: shift(battler, {"atk": 1})))
script("dauntlessshield", Rule(enter=lambda battler: shift(battler, {"def": 1})))
script("supersweetsyrup", Rule(enter=lambda battler: shift(battler.foe, {"evasion": -1}, by_foe=True)))
script("neutralizinggas", Rule(traits=("neutralizes",)))

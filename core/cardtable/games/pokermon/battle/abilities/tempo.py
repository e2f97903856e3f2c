"""Abilities that change who moves first, or act as time passes."""

from cardtable.games.pokermon.battle.abilities.sums import LARGE
from cardtable.games.pokermon.battle.engine.ability import script
from cardtable.games.pokermon.battle.engine.battler import BATTLE_STATS, Battler
from cardtable.games.pokermon.battle.engine.rule import HALF, HALF_AGAIN, Rule, given, times
from cardtable.games.pokermon.battle.engine.stages import MOST, shift
from cardtable.games.pokermon.battle.engine.status import LINGERING
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase


def _prank_lands(use: Use) -> bool:
    return use.move.is_attack or not (use.aimed and "Dark" in use.target.types)


def _mycelium(use: Use) -> None:
    use.pierces = use.pierces or not use.move.is_attack


def _moody(battler: Battler) -> None:
    raised = battler.arena.pick(
        "choice", [stat for stat in BATTLE_STATS if battler.stages[stat] < MOST] or BATTLE_STATS
    )
    lowered = battler.arena.pick("choice", [stat for stat in BATTLE_STATS if stat != raised])
    shift(battler, {raised: 2, lowered: -1})


script("prankster", Rule(priority=lambda use: not use.move.is_attack, works=_prank_lands))
script("galewings", Rule(priority=lambda use: use.type == "Flying" and use.user.hp == use.user.max_hp))
script("quickdraw", Rule(haste=lambda use: use.move.is_attack and use.arena.chance("ability", 30)))
script("stall", Rule(haste=lambda _: -1))
script("myceliummight", Rule(haste=lambda use: -(not use.move.is_attack), prepare=_mycelium))
script(
    "quickfeet", Rule(traits=("ignores_paralysis",), speed=times(HALF_AGAIN, lambda battler: battler.status))
)
script("slowstart", Rule(speed=lambda _: HALF, bonus=lambda use: -LARGE * use.is_physical))
script("truant", Rule(forbids=lambda use: use.user.last is not None))

script("speedboost", Rule(end=lambda battler: shift(battler, {"spe": 1})))
script("moody", Rule(end=_moody))
script(
    "baddreams",
    Rule(
        about=phrase("battle.about.bad_dreams"),
        end=given(lambda own: own.foe.is_asleep, lambda own: own.foe.suffer(LINGERING, scores=True)),
    ),
)

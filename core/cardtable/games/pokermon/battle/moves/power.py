"""Attacks whose power, type or stats depend on the state of the battle."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil

from cardtable.games.pokermon.battle import type_chart
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import HALF_AGAIN, Rule, given, times
from cardtable.games.pokermon.battle.engine.status import cure
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

# Each is (below so many 48ths of full HP, the BAP). The games go on to 20, which would reward being hurt.
_FLAIL = ((10, 10), (17, 8), (49, 4))
_PRESENT = (4,) * 4 + (8,) * 3 + (12,)
_NOT_HIDDEN = ("Normal", "Fairy")
_MAGNITUDE = (1,) + (3,) * 2 + (5,) * 4 + (7,) * 6 + (9,) * 4 + (11,) * 2 + (15,)


def _by_health(full: int, whose: Callable[[Use], Battler]) -> Rule:
    return Rule(bap=lambda use: ceil(Fraction(full * whose(use).hp, whose(use).max_hp)))


def _raised_stages(battler: Battler) -> int:
    return sum(stage for stage in battler.stages.values() if stage > 0)


def _flail(use: Use) -> int:
    return next(bap for below, bap in _FLAIL if 48 * use.user.hp // use.user.max_hp < below)


def _rousing(status: str) -> Rule:
    return Rule(
        scale=times(2, lambda use: use.target.status == status and not use.meets_substitute),
        hit=given(lambda use: not use.hit_substitute, lambda use: cure(use.target, status)),
    )


def _times_struck(battler: Battler) -> int:
    return sum(use.hits for use in battler.foe.history if use.dealt and not use.hit_substitute)


@lru_cache(maxsize=256)
def _best_type(own: tuple[str, ...], defences: tuple[str, ...]) -> str:
    """Hidden Power's type: the best against the foe, and its own if that is as good."""
    return max(
        (kind for kind in type_chart.every_type() if kind not in _NOT_HIDDEN),
        key=lambda kind: (
            all(type_chart.step(kind, defence) is not None for defence in defences),
            type_chart.steps(kind, defences),
            kind in own,
        ),
    )


def _earlier(use: Use) -> list[str]:
    return [earlier.move.id for earlier in use.user.history if earlier.outcome != "lost"]


_ONE_HIT = Rule(traits=("one_hit",), about=phrase("battle.about.one_hit"), bap=lambda _: 25)
script("fissure guillotine horndrill", _ONE_HIT)
script("sheercold", replace(_ONE_HIT, harmless_to=("Ice",)))

script(
    "hiddenpower",
    Rule(
        about=phrase("battle.about.hidden_power"),
        type=lambda use: _best_type(use.user.types, use.target.types),
    ),
)
# With no allies it is one blow, at the least BAP.
script("beatup", Rule(about=phrase("battle.about.bap", bap=4)))
script(
    "present", Rule(about=phrase("battle.about.present"), bap=lambda use: use.arena.pick("power", _PRESENT))
)
script(
    "trumpcard",
    Rule(about=phrase("battle.about.trump_card"), bap=lambda use: 4 + _earlier(use).count(use.move.id)),
)
script(
    "lastresort",
    Rule(
        traits=("gamble",),
        about=phrase("battle.about.last_resort"),
        works=lambda use: len({*_earlier(use)} - {use.move.id}) == 2,
    ),
)
script("aurawheel", Rule(type=lambda use: "Dark" if use.has("hungers") and use.arena.action == 2 else None))

# Nobody holds an item, and each of the pair gets the friendship that suits it.
script("acrobatics return frustration", Rule(bap=lambda _: 11, about=phrase("battle.about.bap", bap=11)))

script("eruption waterspout dragonenergy", _by_health(15, lambda use: use.user))
script("crushgrip wringout", _by_health(12, lambda use: use.target))
script("hardpress", _by_health(10, lambda use: use.target))
script("flail reversal", Rule(about=phrase("battle.about.flail"), bap=_flail))
script("brine", Rule(scale=times(2, lambda use: 2 * use.target.hp <= use.target.max_hp)))

script("storedpower powertrip", Rule(bap=lambda use: 2 + 2 * _raised_stages(use.user)))
script("punishment", Rule(bap=lambda use: min(20, 6 + 2 * _raised_stages(use.target))))
script("ragefist", Rule(bap=lambda use: 5 + 5 * min(6, _times_struck(use.user))))
script("electroball", Rule(bap=lambda use: (4, 6, 8, 12, 15)[min(4, use.user.speed // use.target.speed)]))
script("gyroball", Rule(bap=lambda use: min(15, (25 * use.target.speed // use.user.speed + 10) // 10)))
script("magnitude", Rule(bap=lambda use: use.arena.pick("power", _MAGNITUDE)))
script("ficklebeam", Rule(scale=times(2, lambda use: use.arena.chance("power", 30))))
# Its script in Showdown is for a battle-only form.
script("watershuriken", Rule())
# Their hits grow as 1, 2, 3, so their mean depends on how many land.
script("triplekick tripleaxel", Rule(scale=lambda use: Fraction(use.hits + 1, 2)))

script("hex infernalparade", Rule(scale=times(2, lambda use: use.target.status or use.target.is_asleep)))
script("venoshock barbbarrage", Rule(scale=times(2, lambda use: use.target.is_poisoned)))
script(
    "facade",
    Rule(
        traits=("ignores_burn",), scale=times(2, lambda use: use.user.status in ("brn", "psn", "tox", "par"))
    ),
)
script("smellingsalts", _rousing("par"))
script("wakeupslap", _rousing("slp"))
script("dreameater", Rule(works=lambda use: use.target.is_asleep))
script("snore", Rule(traits=("sleepwalks",), works=lambda use: use.user.is_asleep))
script("synchronoise", Rule(works=lambda use: not set(use.user.types).isdisjoint(use.target.types)))
script("falseswipe holdback", Rule(traits=("spares",)))
script("gravapple", Rule(scale=times(HALF_AGAIN, lambda use: "Gravity" in use.arena.field)))
script("collisioncourse electrodrift", Rule(scale=times(Fraction(4, 3), lambda use: use.chart_steps > 0)))

script(
    "freezedry",
    Rule(steps=lambda use: ("Water" in use.target.types) * (1 - type_chart.steps(use.type, ["Water"]))),
)
script("flyingpress", Rule(steps=lambda use: type_chart.steps("Flying", use.target.types)))
script("revelationdance", Rule(type=lambda use: next(iter(use.user.types), type_chart.TYPELESS)))


def _with_defence(use: Use) -> None:
    use.attack_stat = "def"


def _against_defence(use: Use) -> None:
    use.defence_stat = "def"


def _with_foes_attack(use: Use) -> None:
    use.striker = use.target


def _photon_geyser(use: Use) -> None:
    if _standing(use.user, "atk") > _standing(use.user, "spa"):
        use.category = "physical"


def _shell_side_arm(use: Use) -> None:
    physical = _standing(use.user, "atk") - _standing(use.target, "def")
    if physical > _standing(use.user, "spa") - _standing(use.target, "spd"):
        use.category = "physical"
        use.flags |= {"contact"}


def _standing(battler: Battler, stat: str) -> int:
    return battler.rank(stat) + battler.stages[stat]


script("bodypress", Rule(prepare=_with_defence))
script("psyshock psystrike secretsword", Rule(prepare=_against_defence))
script("foulplay", Rule(prepare=_with_foes_attack))
script("photongeyser", Rule(prepare=_photon_geyser))
script("shellsidearm", Rule(prepare=_shell_side_arm))

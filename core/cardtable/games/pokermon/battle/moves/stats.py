"""Moves that change stats and stages in ways that Showdown's data does not spell out."""

from collections.abc import Callable, Mapping

from cardtable.games.pokermon.battle.engine.battler import BATTLE_STATS, Battler
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import Rule, given
from cardtable.games.pokermon.battle.engine.stages import MOST, shift
from cardtable.games.pokermon.battle.engine.status import MAJOR, cure
from cardtable.games.pokermon.battle.engine.use import Use


def _rewrite(battler: Battler, stages: Mapping[str, int]) -> None:
    before = dict(battler.stages)
    battler.stages.update(stages)
    if battler.stages != before:
        battler.say("stages_changed" if any(battler.stages.values()) else "stages_reset")


def _reset(*battlers: Battler) -> None:
    for battler in battlers:
        _rewrite(battler, dict.fromkeys(battler.stages, 0))


def _swaps_stages(*stats: str) -> Rule:
    def swap(use: Use) -> None:
        ours, theirs = ({stat: side.stages[stat] for stat in stats} for side in (use.user, use.target))
        _rewrite(use.user, theirs)
        _rewrite(use.target, ours)

    return Rule(hit=swap)


def _splits(*stats: str) -> Rule:
    def split(use: Use) -> None:
        for stat in stats:
            use.user.stats[stat] = use.target.stats[stat] = (
                use.user.stats[stat] + use.target.stats[stat]
            ) // 2
        use.say("stats_shared")

    return Rule(hit=split)


def _speed_swap(use: Use) -> None:
    use.user.stats["spe"], use.target.stats["spe"] = use.target.stats["spe"], use.user.stats["spe"]
    use.say("stats_shared")


def _power_trick(use: Use) -> None:
    stats = use.user.stats
    stats["atk"], stats["def"] = stats["def"], stats["atk"]
    use.say("stats_changed")


def _steal(use: Use) -> None:
    if not (use.is_immune or use.blocker):
        raised = {stat: stage for stat, stage in use.target.stages.items() if stage > 0}
        _rewrite(use.target, dict.fromkeys(raised, 0))
        shift(use.user, raised)


def _acupressure(use: Use) -> None:
    if stats := [stat for stat, stage in use.user.stages.items() if stage < MOST]:
        shift(use.user, {use.arena.pick("choice", stats): 2})


def _autotomize(use: Use) -> None:
    use.user.hectograms = max(1, use.user.hectograms - 1000)


def _for_grass(stages: Mapping[str, int], also: Callable[[Battler], bool]) -> Rule:
    def tend(use: Use) -> None:
        for side in use.arena.sides:
            if "Grass" in side.types and also(side):
                shift(side, stages)

    return Rule(hit=tend)


def _for_plus_or_minus(stages: Mapping[str, int]) -> Rule:
    return Rule(
        works=lambda use: any(rule.name in ("Plus", "Minus") for rule in use.user.abilities),
        hit=lambda use: shift(use.user, stages),
    )


def _stockpiled(use: Use) -> int:
    landed = [earlier.move.id for earlier in use.user.history if earlier.outcome == "hit"]
    return 0 if "spitup" in landed else landed.count("stockpile")


def _tidy_up(use: Use) -> None:
    for side in use.arena.sides:
        if side.substitute:
            side.substitute = 0
            side.say("substitute_swept")
    shift(use.user, {"atk": 1, "spe": 1})


def _take_heart(use: Use) -> None:
    cure(use.user, *MAJOR)
    shift(use.user, {"spa": 1, "spd": 1})


script("haze", Rule(hit=lambda use: _reset(*use.arena.sides)))
script("clearsmog", Rule(hit=given(lambda use: not use.hit_substitute, lambda use: _reset(use.target))))
script("psychup", Rule(hit=lambda use: _rewrite(use.user, use.target.stages)))
script(
    "topsyturvy",
    Rule(hit=lambda use: _rewrite(use.target, {stat: -n for stat, n in use.target.stages.items()})),
)
script("powerswap", _swaps_stages("atk", "spa"))
script("guardswap", _swaps_stages("def", "spd"))
script("heartswap", _swaps_stages(*BATTLE_STATS, "accuracy", "evasion"))
script("powersplit", _splits("atk", "spa"))
script("guardsplit", _splits("def", "spd"))
script("speedswap", Rule(hit=_speed_swap))
script("powertrick", Rule(hit=_power_trick))
script("spectralthief", Rule(begin=_steal))
script("acupressure", Rule(hit=_acupressure))
script("autotomize", Rule(hit=_autotomize))
script("noretreat", Rule(works=lambda use: all(earlier.move is not use.move for earlier in use.user.history)))
script("partingshot", Rule(hit=lambda use: shift(use.target, {"atk": -1, "spa": -1}, by_foe=True)))
script(
    "venomdrench",
    Rule(
        works=lambda use: use.target.is_poisoned,
        hit=lambda use: shift(use.target, {"atk": -1, "spa": -1, "spe": -1}, by_foe=True),
    ),
)
script("flowershield", _for_grass({"def": 1}, lambda _: True))
script("rototiller", _for_grass({"atk": 1, "spa": 1}, lambda side: side.is_grounded))
script(
    "stockpile",
    Rule(hit=lambda use: shift(use.user, {"def": 1, "spd": 1})),
)
script(
    "spitup",
    Rule(
        works=lambda use: _stockpiled(use) > 0,
        bap=lambda use: 10 * _stockpiled(use),
        hit=lambda use: shift(use.user, dict.fromkeys(("def", "spd"), -_stockpiled(use))),
    ),
)
script("gearup", _for_plus_or_minus({"atk": 1, "spa": 1}))
script("magneticflux", _for_plus_or_minus({"def": 1, "spd": 1}))
script("tidyup", Rule(hit=_tidy_up))
script("takeheart", Rule(hit=_take_heart))

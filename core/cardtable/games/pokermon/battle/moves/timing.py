"""Moves that depend on who moves when, and on what came just before."""

from collections.abc import Callable
from dataclasses import replace

from cardtable.games.pokermon.battle.engine.field import HAIL, RAIN, SAND, SNOW, SUN
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import HALF, Rule, Trait, given, times
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.status import inflict
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

# These work only if the foe's move suits them, so `calc` gives their sums as if it did.
_READS_FOE: tuple[Trait, ...] = ("gamble", "reads_foe")
_CHARGES = Rule(about=phrase("battle.about.charge"))


def _coming_attack(use: Use) -> Use | None:
    plan = use.target.plan
    return plan if plan and plan.move.is_attack and not use.target.moved else None


def _follows(move_id: str) -> Callable[[Use], bool]:
    return lambda use: use.target.moved and use.target.last is not None and use.target.last.move.id == move_id


def _flinch_once(use: Use) -> None:
    if any(earlier.move is use.move and earlier.outcome != "lost" for earlier in use.user.history):
        use.secondaries = ()


def _ready_in(weather: Rule) -> Callable[[Use], None]:
    def skip_charge(use: Use) -> None:
        if use.arena.weather == weather.name:
            use.flags -= {"charge"}

    return skip_charge


def _winds_up(stat: str) -> Rule:
    return Rule(
        begin=lambda use: shift(use.user, {stat: 1}),
        about=phrase("battle.about.wind_up", stat=phrase(f"battle.stat.{stat}")),
    )


def _heat_beak(use: Use) -> None:
    hot = Rule(
        use.move.name,
        brief=True,
        struck=given(
            lambda foes: foes.touches and not use.user.moved, lambda foes: inflict(foes.user, "brn")
        ),
    )
    use.user.gain(hot, "")


script("fakeout", Rule(about=phrase("battle.about.fake_out"), prepare=_flinch_once))
script("firstimpression", Rule(traits=("gamble", "once"), works=lambda use: not use.user.history))
script(
    "suckerpunch",
    Rule(
        traits=_READS_FOE,
        about=phrase("battle.about.sucker_punch"),
        bap=lambda _: 8,
        works=lambda use: bool(_coming_attack(use)),
    ),
)
script("thunderclap", Rule(traits=_READS_FOE, works=lambda use: bool(_coming_attack(use))))
script(
    "upperhand",
    Rule(
        traits=_READS_FOE, works=lambda use: (plan := _coming_attack(use)) is not None and plan.priority > 0
    ),
)
script("focuspunch", Rule(traits=("gamble",), works=lambda use: use.user.hit_by is None))
script(
    "shelltrap",
    Rule(traits=_READS_FOE, works=lambda use: use.user.hit_by is not None and use.user.hit_by.is_physical),
)
script("beakblast", Rule(ready=_heat_beak))
script("bloodmoon gigatonhammer", Rule(traits=("alternates",), works=lambda use: use.repeats % 2 == 0))

script("avalanche revenge", Rule(scale=times(2, lambda use: use.user.hit_by)))
script("assurance", Rule(scale=times(2, lambda use: use.target.was_hurt)))
script("payback", Rule(scale=times(2, lambda use: use.target.moved)))
script("boltbeak fishiousrend", Rule(scale=times(2, lambda use: not use.target.moved)))
script("lashout", Rule(scale=times(2, lambda use: use.user.fell)))
script(
    "stompingtantrum temperflare",
    Rule(scale=times(2, lambda use: use.user.history and use.user.history[-1].outcome != "hit")),
)
script("round", Rule(scale=times(2, _follows("round"))))
script("fusionbolt", Rule(scale=times(2, _follows("fusionflare"))))
script("fusionflare", Rule(scale=times(2, _follows("fusionbolt"))))

script(
    """bounce dig dive fly freezeshock geomancy iceburn phantomforce razorwind shadowforce skyattack""",
    _CHARGES,
)
script(
    "skydrop",
    replace(_CHARGES, works=lambda use: use.target.weight < 2000 and "Flying" not in use.target.types),
)
script(
    "solarbeam solarblade",
    replace(
        _CHARGES,
        prepare=_ready_in(SUN),
        scale=times(HALF, lambda use: use.arena.weather in (RAIN.name, SAND.name, HAIL.name, SNOW.name)),
    ),
)
script("skullbash", _winds_up("def"))
script("meteorbeam", _winds_up("spa"))
script("electroshot", replace(_winds_up("spa"), prepare=_ready_in(RAIN)))

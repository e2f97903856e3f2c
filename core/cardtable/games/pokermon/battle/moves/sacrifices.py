"""Moves that their user pays for in HP."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from cardtable.games.pokermon.battle.engine.damage import work_out
from cardtable.games.pokermon.battle.engine.field import MISTY_TERRAIN
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.rule import HALF, HALF_AGAIN, Rule, given, times
from cardtable.games.pokermon.battle.engine.stages import MOST, shift
from cardtable.games.pokermon.battle.engine.status import LINGERING, QUARTER
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.type_chart import TYPELESS
from cardtable.plugin import phrase

#: The most that Final Gambit deals, and what Destiny Bond does.
_PARTING_BLOW = 30


def _is_dry(use: Use) -> bool:
    return not (use.has("damp") or use.meets("damp"))


def _fall(use: Use) -> None:
    if use.outcome != "failed":
        use.user.lose(use.user.hp, scores=False)


def _backfires(*outcomes: str) -> Callable[[Use], object]:
    """Half of the blow, landed or not, where the games take half of full HP."""
    return given(
        lambda use: use.outcome in outcomes,
        lambda use: use.user.suffer(half_up(work_out(use).damage * HALF), scores=False),
    )


def _pay(use: Use, parts: int) -> None:
    use.say("pays", amount=use.user.lose(use.user.share(parts), scores=False))


def _priced(parts: int, stages: Mapping[str, int]) -> Rule:
    def buy(use: Use) -> None:
        _pay(use, parts)
        shift(use.user, stages)

    return Rule(works=lambda use: use.user.hp > use.user.share(parts), hit=buy)


def _destiny_bond(use: Use) -> None:
    def avenge(blow: Use) -> None:
        if blow.target.hp <= 0 < blow.user.hp:
            blow.user.say("loses", amount=blow.user.lose(_PARTING_BLOW, scores=True))

    use.user.gain(Rule(use.move.name, struck=avenge))


def _aim_curse(use: Use) -> None:
    use.aimed = "Ghost" in use.user.types


def _can_curse(use: Use) -> bool:
    return not use.aimed or (use.user.hp > use.user.share(2) and use.move.name not in use.target.effects)


def _curse(use: Use) -> None:
    if use.aimed:
        _pay(use, 2)
        use.target.gain(Rule(use.move.name, end=lambda cursed: cursed.suffer(2 * LINGERING, scores=True)))
    else:
        shift(use.user, {"atk": 1, "def": 1, "spe": -1})


_EXPLOSION = phrase("battle.about.explosion")
script("explosion selfdestruct", Rule(traits=("final",), about=_EXPLOSION, works=_is_dry, after=_fall))
script(
    "mistyexplosion",
    Rule(
        traits=("final",),
        works=_is_dry,
        scale=times(HALF_AGAIN, lambda use: use.arena.terrain == MISTY_TERRAIN.name and use.user.is_grounded),
        after=_fall,
    ),
)
script("memento", Rule(traits=("final",), hit=_fall))
script(
    "finalgambit",
    Rule(
        traits=("final",),
        about=phrase("battle.about.final_gambit", most=_PARTING_BLOW),
        damage=lambda use: min(_PARTING_BLOW, use.user.hp),
        hit=_fall,
    ),
)
script(
    "destinybond",
    Rule(
        about=phrase("battle.about.destiny_bond", amount=_PARTING_BLOW), cost=lambda _: 15, hit=_destiny_bond
    ),
)

_RASH = Rule(
    traits=("gamble",), about=phrase("battle.about.rash"), after=_backfires("hit", "missed", "blocked")
)
script("mindblown", replace(_RASH, works=_is_dry))
script("steelbeam", _RASH)
script("chloroblast", replace(_RASH, after=_backfires("hit")))
script(
    "axekick highjumpkick jumpkick supercellslam",
    Rule(
        traits=("gamble", "crashes"),
        about=phrase("battle.about.crash"),
        after=_backfires("missed", "blocked"),
    ),
)
script(
    "struggle",
    Rule(
        traits=("gamble",),
        about=phrase("battle.about.struggle", amount=QUARTER),
        type=lambda _: TYPELESS,
        hit=lambda use: use.say("pays", amount=use.user.lose(QUARTER, scores=False)),
    ),
)

script("bellydrum", _priced(2, {"atk": 2 * MOST}))
script("filletaway", _priced(2, {}))
script("clangoroussoul", _priced(3, {}))
script("curse", Rule(about=phrase("battle.about.curse"), prepare=_aim_curse, works=_can_curse, hit=_curse))

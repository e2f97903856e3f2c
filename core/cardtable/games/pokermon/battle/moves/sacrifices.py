"""Moves that their user pays for in HP."""

from collections.abc import Callable, Mapping

from cardtable.games.pokermon.battle.engine.field import MISTY_TERRAIN
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import HALF_AGAIN, Rule, given, times
from cardtable.games.pokermon.battle.engine.stages import MOST, shift
from cardtable.games.pokermon.battle.engine.status import LINGERING
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.type_chart import TYPELESS
from cardtable.plugin import phrase


def _is_dry(use: Use) -> bool:
    return not (use.has("damp") or use.meets("damp"))


def _fall(use: Use) -> None:
    if use.outcome != "failed":
        use.user.lose(use.user.hp, scores=False)


def _halves_user(*outcomes: str) -> Callable[[Use], object]:
    return given(
        lambda use: use.outcome in outcomes, lambda use: use.user.suffer(use.user.share(2), scores=False)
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
        if blow.target.hp <= 0:
            blow.user.lose(blow.user.hp, scores=True)
            blow.user.say("follows")

    name = use.move.name
    use.user.gain(Rule(name, struck=avenge, begin=lambda later: later.user.effects.pop(name, None)))


def _aim_curse(use: Use) -> None:
    use.aimed = "Ghost" in use.user.types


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
script("finalgambit", Rule(traits=("final",), damage=lambda use: use.user.hp, hit=_fall))
script("destinybond", Rule(works=lambda use: use.repeats % 2 == 0, hit=_destiny_bond))

script("mindblown", Rule(traits=("gamble",), works=_is_dry, after=_halves_user("hit", "missed", "blocked")))
script("steelbeam", Rule(traits=("gamble",), after=_halves_user("hit", "missed", "blocked")))
script(
    "chloroblast", Rule(traits=("gamble",), about=phrase("battle.about.half_hp"), after=_halves_user("hit"))
)
script(
    "axekick highjumpkick jumpkick supercellslam",
    Rule(traits=("gamble", "crashes"), after=_halves_user("missed", "blocked")),
)
script(
    "struggle",
    Rule(traits=("gamble",), type=lambda _: TYPELESS, hit=lambda use: _pay(use, 4)),
)

script("bellydrum", _priced(2, {"atk": 2 * MOST}))
script("filletaway", _priced(2, {}))
script("clangoroussoul", _priced(3, {}))
script("curse", Rule(about=phrase("battle.about.curse"), prepare=_aim_curse, hit=_curse))

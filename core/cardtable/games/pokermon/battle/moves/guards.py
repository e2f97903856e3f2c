"""Moves that keep harm off, or send it back."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import work_out
from cardtable.games.pokermon.battle.engine.field import SCREENS, WINTRY
from cardtable.games.pokermon.battle.engine.move import script, script_size
from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.rule import HALF, HALF_AGAIN, SURE, Number, Rule, times
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.status import EIGHTH, MAJOR, inflict
from cardtable.games.pokermon.battle.engine.turn import REFLECTING
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_BLOCKED_PER_ENERGY = Fraction(5, 2)


def protection(
    stops: Callable[[Use], bool] = lambda _: True, on_contact: Callable[[Use], object] | None = None
) -> Rule:
    def pay(blocked: Use) -> None:
        if blocked.move.is_attack and not blocked.is_immune:
            blocked.target.energy -= half_up(work_out(blocked).damage / _BLOCKED_PER_ENERGY)
        if on_contact and blocked.touches:
            on_contact(blocked)

    def raise_guard(use: Use) -> None:
        guard = Rule(
            use.move.name,
            brief=True,
            blocks=lambda foes: "protect" in foes.flags and stops(foes),
            on_block=pay,
        )
        use.user.gain(guard, "braces")

    return Rule(
        traits=("protective",),
        about=None if on_contact else phrase("battle.about.protect"),
        works=lambda use: not (use.user.last and "protective" in use.user.last.move.rule.traits),
        hit=raise_guard,
    )


def _attacks(use: Use) -> bool:
    return use.move.is_attack


def _lowers(stat: str, stages: int) -> Callable[[Use], None]:
    return lambda use: shift(use.user, {stat: -stages}, by_foe=True)


script("protect detect", protection())
script("kingsshield", protection(_attacks, _lowers("atk", 1)))
script("obstruct", protection(_attacks, _lowers("def", 2)))
script("silktrap", protection(_attacks, _lowers("spe", 1)))
script("burningbulwark", protection(_attacks, lambda use: inflict(use.user, "brn")))
script("banefulbunker", protection(on_contact=lambda use: inflict(use.user, "psn")))
script(
    "spikyshield",
    replace(
        protection(on_contact=lambda use: use.user.suffer(EIGHTH, scores=True)),
        about=phrase("battle.about.spiky_shield", amount=EIGHTH),
    ),
)

script(
    "endure",
    Rule(
        traits=("once", "unborrowed"),
        about=phrase("battle.about.endure"),
        cost=lambda _: 15,
        hit=lambda use: use.user.gain(Rule("Endure", traits=("endures",)), "braces"),
    ),
)


def _substitute(hp: int, energy: int) -> Rule:
    def build(use: Use) -> None:
        use.user.substitute = use.user.lose(hp, scores=False)
        use.say("substitute", amount=hp)

    return Rule(
        traits=("once",),
        about=phrase("battle.about.substitute"),
        cost=lambda _: energy,
        works=lambda use: use.user.hp > hp and not use.user.substitute,
        hit=build,
    )


script("substitute", _substitute(20, 18))
for _hp, _energy in ((15, 12), (20, 18), (25, 24)):
    script_size("substitute", _hp, _substitute(_hp, _energy))


def payback(*categories: str, most: int | None = None) -> Rule:
    def taken(use: Use) -> int:
        blow = use.user.hit_by
        return blow.dealt if blow and blow.category in categories else 0

    def returned(use: Use) -> Number:
        return min(taken(use) * HALF_AGAIN, Fraction(most)) if most else taken(use) * HALF_AGAIN

    kinds = [phrase(f"battle.dex.word.{kind}") for kind in categories]
    return Rule(
        traits=("gamble", "pays_back"),
        about=phrase("battle.about.burst", most=most) if most else phrase("battle.about.counter", kind=kinds),
        works=lambda use: taken(use) > 0,
        damage=returned,
        cost=lambda use: 6 + taken(use) * HALF,
    )


script("counter", payback("physical"))
script("mirrorcoat", payback("special"))
# No change of attack escapes these two, as it does Counter. Three must not knock out a foe at full HP.
script("metalburst comeuppance", payback("physical", "special", most=25))


def _screen(*categories: str, works: Callable[[Use], bool] | None = None) -> Rule:
    def put_up(use: Use) -> None:
        name = use.move.name

        def halve(foes: Use) -> Number:
            # Aurora Veil and another screen do not add up.
            doubled = name != SCREENS[-1] and SCREENS[-1] in foes.target.effects
            passes = foes.critical or foes.has("infiltrates") or doubled
            return HALF if foes.category in categories and not passes else 1

        use.user.gain(Rule(name, screen=halve))

    about = phrase("battle.about.screen", kind=[phrase(f"battle.dex.word.{kind}") for kind in categories])
    return Rule(about=about, works=works, hit=put_up)


script("reflect", _screen("physical"))
script("lightscreen", _screen("special"))
script("auroraveil", _screen("physical", "special", works=lambda use: use.arena.weather in WINTRY))


def _raises(name: str, stops: Callable[[Use], bool]) -> Rule:
    return Rule(hit=lambda use: use.user.gain(Rule(name, brief=True, blocks=stops), "braces"))


def _safeguard(battler: Battler, trouble: str) -> bool:
    return trouble in (*MAJOR, "confusion", "yawn") and not battler.foe.has("infiltrates")


script("quickguard", _raises("Quick Guard", lambda use: use.priority > 0 and "protect" in use.flags))
script("wideguard", _raises("Wide Guard", lambda use: "spread" in use.flags))
script(
    "matblock",
    replace(protection(_attacks), about=None, works=lambda use: not use.user.history),
)
script("craftyshield", _raises("Crafty Shield", lambda use: not use.move.is_attack))
script(
    "magiccoat",
    Rule(hit=lambda use: use.user.gain(replace(REFLECTING, name="Magic Coat", brief=True), "braces")),
)
script("safeguard", Rule(hit=lambda use: use.user.gain(Rule("Safeguard", wards=_safeguard))))
script(
    "mist",
    Rule(hit=lambda use: use.user.gain(Rule("Mist", holds=lambda own, _: not own.foe.has("infiltrates")))),
)
script("luckychant", Rule(hit=lambda use: use.user.gain(Rule("Lucky Chant", traits=("no_critical",)))))

_FLOATING = Rule(
    "Magnet Rise",
    traits=("airborne",),
    blocks=lambda use: use.type == "Ground" and use.move.is_attack and not use.target.is_grounded,
)
_HELD_ALOFT = replace(_FLOATING, name="Telekinesis", evasion=times(SURE, lambda use: not use.has("one_hit")))
script(
    "magnetrise", Rule(works=lambda use: not use.has("grounded"), hit=lambda use: use.user.gain(_FLOATING))
)
script(
    "telekinesis",
    Rule(works=lambda use: not use.meets("grounded"), hit=lambda use: use.target.gain(_HELD_ALOFT)),
)

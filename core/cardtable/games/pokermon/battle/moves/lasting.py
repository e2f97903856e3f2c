"""Moves that leave an effect on one Pokémon for the rest of the round."""

from collections.abc import Callable
from dataclasses import replace

from cardtable.games.pokermon.battle import type_chart
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.field import CHARGED
from cardtable.games.pokermon.battle.engine.move import move_by_id, script
from cardtable.games.pokermon.battle.engine.rule import SURE, Rule, given, times
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.status import LINGERING, QUARTER, inflict, is_warded
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_BINDINGS = "bind clamp firespin infestation magmastorm sandtomb snaptrap thundercage whirlpool wrap"
_FLATTENERS = (
    "bodyslam",
    "dragonrush",
    "flyingpress",
    "heatcrash",
    "heavyslam",
    "steamroller",
    "stomp",
    "supercellslam",
)
_LINGERS = phrase("battle.about.lingers", amount=LINGERING)


def _lay(use: Use, effect: Rule) -> None:
    """Puts an effect, named for the move, on the target."""
    if use.target.hp > 0 and not use.hit_substitute and not is_warded(use.target, use.move.id):
        use.target.gain(replace(effect, name=use.move.name))


def _on_foe(effect: Rule) -> Callable[[Use], None]:
    return lambda use: _lay(use, effect)


def _on_self(effect: Rule, event: str = "gains") -> Callable[[Use], None]:
    return lambda use: use.user.gain(replace(effect, name=use.move.name), event)


def _foes_last(use: Use) -> bool:
    return use.target.last is not None


def _disable(use: Use) -> None:
    last = use.target.history[-1].move
    _lay(use, Rule(forbids=lambda foes: foes.move.id == last.id))


def _encore(use: Use) -> None:
    last = use.target.history[-1].move
    _lay(use, Rule(forces=lambda _: last))


def _imprison(use: Use) -> None:
    """It stops only one move, since a whole learnset holds nearly all that a foe could use."""
    knows, since = use.user.species.knows, len(use.target.history)

    def is_sealed(move_id: str) -> bool:
        return move_id != "struggle" and knows(move_id)

    def forbids(foes: Use) -> bool:
        return is_sealed(foes.move.id) and not any(
            is_sealed(one.move.id) for one in foes.user.history[since:]
        )

    _lay(use, Rule(forbids=forbids))


def _yawn(use: Use) -> None:
    due = use.arena.action + 1
    _lay(
        use, Rule(end=given(lambda drowsy: drowsy.arena.action == due, lambda drowsy: inflict(drowsy, "slp")))
    )


def _sap(seeded: Battler) -> None:
    if taken := seeded.suffer(LINGERING, scores=True):
        seeded.foe.drain(taken)


def _haunt(dreamer: Battler) -> None:
    if dreamer.is_asleep:
        dreamer.suffer(2 * LINGERING, scores=True)


def _ignite(use: Use) -> None:
    if use.type == "Fire":
        use.user.suffer(QUARTER, scores=True)


def _salt(cured: Battler) -> None:
    cured.suffer(LINGERING * (1 if {"Water", "Steel"}.isdisjoint(cured.types) else 2), scores=True)


def _for_next_move(effect: Rule) -> Callable[[Use], None]:
    def arm(use: Use) -> None:
        name = use.move.name
        use.user.gain(replace(effect, name=name, after=lambda later: later.user.effects.pop(name, None)))

    return arm


def _until_next_move(effect: Rule) -> Callable[[Use], None]:
    def arm(use: Use) -> None:
        name = use.move.name
        use.user.gain(replace(effect, name=name, begin=lambda later: later.user.effects.pop(name, None)), "")

    return arm


def _sees_through(hidden_type: str) -> Rule:
    def expose(use: Use) -> None:
        use.overcomes += (hidden_type,)

    return Rule(hit=_on_self(Rule(traits=("ignores_evasion",), prepare=expose)))


def _reach_fliers(use: Use) -> None:
    use.overcomes += ("Flying",)


def _level_with_fliers(use: Use) -> int:
    """Against a Flying type that is still in the air, it is neutral."""
    aloft = "Flying" in use.target.types and not use.target.is_grounded
    return -type_chart.steps(use.type, use.target.types) * aloft


def _spin_free(use: Use) -> None:
    use.user.shed("Leech Seed", *(move_by_id(binding).name for binding in _BINDINGS.split()))


script(
    "taunt",
    Rule(about=phrase("battle.about.taunt"), hit=_on_foe(Rule(forbids=lambda use: not use.move.is_attack))),
)
script("torment", Rule(hit=_on_foe(Rule(forbids=lambda use: use.repeats > 0 and use.move.id != "struggle"))))
script("disable", Rule(works=_foes_last, hit=_disable))
script("encore", Rule(works=_foes_last, hit=_encore))
script("imprison", Rule(about=phrase("battle.about.imprison"), hit=_imprison))
script("throatchop", Rule(secondary=_on_foe(Rule(forbids=lambda use: "sound" in use.flags))))
_NO_HEALING = _on_foe(Rule(traits=("no_healing",), forbids=lambda use: use.move.drain > 0))
script("healblock", Rule(hit=_NO_HEALING))
script("psychicnoise", Rule(secondary=_NO_HEALING))
script(
    "powder",
    Rule(
        about=phrase("battle.about.powder", amount=QUARTER),
        hit=_on_foe(Rule(brief=True, works=lambda use: use.type != "Fire", after=_ignite)),
    ),
)
script("yawn", Rule(works=lambda use: not use.target.status, hit=_yawn))

script(
    _BINDINGS, Rule(about=_LINGERS, hit=_on_foe(Rule(end=lambda held: held.suffer(LINGERING, scores=True))))
)
script(
    "leechseed",
    Rule(about=_LINGERS, works=lambda use: "Grass" not in use.target.types, hit=_on_foe(Rule(end=_sap))),
)
script("saltcure", Rule(about=phrase("battle.about.salt"), secondary=_on_foe(Rule(end=_salt))))
script(
    "nightmare",
    Rule(
        about=phrase("battle.about.nightmare"),
        works=lambda use: use.target.is_asleep,
        hit=_on_foe(Rule(end=_haunt)),
    ),
)
script("octolock", Rule(hit=_on_foe(Rule(end=lambda held: shift(held, {"def": -1, "spd": -1}, by_foe=True)))))
script("syrupbomb", Rule(secondary=_on_foe(Rule(end=lambda stuck: shift(stuck, {"spe": -1}, by_foe=True)))))
script("rapidspin mortalspin", Rule(hit=_spin_free))
script("tarshot", Rule(hit=_on_foe(Rule(resists=lambda use: -(use.type == "Fire")))))
_GROUNDS = Rule(hit=given(lambda use: not use.target.is_grounded, _on_foe(Rule(traits=("grounded",)))))
script("smackdown", _GROUNDS)
script("thousandarrows", replace(_GROUNDS, prepare=_reach_fliers, steps=_level_with_fliers))

script(
    "focusenergy", Rule(about=phrase("battle.about.focus_energy"), hit=_on_self(Rule(critical=lambda _: 3)))
)
script("tailwind", Rule(hit=_on_self(Rule(speed=lambda _: 2))))
script("laserfocus", Rule(hit=_for_next_move(Rule(critical=lambda _: 3))))
script("lockon mindreader", Rule(hit=_for_next_move(Rule(accuracy=lambda _: SURE))))
script("charge", Rule(hit=lambda use: use.user.gain(CHARGED)))
script("foresight odorsleuth", _sees_through("Ghost"))
script("miracleeye", _sees_through("Dark"))
script("rage", Rule(hit=_until_next_move(Rule(struck=lambda use: shift(use.target, {"atk": 1})))))
script(
    "glaiverush",
    Rule(traits=("gamble",), hit=_until_next_move(Rule(evasion=lambda _: SURE, softens=lambda _: 2))),
)
script(
    "minimize",
    Rule(
        hit=_on_self(
            Rule(
                evasion=times(SURE, lambda use: use.move.id in _FLATTENERS),
                screen=times(2, lambda use: use.move.id in _FLATTENERS),
            ),
            "",
        )
    ),
)

"""Moves that change a Pokémon's form, types or abilities."""

from cardtable.games.pokermon.battle import type_chart
from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import Rule, given
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase


def _adds_type(added: str) -> Rule:
    return Rule(hit=lambda use: use.target.become(*dict.fromkeys((*use.target.types, added))))


def _spends_type(spent: str) -> Rule:
    return Rule(
        traits=("once",),
        works=lambda use: spent in use.user.types,
        hit=lambda use: use.user.become(*(kept for kept in use.user.types if kept != spent)),
    )


def _gives(ability_id: str) -> Rule:
    return Rule(hit=lambda use: use.target.take_abilities([ability_by_id(ability_id).rule]))


def _skill_swap(use: Use) -> None:
    ours, theirs = use.user.abilities, use.target.abilities
    use.user.take_abilities(theirs)
    use.target.take_abilities(ours)


def _electrifies(use: Use, only: str = "") -> None:
    charged = Rule(
        use.move.name, brief=True, type=lambda foes: "Electric" if only in ("", foes.type) else None
    )
    use.target.gain(charged)


def _convert(use: Use) -> None:
    def anticipate(later: Use) -> None:
        later.stab = later.move.is_attack and bool(later.type) and not later.move.rule.damage

    def convert(later: Use) -> None:
        if later.stab:
            later.user.become(later.type)
            del later.user.effects[use.move.name]

    use.user.gain(Rule(use.move.name, prepare=anticipate, begin=convert))


def _resist_last(use: Use) -> None:
    attack = use.target.history[-1].type

    def harm(kind: str) -> int:
        step = type_chart.step(attack, kind)
        return -2 if step is None else step

    use.user.become(min(type_chart.every_type(), key=harm))


def _pirouette(use: Use) -> None:
    if use.user.species.id == "meloetta" and not use.user.transformed:
        use.user.take_form("" if use.user.form else "meloettapirouette")


script(
    "transform",
    Rule(
        # House rule: or else a faster foe's Substitute would leave Ditto with no move at all.
        traits=("infiltrates", "once", "unborrowed"),
        about=phrase("battle.about.transform"),
        works=lambda use: not (use.user.transformed or use.target.transformed),
        hit=lambda use: use.user.transform(),
    ),
)
script("relicsong", Rule(hit=_pirouette))
script("conversion", Rule(about=phrase("battle.about.conversion"), hit=_convert))
script("conversion2", Rule(works=lambda use: use.target.last is not None, hit=_resist_last))
script("soak", Rule(hit=lambda use: use.target.become("Water")))
script("magicpowder", Rule(hit=lambda use: use.target.become("Psychic")))
script("forestscurse", _adds_type("Grass"))
script("trickortreat", _adds_type("Ghost"))
script("reflecttype", Rule(hit=lambda use: use.user.become(*use.target.types)))
script("burnup", _spends_type("Fire"))
script("doubleshock", _spends_type("Electric"))
script("electrify", Rule(hit=_electrifies))
script("iondeluge plasmafists", Rule(hit=lambda use: _electrifies(use, "Normal")))

script("gastroacid", Rule(hit=lambda use: use.target.take_abilities([])))
script(
    "coreenforcer", Rule(hit=given(lambda use: use.target.moved, lambda use: use.target.take_abilities([])))
)
script("worryseed", _gives("insomnia"))
script("simplebeam", _gives("simple"))
script("entrainment", Rule(hit=lambda use: use.target.take_abilities(use.user.abilities)))
script("roleplay doodle", Rule(hit=lambda use: use.user.take_abilities(use.target.abilities)))
script("skillswap", Rule(hit=_skill_swap))

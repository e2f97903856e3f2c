"""Moves that change a Pokémon's types or abilities."""

from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import Rule, given
from cardtable.games.pokermon.battle.engine.use import Use


def _adds_type(added: str) -> Rule:
    return Rule(hit=lambda use: use.target.become(*dict.fromkeys((*use.target.types, added))))


def _spends_type(spent: str) -> Rule:
    return Rule(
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

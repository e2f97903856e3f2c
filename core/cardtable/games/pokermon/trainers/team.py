"""The answers to `team` and `evolve`."""

import re

from cardtable.games.pokermon.battle import find_species
from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.plugin import Phrase, Quote, Refusal, phrase

_PAGE = 10
_INTO = re.compile(r"\s(?:into|to)\s|->|→|,", re.IGNORECASE)


def describe_team(trainer: Trainer, text: str) -> Phrase:
    if not trainer.roster:
        return phrase("team.empty", cc=trainer.cc, uc=trainer.uc)
    pages = -(-len(trainer.roster) // _PAGE)
    word = next(iter(text.split()), "")
    page = int(word) if word.isdecimal() and len(word) < 5 else 1
    if not 1 <= page <= pages:
        raise Refusal("team.no_such_page", given=Quote(word), count=pages)
    lines = [_describe(pokemon) for pokemon in trainer.roster[(page - 1) * _PAGE : page * _PAGE]]
    if page < pages:
        lines.append(phrase("team.more", page=page + 1))
    return phrase("team.roster", cc=trainer.cc, uc=trainer.uc, lines=lines)


def evolve(trainer: Trainer, text: str) -> Phrase:
    """K28. It keeps its nature and its counters."""
    old, *new = (part.strip(" .") for part in _INTO.split(text, maxsplit=1))
    if not old:
        raise Refusal("evolve.usage")
    kind = find_species(old)
    pokemon = trainer.find(kind.id)
    if pokemon is None:
        raise Refusal("evolve.not_yours", pokemon=kind.name)
    if not kind.can_evolve:
        raise Refusal("evolve.last_stage", pokemon=kind.name)
    if pokemon.table is not None:
        raise Refusal("evolve.busy", pokemon=kind.name)
    if pokemon.ec < pokemon.full_ec:
        raise Refusal("evolve.too_soon", pokemon=kind.name, ec=pokemon.ec, full=pokemon.full_ec)
    stages = [stage.name for stage in kind.later_stages]
    if not any(new):
        raise Refusal("evolve.into_what", pokemon=kind.name, stages=stages, first=stages[0])
    stage = find_species(new[0])
    if stage.name not in stages:
        raise Refusal("evolve.not_a_stage", pokemon=kind.name, species=stage.name, stages=stages)
    if trainer.find(stage.id):
        raise Refusal("evolve.have_one", species=stage.name)
    pokemon.species = stage.id
    return phrase("evolve.done", pokemon=kind.name, species=stage.name)


def _describe(pokemon: Pokemon) -> Phrase:
    facts = [
        phrase("team.progress", name=name, amount=amount, full=full)
        for name, amount, full in (("EC", pokemon.ec, pokemon.full_ec), ("DC", pokemon.dc, pokemon.full_dc))
        if full
    ]
    facts += [
        phrase("counter", amount=pokemon.mc, name="MC"),
        phrase("counter", amount=pokemon.koc, name="KOC"),
    ]
    if pokemon.unlocked_ability:
        facts.append(phrase("team.hidden_ability", ability=pokemon.unlocked_ability))
    if pokemon.table is not None:
        facts.append(phrase("team.busy"))
    elif 0 < pokemon.full_ec <= pokemon.ec:
        facts.append(phrase("team.can_evolve"))
    key = "team.pokemon_with_nature" if pokemon.nature else "team.pokemon"
    return phrase(key, pokemon=pokemon.kind.name, nature=pokemon.nature.capitalize(), facts=facts)

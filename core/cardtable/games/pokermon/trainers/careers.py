"""Brings a trainer's Pokémon to a table, and takes it home with its prizes (K2, K3, K26)."""

from collections.abc import Mapping

from pydantic import JsonValue

from cardtable.games.pokermon.battle import (
    Fighter,
    calc,
    can_only_struggle,
    dex,
    fresh,
    read_pokemon,
    unsupported_abilities,
    well_supported,
)
from cardtable.games.pokermon.trainers.prizes import Prize, pay
from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.games.pokermon.trainers.team import describe_team, evolve
from cardtable.plugin import Admission, Careers, Entry, Options, Phrase, Record, Refusal, Stream, phrase


class Trainers(Careers):
    def admit(self, record: Record, text: str, options: Options, table: str, chance: Stream) -> Admission:
        trainer = Trainer.load(record)
        held = trainer.free(table)
        legendaries = bool(options["legendaries"])
        if text.strip():
            pokemon = _named(trainer, text, legendaries)
        else:
            pokemon = held[0] if held else _any_free(trainer, legendaries, chance)
        pokemon.table = table
        trainer.roster = [pokemon, *(other for other in trainer.roster if other is not pokemon)]
        entry: Entry = {
            "species": pokemon.species,
            "nature": pokemon.nature,
            "hidden": bool(pokemon.unlocked_ability),
        }
        return Admission(trainer.save(), entry, pokemon.kind.name, _warnings(fighter_of(entry)))

    def release(self, record: Record, table: str) -> Record:
        trainer = Trainer.load(record)
        return trainer.save() if trainer.free(table) else record

    def reward(self, record: Record, prize: Mapping[str, JsonValue]) -> tuple[Record, Phrase | None]:
        trainer = Trainer.load(record)
        words = pay(trainer, Prize.model_validate(prize))
        return trainer.save(), words

    def answer(self, record: Record, command: str, text: str) -> tuple[Record, Phrase]:
        if command in ("dex", "calc"):
            return record, dex(text) if command == "dex" else calc(text)
        trainer = Trainer.load(record)
        if command == "team":
            return record, describe_team(trainer, text)
        words = evolve(trainer, text)
        return trainer.save(), words


def fighter_of(entry: Entry) -> Fighter:
    return fresh(str(entry["species"]), str(entry.get("nature", "")), hidden=bool(entry.get("hidden")))


def _warnings(fighter: Fighter) -> list[Phrase]:
    warnings = []
    if idle := unsupported_abilities(fighter):
        warnings.append(phrase("admit.unsupported", pokemon=fighter.name, abilities=idle, count=len(idle)))
    if can_only_struggle(fighter):
        warnings.append(phrase("admit.struggle", pokemon=fighter.name))
    return warnings


def _named(trainer: Trainer, text: str, legendaries: bool) -> Pokemon:
    kind, nature = read_pokemon(text)
    if kind.legendary and not legendaries:
        raise Refusal("admit.legendary", pokemon=kind.name)
    pokemon = trainer.find(kind.id) or Pokemon(species=kind.id)
    if pokemon.table is not None:
        raise Refusal("admit.busy", pokemon=kind.name)
    if nature is not None:
        pokemon.nature = nature
    return pokemon


def _any_free(trainer: Trainer, legendaries: bool, chance: Stream) -> Pokemon:
    for pokemon in trainer.roster:
        if pokemon.table is None and (legendaries or not pokemon.kind.legendary):
            return pokemon
    owned = {pokemon.species for pokemon in trainer.roster}
    return Pokemon(species=chance.choice([kind.id for kind in well_supported() if kind.id not in owned]))

"""Brings a trainer's Pokémon to a table, and takes it home with its prizes (K2, K3, K26, K31)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import JsonValue

from cardtable.games.pokermon.battle import (
    Fighter,
    Species,
    calc,
    can_only_struggle,
    dex,
    fresh,
    read_pokemon,
    starters,
    well_supported,
)
from cardtable.games.pokermon.battle.editions import LATEST
from cardtable.games.pokermon.options import is_earned
from cardtable.games.pokermon.trainers import menus
from cardtable.games.pokermon.trainers.prizes import Prize, pay
from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.games.pokermon.trainers.spending import spend
from cardtable.games.pokermon.trainers.team import show_team
from cardtable.plugin import (
    Admission,
    Careers,
    Entry,
    Offer,
    Options,
    Phrase,
    Record,
    Refusal,
    Reply,
    Stream,
    phrase,
)

_CHOICES, _OWN_CHOICES = 8, 4


class Trainers(Careers):
    def admit(self, record: Record, text: str, options: Options, table: str, chance: Stream) -> Admission:
        trainer = Trainer.load(record)
        held = trainer.free(table)
        text, notes = text.strip(), []
        if text.lower() == "choose":
            raise _menu(trainer, options, chance)
        if text:
            pokemon = _named(trainer, text, options)
        elif ready := _ready(trainer, options):
            pokemon = next((one for one in ready if one in held), ready[0])
        else:
            pokemon = _drawn(trainer, options, chance)
            if pokemon.raised:
                notes.append(phrase("admit.first_raised", pokemon=pokemon.kind.name))
        pokemon.table = table
        trainer.roster = [pokemon, *(other for other in trainer.roster if other is not pokemon)]
        entry: dict[str, JsonValue] = {
            "species": pokemon.species,
            "nature": pokemon.nature,
            "hidden": bool(pokemon.unlocked_ability),
        }
        if is_earned(options):
            entry["taught"] = list(pokemon.taught)
        if can_only_struggle(fighter_of(entry)):
            notes.append(phrase("admit.struggle", pokemon=pokemon.kind.name))
        return Admission(trainer.save(), entry, pokemon.kind.name, notes)

    def lobby_offers(self, options: Options) -> Sequence[Offer]:
        return (menus.CHOOSE,)

    def release(self, record: Record, table: str) -> Record:
        trainer = Trainer.load(record)
        return trainer.save() if trainer.free(table) else record

    def reward(self, record: Record, prize: Mapping[str, JsonValue]) -> tuple[Record, Phrase | None]:
        trainer = Trainer.load(record)
        words = pay(trainer, Prize.model_validate(prize))
        return trainer.save() if words else record, words

    def answer(self, record: Record, command: str, text: str) -> tuple[Record, Phrase]:
        reply = self.reply(record, command, text)
        return reply.record, reply.words

    def reply(self, record: Record, command: str, text: str) -> Reply:
        if command in ("dex", "calc"):
            return Reply(record, dex(text) if command == "dex" else calc(text))
        trainer = Trainer.load(record)
        if command == "team":
            return Reply(record, *show_team(trainer, text.strip()))
        words, offers = spend(trainer, command, text.strip())
        return Reply(trainer.save(), words, offers)


def fighter_of(entry: Entry, edition: int = LATEST) -> Fighter:
    fighter = fresh(str(entry["species"]), str(entry.get("nature", "")), hidden=bool(entry.get("hidden")))
    taught = entry.get("taught")
    return replace(
        fighter, edition=edition, taught=tuple(map(str, taught)) if isinstance(taught, list) else None
    )


def _named(trainer: Trainer, text: str, options: Options) -> Pokemon:
    kind, nature = read_pokemon(text)
    if kind.legendary and not options["legendaries"]:
        raise Refusal("admit.legendary", pokemon=kind.name)
    pokemon = trainer.find(kind.id) or Pokemon(species=kind.id)
    if is_earned(options) and not pokemon.raised:
        offers = [] if kind.legendary else [menus.buy(kind.first_stage)]
        raise Refusal("admit.not_raised", offers=offers, pokemon=kind.name)
    if pokemon.table is not None:
        raise Refusal("admit.busy", pokemon=kind.name)
    if nature is not None:
        pokemon.nature = nature
    return pokemon


def _ready(trainer: Trainer, options: Options) -> list[Pokemon]:
    """Those of the roster that could enter now."""
    return [
        pokemon
        for pokemon in trainer.roster
        if pokemon.table is None
        and (options["legendaries"] or not pokemon.kind.legendary)
        and (pokemon.raised or not is_earned(options))
    ]


def _drawn(trainer: Trainer, options: Options, chance: Stream) -> Pokemon:
    if not is_earned(options):
        return Pokemon(species=chance.choice(_not_owned(trainer, well_supported())).id)
    if trainer.has_raised:
        raise Refusal("admit.all_busy", offers=[menus.SHOP])
    return Pokemon(species=chance.choice(_not_owned(trainer, starters())).id, raised=True)


def _menu(trainer: Trainer, options: Options, chance: Stream) -> Refusal:
    own = [pokemon.kind for pokemon in _ready(trainer, options)]
    if is_earned(options):
        key = "admit.choose_raised" if trainer.has_raised else "admit.choose_first"
        return Refusal(key, offers=[*menus.join(own[:_CHOICES]), menus.SHOP])
    own, others = own[:_OWN_CHOICES], _not_owned(trainer, well_supported())
    drawn = chance.deal(others, min(len(others), _CHOICES - len(own)))
    return Refusal("admit.choose", offers=menus.join([*own, *drawn]))


def _not_owned(trainer: Trainer, kinds: Sequence[Species]) -> list[Species]:
    owned = {pokemon.species for pokemon in trainer.roster}
    return [kind for kind in kinds if kind.id not in owned]

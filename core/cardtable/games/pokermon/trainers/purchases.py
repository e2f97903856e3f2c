"""What counters buy, and at what price (K28, K32, K33). Nothing here takes a counter: `spending` does."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from cardtable.games.pokermon.battle import Species, ability_by_id, find_species
from cardtable.games.pokermon.battle.naming import species_names
from cardtable.games.pokermon.battle.orders.legality import legal_move
from cardtable.games.pokermon.battle.spelling import key, short
from cardtable.games.pokermon.trainers import menus
from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.plugin import Fact, Refusal

_INTO = re.compile(r"\s(?:into|to)\s|->|→|,", re.IGNORECASE)
_LESSON = 2


@dataclass(frozen=True, slots=True)
class Purchase:
    """`text` asks for it again. It costs `price` of `counter`, and `deliver` changes the record."""

    text: str
    counter: str
    price: int
    pokemon: Pokemon | None
    facts: dict[str, Fact]
    deliver: Callable[[], None]


def buy(trainer: Trainer, text: str) -> Purchase:
    if not text:
        raise Refusal("buy.usage" if trainer.has_raised else "buy.usage_free", offers=menus.for_sale(trainer))
    kind = find_species(text)
    if kind.legendary:
        raise Refusal("buy.legendary", pokemon=kind.name)
    if (first := kind.first_stage) is not kind:
        raise Refusal("buy.evolved", offers=[menus.buy(first)], pokemon=kind.name, first=first.name)
    owned = trainer.find(kind.id)
    if owned and owned.raised:
        raise Refusal("buy.have_one", pokemon=kind.name)
    if owned and owned.table is not None:
        raise Refusal("spend.busy", pokemon=kind.name)

    def deliver() -> None:
        if owned:
            owned.raised = True
        else:
            trainer.roster.insert(0, Pokemon(species=kind.id, raised=True))

    price = (2 if kind.can_evolve else 4) * trainer.has_raised
    return Purchase(kind.id, "CC", price, None, {"pokemon": kind.name}, deliver)


def teach(trainer: Trainer, text: str) -> Purchase:
    name, lesson = _split_after_species(text)
    pokemon = _at_home(trainer, name, "teach")
    kind = pokemon.kind
    if not pokemon.raised:
        raise Refusal("teach.not_raised", offers=[menus.buy(kind.first_stage)], pokemon=kind.name)
    if not lesson:
        raise Refusal("teach.what", offers=menus.lessons(pokemon), pokemon=kind.name, price=_LESSON)
    move = legal_move(lesson, kind)
    if all(unknown.id != move.id for unknown in pokemon.unknown_moves):
        raise Refusal("teach.known", pokemon=kind.name, move=move.name)
    facts: dict[str, Fact] = {"pokemon": kind.name, "move": move.name}
    return Purchase(
        f"{kind.id} {move.id}", "MC", _LESSON, pokemon, facts, lambda: pokemon.taught.append(move.id)
    )


def unlock(trainer: Trainer, text: str) -> Purchase:
    """The DC that a hidden ability still needs."""
    pokemon = _at_home(trainer, text, "unlock")
    kind = pokemon.kind
    if kind.hidden_ability is None:
        raise Refusal("unlock.none", pokemon=kind.name)
    facts: dict[str, Fact] = {"pokemon": kind.name, "ability": ability_by_id(kind.hidden_ability).name}
    if pokemon.unlocked_ability:
        raise Refusal("unlock.already", pokemon=kind.name, ability=pokemon.unlocked_ability)

    def deliver() -> None:
        pokemon.dc = pokemon.full_dc

    return Purchase(kind.id, "DC", pokemon.full_dc, pokemon, facts, deliver)


def evolve(trainer: Trainer, text: str) -> Purchase:
    """It keeps its nature, its moves and its counters. The price is the EC that it must have."""
    old, *new = (part.strip(" .") for part in _INTO.split(text, maxsplit=1))
    pokemon = _at_home(trainer, old, "evolve")
    kind = pokemon.kind
    if not kind.can_evolve:
        raise Refusal("evolve.last_stage", pokemon=kind.name)
    if pokemon.ec + pokemon.koc + trainer.uc < pokemon.full_ec:
        raise Refusal("evolve.too_soon", pokemon=kind.name, ec=pokemon.ec, full=pokemon.full_ec)
    stage = _later_stage(kind, "".join(new))
    other = trainer.find(stage.id)
    # One that was only borrowed for an open game must not bar a raised one from that stage for ever.
    if other and (other.raised or other.table is not None or not pokemon.raised):
        raise Refusal("evolve.have_one", species=stage.name)

    def deliver() -> None:
        pokemon.ec, pokemon.species = max(pokemon.ec, pokemon.full_ec), stage.id
        if other:
            trainer.roster = [kept for kept in trainer.roster if kept is not other]
            pokemon.dc = max(pokemon.dc, other.dc)
            pokemon.mc += other.mc
            pokemon.koc += other.koc

    facts: dict[str, Fact] = {"pokemon": kind.name, "species": stage.name}
    return Purchase(f"{kind.id}, {stage.id}", "EC", pokemon.full_ec, pokemon, facts, deliver)


def _later_stage(kind: Species, text: str) -> Species:
    stages = [stage.name for stage in kind.later_stages]
    offers = menus.stages(kind)
    if not text:
        raise Refusal("evolve.into_what", offers=offers, pokemon=kind.name, stages=stages, first=stages[0])
    stage = find_species(text)
    if stage.name not in stages:
        raise Refusal(
            "evolve.not_a_stage", offers=offers, pokemon=kind.name, species=stage.name, stages=stages
        )
    return stage


def _at_home(trainer: Trainer, name: str, command: str) -> Pokemon:
    """The trainer's Pokémon of this name, which must be between tournaments."""
    if not name:
        raise Refusal(f"{command}.usage")
    kind = find_species(name)
    pokemon = trainer.find(kind.id)
    if pokemon is None:
        raise Refusal("spend.not_yours", pokemon=kind.name)
    if pokemon.table is not None:
        raise Refusal("evolve.busy" if command == "evolve" else "spend.busy", pokemon=kind.name)
    return pokemon


def _split_after_species(text: str) -> tuple[str, str]:
    """The longest name of a species that `text` starts with, or else its first word, and the rest."""
    words = short(text, 2).replace(",", " ").split()
    lengths = (n for n in range(len(words), 0, -1) if key("".join(words[:n])) in species_names())
    length = next(lengths, 1)
    return " ".join(words[:length]), " ".join(words[length:])

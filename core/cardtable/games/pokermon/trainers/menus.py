"""The buttons for choosing a Pokémon and for spending on one. They name things by id, to stay short."""

from collections.abc import Iterable

from cardtable.games.pokermon.battle import Species, species_by_id
from cardtable.games.pokermon.battle.pokedex import showcase
from cardtable.games.pokermon.battle.type_chart import type_words
from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.plugin import Offer, Phrase, phrase

CHOOSE = Offer("join choose", phrase("button.choose"), opens_menu=True)
SHOP = Offer("buy", phrase("button.shop"), phrase("hint.shop"), opens_menu=True)

_FOR_SALE = "bulbasaur charmander squirtle pichu eevee gastly machop dratini"
_LESSONS = 6


def join(kinds: Iterable[Species]) -> list[Offer]:
    return [Offer(f"join {kind.id}", _label(kind), phrase("hint.join", pokemon=kind.name)) for kind in kinds]


def buy(kind: Species) -> Offer:
    return Offer(
        f"buy {kind.id}", phrase("button.buy", pokemon=kind.name), phrase("hint.buy", pokemon=kind.name)
    )


def for_sale(trainer: Trainer) -> list[Offer]:
    raised = {pokemon.species for pokemon in trainer.roster if pokemon.raised}
    return [
        Offer(f"buy {found}", _label(species_by_id(found)))
        for found in _FOR_SALE.split()
        if found not in raised
    ]


def lessons(pokemon: Pokemon) -> list[Offer]:
    """Endure, which keeps a trainer in a tournament, and the best attacks that it lacks."""
    unknown = pokemon.unknown_moves
    moves = [*(move for move in unknown if move.id == "endure"), *showcase(pokemon.kind, unknown)]
    return [
        Offer(
            f"teach {pokemon.species} {move.id}",
            phrase("button.lesson", move=move.name, type=type_words(move.type)),
            phrase("hint.lesson", pokemon=pokemon.kind.name, move=move.name),
        )
        for move in moves[:_LESSONS]
    ]


def stages(kind: Species) -> list[Offer]:
    return [Offer(f"evolve {kind.id},{stage.id}", _label(stage)) for stage in kind.later_stages]


def for_pokemon(pokemon: Pokemon) -> list[Offer]:
    """All that its trainer could spend on it."""
    kind = pokemon.kind
    if pokemon.table is not None:
        return []
    open_to = {
        "evolve": kind.can_evolve,
        "teach": pokemon.raised,
        "unlock": pokemon.dc < pokemon.full_dc,
        "buy": not (pokemon.raised or kind.legendary) and kind.first_stage is kind,
    }
    return [
        Offer(
            f"{command} {kind.id}",
            phrase(f"button.spend.{command}"),
            phrase("hint.spend", command=command, pokemon=kind.name),
            opens_menu=command in ("evolve", "teach"),
        )
        for command, possible in open_to.items()
        if possible
    ]


def _label(kind: Species) -> Phrase:
    return phrase("button.species", pokemon=kind.name, types=type_words(*kind.types))

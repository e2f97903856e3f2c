"""The answer to `team`."""

from cardtable.games.pokermon.battle import find_species
from cardtable.games.pokermon.battle.engine.move import move_by_id
from cardtable.games.pokermon.trainers import menus
from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.games.pokermon.trainers.spending import spend
from cardtable.plugin import Offer, Phrase, Quote, Refusal, phrase

_PAGE = 10


def describe_team(trainer: Trainer, text: str) -> Phrase:
    """The words of `show_team`, without its buttons."""
    return show_team(trainer, text)[0]


def evolve(trainer: Trainer, text: str) -> Phrase:
    """The words of `spend` for an evolution, without its buttons."""
    return spend(trainer, "evolve", text)[0]


def show_team(trainer: Trainer, text: str) -> tuple[Phrase, list[Offer]]:
    """A page of the roster, or one Pokémon by its name, with buttons that lead to spending."""
    if not trainer.roster:
        return phrase("team.empty", cc=trainer.cc, uc=trainer.uc), [menus.SHOP]
    if pokemon := _named(trainer, text):
        lines = [_describe(pokemon)]
        if pokemon.taught:
            lines.append(phrase("team.taught", moves=[move_by_id(move).name for move in pokemon.taught]))
        return phrase("team.roster", cc=trainer.cc, uc=trainer.uc, lines=lines), menus.for_pokemon(pokemon)
    pages = -(-len(trainer.roster) // _PAGE)
    word = next(iter(text.split()), "")
    page = int(word) if word.isdecimal() and len(word) < 5 else 1
    if not 1 <= page <= pages:
        raise Refusal("team.no_such_page", given=Quote(word), count=pages)
    shown = trainer.roster[(page - 1) * _PAGE : page * _PAGE]
    lines = [_describe(pokemon) for pokemon in shown]
    offers = [Offer(f"team {one.species}", phrase("button.pokemon", pokemon=one.kind.name)) for one in shown]
    if page < pages:
        lines.append(phrase("team.more", page=page + 1))
        offers.append(Offer(f"team {page + 1}", phrase("button.more")))
    return phrase("team.roster", cc=trainer.cc, uc=trainer.uc, lines=lines), [*offers, menus.SHOP]


def _named(trainer: Trainer, text: str) -> Pokemon | None:
    """A number is a page, and any other text that names none of the roster is only talk."""
    try:
        return None if text.isdecimal() else trainer.find(find_species(text).id)
    except Refusal:
        return None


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
    if pokemon.raised:
        facts.append(phrase("team.raised"))
    if pokemon.unlocked_ability:
        facts.append(phrase("team.hidden_ability", ability=pokemon.unlocked_ability))
    if pokemon.table is not None:
        facts.append(phrase("team.busy"))
    elif 0 < pokemon.full_ec <= pokemon.ec:
        facts.append(phrase("team.can_evolve"))
    key = "team.pokemon_with_nature" if pokemon.nature else "team.pokemon"
    return phrase(key, pokemon=pokemon.kind.name, nature=pokemon.nature.capitalize(), facts=facts)

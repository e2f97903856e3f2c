"""Finds the species, and the nature, that a player names."""

from collections.abc import Iterator
from functools import cache

from cardtable.games.pokermon.battle.natures import every_nature
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.species import Species, species_by_id
from cardtable.games.pokermon.battle.spelling import ALIKE, key, nearest, short
from cardtable.plugin import Quote, Refusal

_ALSO_SAID = {
    "alola": "alolan", "galar": "galarian", "hisui": "hisuian", "paldea": "paldean",
    "f": "female", "m": "male", "gmax": "gigantamax",
}  # fmt: skip


def find_species(text: str) -> Species:
    """The species that all of `text` names. Raises `Refusal` with the nearest name."""
    typed = key(short(text))
    if not typed:
        raise Refusal("battle.species.missing")
    if typed in species_names():
        return species_by_id(species_names()[typed])
    if typed.isdecimal():
        return _by_number(int(typed))
    if typed in barred_names():
        name, base = table("barred")[barred_names()[typed]]
        raise Refusal("battle.species.barred", name=name, nearest=species_by_id(base).name)
    named = next((word for word in map(key, text.split()) if word in species_names()), None)
    if closest := named or nearest(typed, species_names(), likeness=ALIKE):
        name = species_by_id(species_names()[closest]).name
        raise Refusal("battle.species.unknown", given=Quote(text, 30), nearest=name)
    raise Refusal("battle.species.nothing", given=Quote(text, 30))


def _by_number(number: int) -> Species:
    """A species comes before its forms in the data."""
    rows = table("species")
    for found, row in rows.items():
        if row["number"] == number:
            return species_by_id(found)
    raise Refusal("battle.species.number", last=str(max(row["number"] for row in rows.values())))


def read_pokemon(text: str) -> tuple[Species, str | None]:
    """A species and its nature, if one is given before or after it: "charizard modest" gives "modest"."""
    words = [word for word in short(text).replace(",", " ").split() if key(word) != "nature"]
    if len(words) > 1 and key(text) not in species_names():
        splits = ((words[-1], " ".join(words[:-1])), (words[0], " ".join(words[1:])))
        for word, rest in splits:
            if key(word) in every_nature():
                return find_species(rest), key(word)
            if key(word) == "neutral":
                return find_species(rest), ""
        for word, rest in splits:
            if key(rest) in species_names() and (closest := nearest(key(word), every_nature(), likeness=0.7)):
                raise Refusal("battle.species.nature", given=Quote(word, 30), nearest=closest.title())
    return find_species(text), None


@cache
def species_names() -> dict[str, str]:
    """Every way to name a species, as a key, with its id."""
    names = {way: found for found, row in table("species").items() for way in _ways(row["name"])}
    return names | table("variants") | {found: found for found in table("species")}


@cache
def barred_names() -> dict[str, str]:
    return {way: found for found, (name, _) in table("barred").items() for way in _ways(name)}


def _ways(name: str) -> Iterator[str]:
    """Ninetales-Alola is also Alolan Ninetales, and Charizard-Mega-X is Mega Charizard X."""
    yield key(name)
    base, *form = [key(part) for part in name.split("-")]
    if form:
        rest = "".join(form[1:])
        for first in dict.fromkeys((form[0], _ALSO_SAID.get(form[0], form[0]))):
            yield from (base + first + rest, first + base + rest, first + rest + base)

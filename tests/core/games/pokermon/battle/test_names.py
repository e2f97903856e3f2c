import pytest

from cardtable.games.pokermon.battle import find_species, read_pokemon
from tests.support.battle import refusal


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("mr mime", "Mr. Mime"), ("Farfetch’d", "Farfetch’d"), ("farfetch'd", "Farfetch’d"),
        ("flabebe", "Flabébé"), ("alolan ninetales", "Ninetales-Alola"),
        ("ninetales alola", "Ninetales-Alola"),
        ("Galarian Mr. Mime", "Mr. Mime-Galar"), ("nidoran♀", "Nidoran-F"),
        ("male nidoran", "Nidoran-M"),
        ("wash rotom", "Rotom-Wash"), ("ＰＩＫＡＣＨＵ", "Pikachu"), ("type null", "Type: Null"),
        ("hooh", "Ho-Oh"),
        ("vivillon ocean", "Vivillon"), (" porygon\u00a02 ", "Porygon2"),
    ],
)  # fmt: skip
def test_species_are_read_as_people_type_them(typed, name):
    assert find_species(typed).name == name


@pytest.mark.parametrize(
    ("typed", "nature"),
    [("mr mime", None), ("mr mime modest", "modest"), ("Modest Mr. Mime", "modest"),
     ("mr mime (timid)", "timid"), ("mr mime, bold nature", "bold"), ("mr mime neutral", "")],
)  # fmt: skip
def test_a_nature_may_come_before_or_after(typed, nature):
    species, read = read_pokemon(typed)
    assert (species.id, read) == ("mrmime", nature)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("charzard modest", "I don't know a Pokémon called charzard. The nearest is Charizard."),
        ("galarian pikachu", "I don't know a Pokémon called galarian pikachu. The nearest is Pikachu."),
        ("charizard modst", "modst isn't a nature. The nearest is Modest."),
        ("mega gengar", "Gengar-Mega exists only in battle or with an item, so it can't enter. Gengar can."),
        ("?", "Name a Pokémon, such as Charizard."),
    ],
)
def test_a_bad_name_gets_the_reason_and_the_nearest_choice(typed, answer):
    assert refusal(read_pokemon, typed) == answer

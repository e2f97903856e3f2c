"""Weather, terrain and other effects that moves and abilities both bring."""

from collections.abc import Callable

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.rule import HALF, Rule, Trait, given, times
from cardtable.games.pokermon.battle.engine.status import LINGERING, MAJOR
from cardtable.games.pokermon.battle.engine.use import Use


def bring_weather(maker: Battler, weather: Rule) -> None:
    if spread(maker, weather, "weather"):
        maker.arena.weather_maker = maker


def spread(maker: Battler, rule: Rule, slot: str = "") -> bool:
    """Puts a rule on the field in place of whatever is in its slot, and says whether that is news."""
    slot = slot or rule.name
    if maker.arena.field.get(slot) is rule:
        return False
    maker.arena.field[slot] = rule
    maker.arena.say("field", name=rule.name)
    maker.arena.field_changed()
    return True


def _favours(strong: str, weak: str) -> Callable[[Use], int]:
    return lambda use: 3 if use.type == strong else -3 if use.type == weak else 0


def _buffets(proof: Trait, *immune: str) -> Callable[[Battler], None]:
    def buffet(battler: Battler) -> None:
        if set(immune).isdisjoint(battler.types) and not battler.has(proof):
            battler.suffer(LINGERING, scores=battler.arena.weather_maker is battler.foe)

    return buffet


def _charges(move_type: str) -> Callable[[Use], int]:
    return lambda use: 2 * (use.type == move_type and use.user.is_grounded)


RAIN = Rule("Rain", bonus=_favours("Water", "Fire"))
SUN = Rule("Sun", bonus=_favours("Fire", "Water"), wards=lambda _, trouble: trouble == "frz")
SAND = Rule("Sandstorm", end=_buffets("sandproof", "Rock", "Ground", "Steel"))
HAIL = Rule("Hail", end=_buffets("hailproof", "Ice"))
SNOW = Rule("Snow", armour=lambda use: 3 * (use.is_physical and "Ice" in use.target.types))
WINTRY = (HAIL.name, SNOW.name)
SCREENS = ("Reflect", "Light Screen", "Aurora Veil")

ELECTRIC_TERRAIN = Rule(
    "Electric Terrain",
    bonus=_charges("Electric"),
    wards=lambda battler, trouble: trouble in ("slp", "yawn") and battler.is_grounded,
)
PSYCHIC_TERRAIN = Rule(
    "Psychic Terrain",
    bonus=_charges("Psychic"),
    blocks=lambda use: use.priority > 0 and use.target.is_grounded,
)
MISTY_TERRAIN = Rule(
    "Misty Terrain",
    screen=lambda use: HALF if use.type == "Dragon" and use.target.is_grounded else 1,
    wards=lambda battler, trouble: trouble in (*MAJOR, "confusion") and battler.is_grounded,
)
QUAKES = ("earthquake", "bulldoze", "magnitude")
GRASSY_TERRAIN = Rule(
    "Grassy Terrain",
    bonus=_charges("Grass"),
    screen=times(HALF, lambda use: use.move.id in QUAKES and use.target.is_grounded),
)

WEATHER_TYPES = {RAIN.name: "Water", SUN.name: "Fire", SAND.name: "Rock", HAIL.name: "Ice", SNOW.name: "Ice"}
TERRAIN_TYPES = {
    ELECTRIC_TERRAIN.name: "Electric",
    PSYCHIC_TERRAIN.name: "Psychic",
    MISTY_TERRAIN.name: "Fairy",
    GRASSY_TERRAIN.name: "Grass",
}

CHARGED = Rule(
    "Charge",
    scale=times(2, lambda use: use.type == "Electric"),
    after=given(
        lambda use: use.type == "Electric" and use.move.is_attack, lambda use: use.user.shed("Charge")
    ),
)

"""A Pokémon during a round."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING

from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.rule import Number, Rule, Trait
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.natures import leaning
from cardtable.games.pokermon.battle.ranks import rank, weight_class
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.species import STATS
from cardtable.games.pokermon.battle.type_chart import type_words
from cardtable.plugin import Fact

if TYPE_CHECKING:
    from cardtable.games.pokermon.battle.engine.arena import Arena
    from cardtable.games.pokermon.battle.engine.move import Move
    from cardtable.games.pokermon.battle.engine.use import Use

FULL_ENERGY = 100
BATTLE_STATS = ("atk", "def", "spa", "spd", "spe")

_NATURE_SPEED = Fraction(115, 100)


class Battler:
    foe: "Battler"

    def __init__(self, arena: "Arena", fighter: Fighter, label: Fact) -> None:
        self.arena = arena
        self.label = label
        self.species = fighter.kind
        self.nature = fighter.nature
        #: The id of the form that it has taken in this round, if any.
        self.form = ""
        self.transformed = False
        self.types = self.species.types
        self.hectograms = self.species.hectograms
        self.max_hp = self.species.max_hp
        self.hp: int = fighter.hp
        self.first_hp = fighter.hp
        self.energy = FULL_ENERGY
        self.score = 0
        #: Ranks, except for Speed, which is the raw stat.
        self.stats = _stats(self.species.base_stats, fighter.nature)
        self.stages = dict.fromkeys((*BATTLE_STATS, "accuracy", "evasion"), 0)
        self.abilities = [ability_by_id(ability, fighter.edition).rule for ability in fighter.abilities]
        self.effects: dict[str, Rule] = {}
        self.status = ""
        #: Whether the foe caused the status, and so scores its damage.
        self.status_scores = False
        self.moves_to_lose = 0
        self.confused = False
        self.substitute = 0
        #: Its abilities are being ignored by the move in progress.
        self.pierced = False
        #: One entry for each move so far. A lost move has the outcome "lost".
        self.history: list[Use] = []
        self.begin_action()

    def begin_action(self) -> None:
        self.plan: Use | None = None
        self.moved = False
        self.flinched = False
        self.rose = False
        self.fell = False
        self.was_hurt = False
        #: The attack that took its HP in this action.
        self.hit_by: Use | None = None
        self.effects = {name: rule for name, rule in self.effects.items() if not rule.brief}

    def rules(self, *, pierced: bool | None = None) -> list[Rule]:
        """`pierced` leaves out abilities that can be ignored. By default the move in progress decides."""
        abilities = self.abilities
        if self.pierced if pierced is None else pierced:
            abilities = [rule for rule in abilities if "unbreakable" in rule.traits]
        if self.effects or self.arena.field:
            return [*self.effects.values(), *self.arena.field_rules(), *abilities]
        return abilities[:]

    def has(self, trait: Trait) -> bool:
        return any(trait in rule.traits for rule in self.rules())

    @property
    def is_down(self) -> bool:
        return self.hp <= 0 or self.energy <= 0

    @property
    def last(self) -> "Use | None":
        """Its previous move, unless that was lost."""
        return self.history[-1] if self.history and self.history[-1].outcome != "lost" else None

    @property
    def forced_move(self) -> "Move | None":
        return next((move for rule in self.rules() if rule.forces and (move := rule.forces(self))), None)

    @property
    def is_asleep(self) -> bool:
        return self.status == "slp" or self.has("comatose")

    @property
    def must_transform(self) -> bool:
        """Whether it is a Ditto that has no moves to fight with yet."""
        return self.species.copies_foe and not self.transformed

    @property
    def is_poisoned(self) -> bool:
        return self.status in ("psn", "tox")

    @property
    def is_grounded(self) -> bool:
        return self.has("grounded") or not ("Flying" in self.types or self.has("airborne"))

    @property
    def weight(self) -> int:
        hectograms: Number = self.hectograms
        for rule in self.rules():
            if rule.weight:
                hectograms *= rule.weight(self)
        return max(1, floor(hectograms))

    @property
    def weight_class(self) -> int:
        return weight_class(self.weight)

    @property
    def speed(self) -> Number:
        stage = self.stages["spe"]
        speed: Number = self.stats["spe"]
        if stage:
            factor = 1 + Fraction(3 * abs(stage), 4)
            speed = speed * factor if stage > 0 else speed / factor
        if self.status == "par" and not self.has("ignores_paralysis"):
            speed = Fraction(speed, 4)
        for rule in self.rules(pierced=False):
            if rule.speed:
                speed *= rule.speed(self)
        return speed

    def rank(self, stat: str) -> int:
        return max(0, self.stats[stat] + sum(rule.rank(self, stat) for rule in self.rules() if rule.rank))

    def share(self, parts: int) -> int:
        """Its full HP divided by `parts`."""
        return half_up(Fraction(self.max_hp, parts))

    def say(self, event: str, **facts: Fact) -> None:
        self.arena.say(event, who=self.label, **facts)

    def lose(self, amount: int, *, scores: bool) -> int:
        """Takes HP in silence, and gives how much there was to take. With `scores` it counts for the foe."""
        lost = min(amount, self.hp)
        self.hp -= lost
        self.was_hurt = self.was_hurt or lost > 0
        if scores:
            self.foe.score += lost
        return lost

    def suffer(self, amount: int, *, scores: bool, event: str = "loses") -> int:
        """Damage that is not an attack's."""
        if self.hp <= 0 or self.has("no_indirect"):
            return 0
        lost = self.lose(max(1, amount), scores=scores)
        self.say(event, amount=lost)
        return lost

    def drain(self, amount: int) -> None:
        """Takes in HP that it drew from the foe."""
        if self.foe.has("liquid_ooze"):
            self.suffer(amount, scores=True, event="oozed")
        elif 0 < self.hp < self.max_hp and not self.has("no_healing"):
            gained = min(amount, self.max_hp - self.hp)
            self.hp += gained
            self.say("drains", amount=gained)

    def gain(self, effect: Rule, event: str = "gains") -> None:
        """Starts a lasting effect, unless it has that one already. An empty `event` says nothing."""
        if effect.name not in self.effects:
            self.effects[effect.name] = effect
            if event:
                self.say(event, name=effect.name)

    def shed(self, *names: str) -> None:
        """Ends lasting effects."""
        for name in names:
            if self.effects.pop(name, None):
                self.say("ends", name=name)

    def take_abilities(self, abilities: list[Rule]) -> None:
        """Replaces its abilities, but for innate ones. Those that are new to it act as they do on entry."""
        abilities = [
            *(rule for rule in self.abilities if "innate" in rule.traits),
            *(rule for rule in abilities if "innate" not in rule.traits),
        ]
        if abilities != self.abilities and self.hp > 0:
            new = [rule for rule in abilities if rule not in self.abilities]
            self.abilities = list(abilities)
            self.say("abilities", count=len(abilities), names=[rule.name for rule in abilities])
            self.arena.fire(new, lambda rule: rule.enter, self)

    def become(self, *types: str) -> None:
        if types != self.types:
            self.types = types
            self.say("becomes", count=len(types), types=type_words(*types))

    def take_form(self, form: str) -> None:
        """Takes the types, stats and weight of a battle-only form, or with "" those of its species."""
        if form == self.form or self.hp <= 0:
            return
        self.form = form
        if form:
            row = table("battleForms")[form]
            name, base = row["name"], dict(zip(STATS, row["stats"], strict=True))
            self.types, self.hectograms = tuple(row["types"]), row["hectograms"]
        else:
            name, base = self.species.name, self.species.base_stats
            self.types, self.hectograms = self.species.types, self.species.hectograms
        self.stats = _stats(base, self.nature)
        self.say("form", name=name)

    def transform(self) -> None:
        """Becomes a copy of the foe in all but HP, energy and status."""
        foe = self.foe
        self.transformed = True
        self.species, self.types, self.hectograms = foe.species, foe.types, foe.hectograms
        self.stats, self.stages = dict(foe.stats), dict(foe.stages)
        self.say("form", name=foe.species.name)
        self.take_abilities(foe.abilities)


def _stats(base: Mapping[str, int], nature: str) -> dict[str, int]:
    raised, lowered = leaning(nature)
    stats = {stat: rank(base[stat]) + (stat == raised) - (stat == lowered) for stat in BATTLE_STATS}
    stats["spe"] = base["spe"]
    if raised == "spe":
        stats["spe"] = ceil(base["spe"] * _NATURE_SPEED)
    elif lowered == "spe":
        stats["spe"] = floor(base["spe"] / _NATURE_SPEED)
    return stats

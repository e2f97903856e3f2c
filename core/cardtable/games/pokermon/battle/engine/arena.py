"""What both sides share: the field, the dice and the account of what happens."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.rule import Number, Rule
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.plugin import Fact, Phrase, phrase

if TYPE_CHECKING:
    from cardtable.games.pokermon.battle.engine.damage import Sum

#: Gives a number from 1 to the number of sides. A low number makes a thing happen.
Dice: TypeAlias = Callable[[int], int]
Item = TypeVar("Item")


def middling(sides: int) -> int:
    """Dice for forecasts: whatever is likelier than not happens, and nothing else."""
    return sides // 2 + 1


class Arena:
    def __init__(self, fighters: Sequence[Fighter], dice: Dice, labels: Sequence[Fact] = ()) -> None:
        self.dice = dice
        self.edition = fighters[0].edition
        self.action = 0
        #: By slot: "weather", "terrain", or an effect's own name.
        self.field: dict[str, Rule] = {}
        self.weather_maker: Battler | None = None
        self.rolls: list[int] = []
        self.sums: list[tuple[int, Sum]] = []
        #: Both sides' HP after each action.
        self.health: list[tuple[int, int]] = []
        self.told: list[Phrase] = []
        #: The rolls in words, a group for each move.
        self.told_rolls: list[Phrase] = []
        self._untold_rolls: list[Phrase] = []
        labels = labels or [fighter.name for fighter in fighters]
        challenger, target = (Battler(self, *side) for side in zip(fighters, labels, strict=True))
        challenger.foe, target.foe = target, challenger
        self.sides = challenger, target

    def field_rules(self) -> Iterable[Rule]:
        if "weather" in self.field and not self.weather:
            return [rule for slot, rule in self.field.items() if slot != "weather"]
        return self.field.values()

    @property
    def weather(self) -> str:
        """The name of the weather, if there is one and it has any effect."""
        if "weather" not in self.field:
            return ""
        calm = any("calms_weather" in rule.traits for side in self.sides for rule in side.abilities)
        return "" if calm else self.field["weather"].name

    @property
    def terrain(self) -> str:
        return self.field["terrain"].name if "terrain" in self.field else ""

    @property
    def is_over(self) -> bool:
        return self.sides[0].is_down or self.sides[1].is_down

    def field_changed(self) -> None:
        for side in self.sides:
            self.fire(side.abilities, lambda rule: rule.adapts, side)

    def fire(
        self, rules: Iterable[Rule], hook: Callable[[Rule], Callable[[Item], object] | None], subject: Item
    ) -> None:
        """Calls a hook of each rule, and names the rule before whatever it had to say."""
        for rule in rules:
            if act := hook(rule):
                mark = len(self.told)
                act(subject)
                self.credit(rule, mark)

    def credit(self, rule: Rule, mark: int) -> None:
        """Names `rule` as the cause of all that was said since `told` had the length `mark`."""
        if rule.name and len(self.told) > mark:
            self.told[mark:] = [phrase("battle.event.cause", name=rule.name, events=self.told[mark:])]

    def say(self, event: str, **facts: Fact) -> None:
        self.told.append(Phrase(f"battle.event.{event}", facts))

    def roll(self, purpose: str, sides: int) -> int:
        return self._noted("die", purpose, self._throw(sides))

    def pick(self, purpose: str, items: Sequence[Item]) -> Item:
        return items[self.roll(purpose, len(items)) - 1]

    def chance(self, purpose: str, odds: Number, sides: int = 100) -> bool:
        """Whether a thing happens that does on `odds` of a die's sides. A certainty needs no roll."""
        if odds >= sides:
            return True
        rolled = self._throw(sides)
        kind = "yes" if rolled <= odds else "miss" if purpose == "hit" else "no"
        return self._noted(kind, purpose, rolled) <= odds

    def tell_rolls(self, move: str = "") -> None:
        if self._untold_rolls:
            key = "battle.roll.of_move" if move else "battle.roll.loose"
            self.told_rolls.append(phrase(key, move=move, rolls=self._untold_rolls))
            self._untold_rolls = []

    def _throw(self, sides: int) -> int:
        self.rolls.append(self.dice(sides))
        return self.rolls[-1]

    def _noted(self, kind: str, purpose: str, rolled: int) -> int:
        what = phrase(f"battle.roll.for.{purpose}")
        self._untold_rolls.append(phrase(f"battle.roll.{kind}", what=what, roll=rolled))
        return rolled

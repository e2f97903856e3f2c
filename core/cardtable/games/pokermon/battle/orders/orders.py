"""Orders, and the move that they call for."""

from dataclasses import dataclass

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.move import Move, move_by_id
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.orders.conditions import Condition, read_condition
from cardtable.plugin import Fact, phrase

ACTIONS = 3
MOST_SUBSTITUTIONS = 2
MOST_CONDITIONS = 2


@dataclass(frozen=True, slots=True)
class Substitution:
    conditions: tuple[Condition, ...]
    move: Move

    def __str__(self) -> str:
        return f"if {' and '.join(condition.text for condition in self.conditions)} then {self.move.name}"


@dataclass(frozen=True, slots=True)
class Orders:
    moves: tuple[Move, ...]
    substitutions: tuple[Substitution, ...] = ()

    def __str__(self) -> str:
        return "; ".join([" ~ ".join(move.name for move in self.moves), *map(str, self.substitutions)])

    def plan(self, side: Battler, foes_plan: Use | None) -> Use:
        """The move for the action that is starting. Only the challenger is told the foe's."""
        if forced := side.forced_move:
            return Use(side, forced)
        ordered = self.moves[side.arena.action - 1]
        for substitution in self.substitutions:
            if all(condition.test(side, foes_plan) for condition in substitution.conditions):
                if substitution.move is not ordered:
                    side.say("substitution", move=substitution.move.name)
                return Use(side, _in_place_of(substitution.move, side))
        return Use(side, _in_place_of(ordered, side))


def orders_in_words(canonical: str) -> Fact:
    """Orders as `Orders` writes them, for a reader in any language."""
    moves, *substitutions = canonical.split("; ")
    words: Fact = moves
    for substitution in substitutions:
        conditions, _, move = substitution.removeprefix("if ").rpartition(" then ")
        tests = [read_condition(text).words for text in conditions.split(" and ")]
        words = phrase("battle.when.rule", orders=words, conditions=tests, move=move)
    return words


def _in_place_of(move: Move, side: Battler) -> Move:
    """Ditto transforms before it uses a move of the foe's, and Mimic gives way to what it copied."""
    if side.must_transform and not side.species.knows(move.id):
        return move_by_id("transform")
    replacements = (rule.replaces(move) for rule in side.effects.values() if rule.replaces)
    return next(filter(None, replacements), move)

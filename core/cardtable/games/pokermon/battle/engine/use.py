"""One use of a move, as its user's and its target's rules shape it."""

from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from cardtable.games.pokermon.battle import type_chart
from cardtable.games.pokermon.battle.engine.arena import Arena
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.move import Move
from cardtable.games.pokermon.battle.engine.rule import Number, Rule, Trait
from cardtable.plugin import Fact

Outcome: TypeAlias = Literal["lost", "failed", "blocked", "missed", "hit"]

LEAST_BAP = 4
USUAL_HITS = 3
SLOW_PRIORITY = -2


class Use:
    def __init__(self, user: Battler, move: Move, *, echo: bool = False) -> None:
        self.user: Battler = user
        self.target: Battler = user.foe
        self.arena: Arena = user.arena
        self.move = move
        #: Set off by another move, so it sets off no further one.
        self.echo = echo
        #: How many moves of either side came before it.
        self.sequence = len(user.history) + len(user.foe.history)
        self.own = [move.rule, *user.rules()]
        self._traits = {trait for rule in self.own for trait in rule.traits}
        self.pierces = "pierces" in self._traits or "ignoreAbility" in move.flags
        self.type = move.type
        self.category = move.category
        self.flags = move.flags
        self.aimed = move.aimed
        #: False for an attack that is only being prepared, as Bide is at first.
        self.strikes = move.is_attack
        self.secondaries = move.secondaries
        self.effect = move.effect
        #: Whose attacking stat counts, and the stats where they are not the category's own.
        self.striker = user
        self.attack_stat = ""
        self.defence_stat = ""
        self.critical_bonus = 3
        #: Types of the target's whose immunity does not count.
        self.overcomes: tuple[str, ...] = ("Ghost",) if self.has("hits_ghosts") else ()
        self.usual_hits = USUAL_HITS if len(move.hits) == 2 else move.hits[0] if move.hits else 1
        self.hits = move.hits[-1] if move.hits and self.has("most_hits") else self.usual_hits
        self.critical = False
        self.outcome: Outcome = "lost"
        #: The HP that it took from the target or its substitute.
        self.dealt = 0
        self.hit_substitute = False
        #: What it added to its user's score, and the chance in percent that it had of landing.
        self.scored = 0
        self.odds: Number = 100
        for rule in self.own:
            if rule.type and (changed := rule.type(self)) is not None:
                self.type = changed
        self.stab = move.is_attack and self.type in user.types and not move.rule.damage
        for rule in self.own:
            if rule.prepare:
                rule.prepare(self)
        self.against = self.target.rules(pierced=self.pierces)

    def has(self, trait: Trait) -> bool:
        """Whether the move or its user has the trait."""
        return trait in self._traits

    def meets(self, trait: Trait) -> bool:
        """Whether the target has the trait, as far as this move is concerned."""
        return any(trait in rule.traits for rule in self.against)

    def say(self, event: str, **facts: Fact) -> None:
        self.user.say(event, move=self.move.name, foe=self.target.label, **facts)

    @property
    def is_physical(self) -> bool:
        return self.category == "physical"

    @property
    def is_special(self) -> bool:
        return self.category == "special"

    @property
    def touches(self) -> bool:
        return "contact" in self.flags

    @property
    def repeats(self) -> int:
        """How many times in a row its user has just used this move."""
        count = 0
        for earlier in reversed(self.user.history):
            if earlier.outcome == "lost" or earlier.move.id != self.move.id:
                break
            count += 1
        return count

    @cached_property
    def priority(self) -> int:
        last = self.user.last
        if "charge" in self.flags or (last and "recharge" in last.flags):
            return SLOW_PRIORITY
        return self.move.priority + sum(rule.priority(self) for rule in self.own if rule.priority)

    @cached_property
    def bap(self) -> Number:
        """For one hit, and unmodified."""
        bap = self.move.rule.bap(self) if self.move.rule.bap else -(-self.move.power // 10)
        return bap if self.move.hits else max(LEAST_BAP, bap)

    @cached_property
    def own_scale(self) -> Number:
        """What the move itself multiplies its BAP by."""
        return self.move.rule.scale(self) if self.move.rule.scale else 1

    @property
    def accuracy(self) -> Number:
        """In percent. 100 or more cannot miss."""
        if self.move.accuracy is None or not self.aimed:
            return 100
        aim = 0 if self.meets("ignores_stages") else self.user.stages["accuracy"]
        blind = self.has("ignores_stages") or self.has("ignores_evasion") or "ignoreEvasion" in self.flags
        stage = max(-6, min(6, aim - (0 if blind else self.target.stages["evasion"])))
        accuracy: Number = self.move.accuracy
        if stage:
            accuracy *= Fraction(3 + stage, 3) if stage > 0 else Fraction(3, 3 - stage)
        for rule in self.own:
            if rule.accuracy:
                accuracy *= rule.accuracy(self)
        for rule in self.against:
            if rule.evasion:
                accuracy *= rule.evasion(self)
        return accuracy

    @property
    def chart_steps(self) -> int:
        """The type steps before abilities."""
        own = sum(rule.steps(self) for rule in self.own if rule.steps)
        return type_chart.steps(self.type, self.target.types) + own

    @property
    def is_immune(self) -> bool:
        """Whether the target's types keep the move off."""
        if "powder" in self.flags and "Grass" in self.target.types:
            return True
        if any(kind in self.target.types for kind in self.move.rule.harmless_to):
            return True
        if not (self.move.is_attack or self.has("typed")):
            return False
        return any(
            type_chart.step(self.type, defence) is None
            and defence not in self.overcomes
            and not (defence == "Flying" and self.meets("grounded"))
            for defence in self.target.types
        )

    @property
    def blocker(self) -> Rule | None:
        return next((rule for rule in self.against if rule.blocks and rule.blocks(self)), None)

    @property
    def can_work(self) -> bool:
        return all(rule.works(self) for rule in self.own if rule.works)

    @property
    def meets_substitute(self) -> bool:
        passes = "bypasssub" in self.flags or self.has("infiltrates")
        return self.aimed and self.target.substitute > 0 and not passes

"""Battles with loaded dice, for testing one mechanic at a time."""

from dataclasses import dataclass, replace

import pytest

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.games.pokermon.battle import fresh, report
from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.engine.arena import Arena, middling
from cardtable.games.pokermon.battle.engine.move import move_by_id
from cardtable.games.pokermon.battle.orders.conditions import read_condition
from cardtable.games.pokermon.battle.orders.orders import Orders, Substitution
from cardtable.games.pokermon.battle.round import outcome, play_round
from cardtable.games.pokermon.battle.spelling import key
from cardtable.plugin import Refusal

#: Dice on which every chance in a hundred comes up, and dice on which none does.
LUCKY = {100: 1}
UNLUCKY = {100: 100}
CRITICAL = {16: 1, 8: 1}


def words(fact):
    voice = Renderer(load_catalogue(("cardtable.games.pokermon.battle",)), names=("Ann", "Bob"))
    return plain_text(voice.lines(fact))


def refusal(function, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        function(*arguments, **keywords)
    return words(caught.value.phrase)


def real(species, nature="", *, hidden=False, hp=None, **state):
    """A Pokémon as it is, with `state` set on it before the round."""
    fighter = fresh(species, nature, hidden=hidden)
    return replace(fighter, hp=hp or fighter.hp), state


def dummy(abilities="", *types, hp=None, **state):
    """110 HP, every rank 4, weight class 1, no type and no ability: its attacks on another deal their BAP."""
    return real("mew", hp=hp, abilities=abilities, types=types, **state)


@dataclass
class Bout:
    arena: Arena
    told: list

    @property
    def me(self):
        return self.arena.sides[0]

    @property
    def foe(self):
        return self.arena.sides[1]

    @property
    def outcome(self):
        return outcome(self.arena)

    @property
    def dealt(self):
        """The damage of each of the challenger's attacks that landed."""
        return [worked.damage for _, worked in self.arena.sums if worked.use.user is self.me]

    @property
    def taken(self):
        return [worked.damage for _, worked in self.arena.sums if worked.use.user is self.foe]

    @property
    def first(self):
        """Who moved first in each action that both moved in."""
        pairs = zip(self.me.history, self.foe.history, strict=False)
        return ["me" if mine.sequence < theirs.sequence else "foe" for mine, theirs in pairs]

    @property
    def text(self):
        return "\n".join(map(words, report.lines(self.arena, self.told)))


def moves(side):
    return [use.move.name for use in side.history]


def outcomes(side):
    return [use.outcome for use in side.history]


def spent(side):
    return 100 - side.energy


def bout(mine="", theirs="", me=None, foe=None, dice=None):
    """A round between dummies, of which the challenger is the faster, or between the sides given.

    Either may use any move, and idles once its moves run out. `dice` maps a die's sides to a roll, or to
    a list of rolls. Other rolls are middling: attacks over 50% hit, and nothing unlikely happens.
    """
    sides = (me or dummy(), foe or dummy())
    loaded = {size: list(roll) if isinstance(roll, list) else roll for size, roll in (dice or {}).items()}

    def throw(size):
        roll = loaded.get(size) or middling(size)
        return roll.pop(0) if isinstance(roll, list) else roll

    arena = Arena([fighter for fighter, _ in sides], throw, ("Me", "Foe"))
    if "abilities" in sides[1][1]:
        arena.sides[1].stats["spe"] = 90
    for battler, (_, state) in zip(arena.sides, sides, strict=True):
        for name, value in state.items():
            if name in ("stages", "stats"):
                getattr(battler, name).update(value)
            elif name == "abilities":
                battler.abilities = [_rule(ability) for ability in value.split()]
            else:
                setattr(battler, name, value)
    return Bout(arena, play_round(arena, (_orders(mine), _orders(theirs))))


def _rule(ability):
    return ability_by_id(ability).rule


def _orders(text):
    if isinstance(text, Orders):
        return text
    listed, *clauses = text.split("; if ")
    names = [*filter(None, listed.split(" ~ ")), "Splash", "Splash", "Splash"][:3]
    substitutions = [
        Substitution(tuple(map(read_condition, tests.split(" and "))), move_by_id(key(move)))
        for tests, move in (clause.split(" then ") for clause in clauses)
    ]
    return Orders(tuple(move_by_id(key(name)) for name in names), tuple(substitutions))

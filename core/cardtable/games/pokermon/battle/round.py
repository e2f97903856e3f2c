"""A round of three actions, and who won it (A1, A4, A11, A12)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from cardtable.games.pokermon.battle import report
from cardtable.games.pokermon.battle.editions import FIRST
from cardtable.games.pokermon.battle.engine.action import begin_action, enter, play_action
from cardtable.games.pokermon.battle.engine.arena import Arena, Dice
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.orders.orders import ACTIONS, Orders
from cardtable.games.pokermon.battle.orders.reading import stored_orders
from cardtable.plugin import Fact, Phrase, Stream

Outcome: TypeAlias = Literal["win", "lose", "draw", "ko", "koed", "double_ko"]


@dataclass(frozen=True, slots=True)
class Result:
    """Pairs are (challenger, target), and `outcome` is the challenger's. A fallen Pokémon has 0 HP.

    `report` is a line an action, then one of rolls and one of scores. `sums` is a line for each attack.
    `summary` is the short report, with no rolls or energy.
    `rolls` is all that `retell` needs to give the same result again.
    """

    outcome: Outcome
    hp: tuple[int, int]
    scores: tuple[int, int]
    report: tuple[Phrase, ...]
    sums: tuple[Phrase, ...]
    rolls: tuple[int, ...]
    summary: tuple[Phrase, ...] = ()
    #: What the short report leaves out, apart from the sums.
    details: tuple[Phrase, ...] = ()
    #: Both Pokémon as they are to be kept for their next battles.
    after: tuple[Fighter, ...] = ()
    #: Their HP after each line of `summary`.
    health: tuple[tuple[int, int], ...] = ()


def fight(
    fighters: tuple[Fighter, Fighter],
    orders: tuple[str, str],
    chance: Stream,
    trainers: tuple[Fact, Fact] | None = None,
) -> Result:
    """Fights a round. `trainers`, such as two `Seat`s, tell two of one species apart in the report."""
    return _result(fighters, orders, chance.roll, trainers)


def retell(
    fighters: tuple[Fighter, Fighter],
    orders: tuple[str, str],
    rolls: Sequence[int],
    trainers: tuple[Fact, Fact] | None = None,
) -> Result:
    """The same result again from its `rolls`, so that a game need not store phrases to give the sums."""
    remaining = iter(rolls)
    return _result(fighters, orders, lambda _: next(remaining), trainers)


def play_round(arena: Arena, orders: Sequence[Orders]) -> list[list[Phrase]]:
    """What was said on entry, and then in each action."""
    challenger, target = arena.sides
    enter(arena)
    told = [arena.told]
    while arena.action < ACTIONS and not arena.is_over:
        arena.told = []
        begin_action(arena)
        answer = orders[1].plan(target, None)
        play_action(arena, (orders[0].plan(challenger, answer), answer))
        told.append(arena.told)
        arena.health.append((challenger.hp, target.hp))
    for side in arena.sides:
        if side.is_down:
            side.say("falls" if side.hp <= 0 else "exhausted")
            side.hp = 0
    return told


def outcome(arena: Arena) -> Outcome:
    challenger, target = arena.sides
    if challenger.is_down:
        return "double_ko" if target.is_down else "koed"
    if target.is_down:
        return "ko"
    return (
        "draw" if challenger.score == target.score else "win" if challenger.score > target.score else "lose"
    )


def _result(
    fighters: tuple[Fighter, Fighter], orders: tuple[str, str], dice: Dice, trainers: tuple[Fact, Fact] | None
) -> Result:
    arena = Arena(fighters, dice, report.labels(fighters, trainers))
    kinds = fighters[0].kind_against(fighters[1]), fighters[1].kind_against(fighters[0])
    read = [stored_orders(text, kind) for text, kind in zip(orders, kinds, strict=True)]
    told = play_round(arena, read)
    challenger, target = arena.sides
    hp = challenger.hp, target.hp
    return Result(
        outcome=outcome(arena),
        hp=hp,
        scores=(challenger.score, target.score),
        report=report.lines(arena, told),
        sums=tuple(report.sum_in_action(*numbered) for numbered in arena.sums),
        rolls=tuple(arena.rolls),
        summary=report.summary(arena, told),
        details=report.details(arena),
        after=tuple(map(_after, fighters, arena.sides)),
        health=(*([(fighters[0].hp, fighters[1].hp)] if told[0] else []), *arena.health, hp),
    )


def _after(fighter: Fighter, side: Battler) -> Fighter:
    endured = any(use.move.id == "endure" and use.outcome != "lost" for use in side.history)
    return replace(fighter, hp=side.hp, endured=endured and fighter.edition != FIRST)

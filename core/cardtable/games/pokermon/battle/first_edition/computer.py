"""The orders that `auto` gave. A log holds only the word `auto`, so they are part of the rules."""

from functools import partial

from cardtable.games.pokermon.battle.advice import prospects
from cardtable.games.pokermon.battle.editions import FIRST
from cardtable.games.pokermon.battle.engine.arena import Arena, middling
from cardtable.games.pokermon.battle.engine.move import move_by_id
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.orders.orders import ACTIONS, Orders
from cardtable.games.pokermon.battle.orders.reading import stored_orders
from cardtable.games.pokermon.battle.round import outcome, play_round
from cardtable.games.pokermon.battle.trials import REVERSED, climb, precautions
from cardtable.plugin import Stream

_TRICKS = """protect counter mirrorcoat fakeout suckerpunch substitute reflect lightscreen spore willowisp
    extremespeed"""
_MARGIN = 6
_WORTH = {"ko": 200, "win": 20, "draw": -10, "lose": -20, "koed": -300, "double_ko": -250}


def first_orders(fighter: Fighter, foe: Fighter, chance: Stream, against: str | None) -> str:
    known = [move_by_id(trick, FIRST) for trick in _TRICKS.split() if fighter.kind.knows(trick)]
    if against is None:
        known = [move for move in known if move.aimed and "gamble" not in move.rule.traits]
    attacks = [prospect.move for prospect in prospects(fighter, foe)]
    threat = prospects(foe, fighter)[0]
    options, starts = attacks[:3], [Orders((attacks[0],) * ACTIONS)]
    if (threat.damage + _MARGIN) * ACTIONS >= fighter.hp and fighter.kind.knows("endure"):
        options.append(move_by_id("endure", FIRST))
        starts += [Orders((options[-1], move, move)) for move in attacks if not move.recoil][:1]
    options += chance.deal(known, min(len(known), 2))
    theirs = Orders((threat.move,) * ACTIONS) if against is None else stored_orders(against, foe.kind)
    orders = climb(starts, options, partial(_worth, fighter, foe, theirs, against is None))
    return str(orders if against else Orders(orders.moves, precautions(fighter, foe, orders)))


def _worth(fighter: Fighter, foe: Fighter, theirs: Orders, challenger: bool, ours: Orders) -> float:
    arena = Arena((fighter, foe) if challenger else (foe, fighter), middling)
    side = arena.sides[not challenger]
    if _MARGIN < side.hp < side.max_hp:
        side.hp -= _MARGIN
    play_round(arena, (ours, theirs) if challenger else (theirs, ours))
    result: str = outcome(arena)
    risk = sum(use.dealt * (100 - (use.move.accuracy or 100)) / 100 for use in side.history)
    verdict = _WORTH[result if challenger else REVERSED.get(result, result)]
    return verdict + side.score - side.foe.score - 1.5 * risk + side.hp / 10

"""Orders chosen by trying rounds out, in a bounded number of steps.

A log holds only the word `auto`, so a change to what `computer_orders` gives needs a new edition.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import prod

from cardtable.games.pokermon.battle.advice import prospects, steady_moves, works_in_turn
from cardtable.games.pokermon.battle.editions import FIRST
from cardtable.games.pokermon.battle.engine.arena import Arena, middling
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.move import Move, move_by_id
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.first_edition.computer import first_orders
from cardtable.games.pokermon.battle.orders.conditions import read_condition
from cardtable.games.pokermon.battle.orders.orders import ACTIONS, MOST_SUBSTITUTIONS, Orders, Substitution
from cardtable.games.pokermon.battle.orders.reading import stored_orders
from cardtable.games.pokermon.battle.round import outcome, play_round
from cardtable.games.pokermon.battle.trials import REVERSED, climb, precautions
from cardtable.plugin import Stream

_OPENERS = ("fakeout", "spore", "willowisp", "extremespeed")
# A target would not walk into these, so only a target uses them.
_ANSWERS = {
    "physical": ("counter", "reflect", "substitute25", "suckerpunch"),
    "special": ("mirrorcoat", "lightscreen", "substitute25", "suckerpunch"),
    "status": ("taunt",),
}
_TRICKS_TRIED = 2
_ATTACKS_TRIED = 3
# What a critical hit may add to a blow.
_MARGIN = 6
# A knock-out ends a tournament, so it outweighs any score.
_WORTH = {"ko": 200, "koed": -300, "double_ko": -250}
_WIN, _CLOSE_CALL = 20, -60
# A miss costs more than its share of the damage, since it mostly loses the battle.
_MISS = 1.6
# Endure is not there for the next battle.
_ENDURE_SPENT = -5


@lru_cache(maxsize=512)
def suggested_orders(fighter: Fighter, foe: Fighter, against: str | None = None) -> str:
    """Sound orders with no substitutions and no chance in them, for a prompt's line to copy."""
    return str(_best_orders(fighter, foe, (), against))


def computer_orders(fighter: Fighter, foe: Fighter, chance: Stream, *, against: str | None = None) -> str:
    """Canonical orders. A target passes the challenger's orders as `against`."""
    if fighter.edition == FIRST:
        return first_orders(fighter, foe, chance, against)
    seen = () if against is None else stored_orders(against, foe.kind_against(fighter)).moves
    answers = _known(fighter, [answer for move in seen for answer in _ANSWERS[move.category]])
    # A trap that fits the orders seen is never passed over.
    traps = [move for move in answers if "pays_back" in move.rule.traits][:1]
    others = [move for move in answers if move not in traps] + _known(fighter, _OPENERS)
    tricks = traps + chance.deal(others, min(len(others), _TRICKS_TRIED - len(traps)))
    orders = _best_orders(fighter, foe, tricks, against)
    # A substitution could take the place of the move that keeps it standing.
    if against is not None or any(move.id in ("endure", "protect") for move in orders.moves):
        return str(orders)
    answered = [one for one in precautions(fighter, foe, orders) if works_in_turn([one.move] * ACTIONS)]
    if foe.kind.knows("endeavor") and 2 * foe.hp < fighter.hp:
        guards = _known(fighter, ["protect"])
        answered[:0] = [Substitution((read_condition("foe uses endeavor"),), guard) for guard in guards]
    return str(Orders(orders.moves, tuple(answered[:MOST_SUBSTITUTIONS])))


def _in_danger(fighter: Fighter, foe: Fighter) -> bool:
    return (prospects(foe, fighter)[0].damage + _MARGIN) * ACTIONS >= fighter.hp


def _known(fighter: Fighter, move_ids: Sequence[str]) -> list[Move]:
    moves = (move_by_id(move_id, fighter.edition) for move_id in dict.fromkeys(move_ids))
    return [move for move in moves if fighter.kind.knows(move.id) and move.id not in fighter.kind.resting]


def _best_orders(fighter: Fighter, foe: Fighter, tricks: Sequence[Move], against: str | None) -> Orders:
    if against is None:
        theirs = Orders(steady_moves(foe, fighter))
    else:
        theirs = stored_orders(against, foe.kind_against(fighter))
    attacks = [prospect.move for prospect in prospects(fighter, foe)]
    starts, guards = [Orders(steady_moves(fighter, foe))], []
    if _in_danger(fighter, foe):
        # No guard stops recoil.
        attacks = [move for move in attacks if not move.recoil] or attacks
        safe = next((move for move in attacks if works_in_turn([move] * 2)), attacks[0])
        # A target can play around a challenger's Protect, but not around Endure.
        guards = _known(fighter, ("endure", "protect"))[: 1 if against is None else 2]
        starts += [Orders((guard, safe, safe if guard.id == "endure" else guard)) for guard in guards]

    def allowed(orders: Orders) -> bool:
        return works_in_turn(orders.moves)

    best = climb(
        [starts[0], *filter(allowed, starts[1:])],
        [*attacks[: _ATTACKS_TRIED - bool(guards)], *guards[:1], *tricks],
        partial(_worth, fighter, foe, theirs, against is None),
        allowed,
    )
    if fighter.kind.copies_foe and "imposter" not in fighter.abilities:
        return Orders((move_by_id("transform"), *best.moves[1:]))
    return best


def _worth(fighter: Fighter, foe: Fighter, theirs: Orders, challenger: bool, ours: Orders) -> float:
    arena = Arena((fighter, foe) if challenger else (foe, fighter), middling)
    play_round(arena, (ours, theirs) if challenger else (theirs, ours))
    side = arena.sides[not challenger]
    result: str = outcome(arena)
    result = result if challenger else REVERSED.get(result, result)
    lead = _expected_score(side) - _expected_score(side.foe)
    if result == "ko":
        verdict = _WIN + _WORTH[result] * prod(float(use.odds) / 100 for use in side.history)
    else:
        verdict = _WORTH.get(result, _WIN * lead / (abs(lead) + 3))
    if side.has("endures"):
        verdict += _ENDURE_SPENT
    elif 0 < side.hp <= _MARGIN and side.hp < side.first_hp:
        verdict += _CLOSE_CALL
    return verdict + lead + side.hp / 10


def _expected_score(side: Battler) -> float:
    """Middling dice land every likely blow, so the risk of a miss is taken off here."""
    return side.score - _MISS * sum(use.scored * (1 - float(use.odds) / 100) for use in side.history)

"""Orders chosen by trying rounds out, in a bounded number of steps."""

from collections.abc import Sequence
from functools import lru_cache

from cardtable.games.pokermon.battle.advice import prospects
from cardtable.games.pokermon.battle.engine.arena import Arena, middling
from cardtable.games.pokermon.battle.engine.move import Move, move_by_id, usable_moves
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.orders.conditions import read_condition
from cardtable.games.pokermon.battle.orders.orders import ACTIONS, MOST_SUBSTITUTIONS, Orders, Substitution
from cardtable.games.pokermon.battle.orders.reading import stored_orders
from cardtable.games.pokermon.battle.round import outcome, play_round
from cardtable.games.pokermon.battle.species import species_by_id
from cardtable.plugin import Stream

_TRICKS = (
    "protect", "counter", "mirrorcoat", "fakeout", "suckerpunch", "substitute", "reflect", "lightscreen",
    "spore", "willowisp", "extremespeed",
)  # fmt: skip
_TRICKS_TRIED = 2
_ATTACKS_TRIED = 3
# A hurt Pokémon plans as if it had this much less HP, so that one critical hit does not knock it out.
_MARGIN = 6
# A knock-out ends a tournament, so it outweighs any score.
_WORTH = {"ko": 200, "win": 20, "draw": -10, "lose": -20, "koed": -300, "double_ko": -250}
_REVERSED = {"ko": "koed", "koed": "ko", "win": "lose", "lose": "win"}


@lru_cache(maxsize=512)
def suggested_orders(fighter: Fighter, foe: Fighter) -> str:
    """Sound orders with no substitutions and no chance in them, for a prompt's line to copy."""
    return str(_improved(fighter, foe, _staples(fighter, foe), _blunt(foe, fighter), challenger=True))


def computer_orders(fighter: Fighter, foe: Fighter, chance: Stream, *, against: str | None = None) -> str:
    """Canonical orders. A target passes the challenger's orders as `against`."""
    known = [move_by_id(trick) for trick in _TRICKS if species_by_id(fighter.species).knows(trick)]
    if against is None:
        # The target will see these orders, and would not walk into a trap or attack a guard.
        known = [move for move in known if move.aimed and "gamble" not in move.rule.traits]
    options = [*_staples(fighter, foe), *chance.deal(known, min(len(known), _TRICKS_TRIED))]
    theirs = _blunt(foe, fighter) if against is None else stored_orders(against, foe.species)
    orders = _improved(fighter, foe, options, theirs, challenger=against is None)
    return str(orders if against else Orders(orders.moves, _precautions(fighter, foe, orders)))


def _staples(fighter: Fighter, foe: Fighter) -> list[Move]:
    """Its best attacks, and Endure if the foe's best might knock it out."""
    moves = [prospect.move for prospect in prospects(fighter, foe)[:_ATTACKS_TRIED]]
    in_danger = (prospects(foe, fighter)[0].damage + _MARGIN) * ACTIONS >= fighter.hp
    return (
        [*moves, move_by_id("endure")]
        if in_danger and species_by_id(fighter.species).knows("endure")
        else moves
    )


def _blunt(fighter: Fighter, foe: Fighter) -> Orders:
    return Orders((prospects(fighter, foe)[0].move,) * ACTIONS)


def _improved(
    fighter: Fighter, foe: Fighter, options: Sequence[Move], theirs: Orders, *, challenger: bool
) -> Orders:
    """Starts from the best attack three times, or from Endure, and tries each option once in each action."""
    starts = [_blunt(fighter, foe)]
    if (endure := move_by_id("endure")) in options:
        # Endure does not stop recoil.
        safe = [one.move for one in prospects(fighter, foe) if not one.move.recoil]
        starts += [Orders((endure, move, move)) for move in safe[:1]]
    best_worth, best = max(
        ((_worth(fighter, foe, start, theirs, challenger=challenger), start) for start in starts),
        key=lambda weighed: weighed[0],
    )
    for action in range(ACTIONS):
        for move in options:
            # Guarding again and again only plays for a dull draw.
            if move is not best.moves[action] and (move.is_attack or move not in best.moves):
                tried = Orders((*best.moves[:action], move, *best.moves[action + 1 :]))
                worth = _worth(fighter, foe, tried, theirs, challenger=challenger)
                if worth > best_worth:
                    best, best_worth = tried, worth
    return best


def _worth(fighter: Fighter, foe: Fighter, ours: Orders, theirs: Orders, *, challenger: bool) -> float:
    arena = Arena((fighter, foe) if challenger else (foe, fighter), middling)
    side = arena.sides[not challenger]
    if _MARGIN < side.hp < side.max_hp:
        side.hp -= _MARGIN
    play_round(arena, (ours, theirs) if challenger else (theirs, ours))
    result: str = outcome(arena)
    # Middling dice never miss, so the risk of a miss is charged here.
    risk = sum(use.dealt * (100 - (use.move.accuracy or 100)) / 100 for use in side.history)
    verdict = _WORTH[result if challenger else _REVERSED.get(result, result)]
    return verdict + side.score - side.foe.score - 1.5 * risk + side.hp / 10


def _precautions(fighter: Fighter, foe: Fighter, orders: Orders) -> tuple[Substitution, ...]:
    """A challenger's answers to the moves with which a target can punish orders that it has seen."""
    answers: list[tuple[tuple[str, ...], Move]] = []
    for trap, category in (("counter", "physical"), ("mirrorcoat", "special")):
        safe = [one.move for one in prospects(fighter, foe) if one.move.category != category]
        exposed = any(move.category == category for move in orders.moves)
        if safe and exposed and species_by_id(foe.species).knows(trap):
            answers.append(((f"foe uses {trap}",), safe[0]))
    if boost := _boost(fighter, "atk" if orders.moves[-1].category == "physical" else "spa"):
        # Later, a boost has little time to pay, and a target could draw it out in every action.
        answers.append((("foe uses protective", "action 1"), boost))
    return tuple(
        Substitution(tuple(map(read_condition, tests)), move) for tests, move in answers[:MOST_SUBSTITUTIONS]
    )


def _boost(fighter: Fighter, stat: str) -> Move | None:
    moves = usable_moves(species_by_id(fighter.species))
    boosts = [move for move in moves if not (move.aimed or move.rule.works) and move.effect.stages.get(stat)]
    return max(boosts, key=lambda move: move.effect.stages[stat], default=None)

"""Rounds that are tried out in the computer's head, and the search for orders through them."""

from collections.abc import Callable, Iterable, Sequence

from cardtable.games.pokermon.battle.advice import prospects
from cardtable.games.pokermon.battle.engine.move import Move, usable_moves
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.orders.conditions import read_condition
from cardtable.games.pokermon.battle.orders.orders import ACTIONS, MOST_SUBSTITUTIONS, Orders, Substitution

#: An outcome as the target sees it.
REVERSED = {"ko": "koed", "koed": "ko", "win": "lose", "lose": "win"}


def climb(
    starts: Iterable[Orders],
    options: Sequence[Move],
    worth: Callable[[Orders], float],
    allowed: Callable[[Orders], bool] = lambda _: True,
) -> Orders:
    """Takes the best of `starts`, and tries each option once in each action."""
    best_worth, best = max(((worth(start), start) for start in starts), key=lambda weighed: weighed[0])
    for action in range(ACTIONS):
        for move in options:
            # Guarding again and again only plays for a dull draw.
            if move is not best.moves[action] and (move.is_attack or move not in best.moves):
                tried = Orders((*best.moves[:action], move, *best.moves[action + 1 :]))
                if allowed(tried) and (found := worth(tried)) > best_worth:
                    best, best_worth = tried, found
    return best


def precautions(fighter: Fighter, foe: Fighter, orders: Orders) -> tuple[Substitution, ...]:
    """A challenger's answers to the moves with which a target can punish orders that it has seen."""
    answers: list[tuple[tuple[str, ...], Move]] = []
    for trap, category in (("counter", "physical"), ("mirrorcoat", "special")):
        safe = [one.move for one in prospects(fighter, foe) if one.move.category != category]
        exposed = any(move.category == category for move in orders.moves)
        if safe and exposed and foe.kind.knows(trap):
            answers.append(((f"foe uses {trap}",), safe[0]))
    if boost := _boost(fighter, "atk" if orders.moves[-1].category == "physical" else "spa"):
        # Later, a boost has little time to pay, and a target could draw it out in every action.
        answers.append((("foe uses protective", "action 1"), boost))
    return tuple(
        Substitution(tuple(map(read_condition, tests)), move) for tests, move in answers[:MOST_SUBSTITUTIONS]
    )


def _boost(fighter: Fighter, stat: str) -> Move | None:
    moves = usable_moves(fighter.kind)
    boosts = [move for move in moves if not (move.aimed or move.rule.works) and move.effect.stages.get(stat)]
    return max(boosts, key=lambda move: move.effect.stages[stat], default=None)

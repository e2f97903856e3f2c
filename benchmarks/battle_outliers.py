"""Looks for Pokémon that win by one move or ability, or by being hurt.

    python -m benchmarks.battle_outliers [--every N] [--foes N] [SPECIES…]

Each species, with its hidden ability, is the target of a seeded sample of ordinary challengers, at full HP
and at 10. Its best answer to the computer's orders is searched for among all of its moves. It exits with 1
if targets win more often at 10 HP.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from statistics import fmean

from cardtable.games.pokermon.battle import Fighter, computer_orders, find_species, fresh, well_supported
from cardtable.games.pokermon.battle.advice import steady_moves
from cardtable.games.pokermon.battle.engine.arena import Arena, Dice, middling
from cardtable.games.pokermon.battle.engine.move import Move, move_by_id, usable_moves
from cardtable.games.pokermon.battle.orders.orders import Orders
from cardtable.games.pokermon.battle.orders.reading import stored_orders
from cardtable.games.pokermon.battle.round import outcome, play_round
from cardtable.games.pokermon.battle.species import every_species
from cardtable.plugin import Stream

LOW_HP = 10
FIGHTS, FINALISTS = 4, 5
LISTED = 15
# By the outcome for the challenger.
WORTH = {"koed": 200, "lose": 50, "draw": 0, "win": 0, "ko": -200, "double_ko": -150}


@dataclass(frozen=True)
class Answer:
    """The best orders found, and means over real dice."""

    orders: Orders
    wins: float
    knock_outs: float
    lead: float


def fought(
    challenger: Fighter, target: Fighter, orders: tuple[Orders, Orders], dice: Dice
) -> tuple[str, int]:
    arena = Arena((challenger, target), dice)
    play_round(arena, orders)
    return outcome(arena), arena.sides[1].score - arena.sides[0].score


def candidates(target: Fighter, challenger: Fighter) -> Iterator[Orders]:
    """Each move with a script or an effect: alone, before the best attack, and after Endure."""
    plain = steady_moves(target, challenger)
    endure = [move_by_id("endure")] if target.kind.knows("endure") and target.hp < target.max_hp else []
    yield Orders(plain)
    for move in filter(_is_special, usable_moves(target.kind_against(challenger))):
        move = move_by_id("substitute25") if move.id == "substitute" else move
        yield Orders((move, *plain[:2]))
        if move.is_attack:
            yield Orders((*endure, move, move, move)[:3])
        if "protective" in move.rule.traits:
            yield Orders((move, plain[0], move))
        elif endure:
            yield Orders((*endure, move, plain[0]))


def _is_special(move: Move) -> bool:
    """Weak attacks that are plain data cannot beat the best attack."""
    rule = move.rule
    return not move.is_attack or any((rule.bap, rule.damage, rule.scale, rule.hit, rule.works, move.priority))


def best_answer(challenger: Fighter, target: Fighter, chance: Stream) -> Answer:
    opening = stored_orders(computer_orders(challenger, target, chance), challenger.kind)

    def worth(orders: Orders) -> int:
        result, lead = fought(challenger, target, (opening, orders), middling)
        return WORTH[result] + lead

    def real_worth(orders: Orders) -> int:
        results = (fought(challenger, target, (opening, orders), chance.roll) for _ in range(FIGHTS))
        return sum(WORTH[result] + lead for result, lead in results)

    # Middling dice flatter a move that often misses, so the likeliest few are tried with real ones.
    best = max(nlargest(FINALISTS, candidates(target, challenger), key=worth), key=real_worth)
    results = [fought(challenger, target, (opening, best), chance.roll) for _ in range(FIGHTS)]
    return Answer(
        best,
        fmean(result in ("lose", "koed") for result, _ in results),
        fmean(result == "koed" for result, _ in results),
        fmean(lead for _, lead in results),
    )


def show(title: str, answers: dict[str, list[Answer]], figures: dict[str, float], form: str) -> None:
    print(f"\n{title}")
    for name in sorted(figures, key=lambda name: -figures[name])[:LISTED]:
        if figures[name] > 0:
            telling = max(answers[name], key=lambda answer: (answer.knock_outs, answer.wins, answer.lead))
            print(f"  {name:<22}{figures[name]:>6{form}}  {telling.orders}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("species", nargs="*")
    parser.add_argument("--every", type=int, default=1, help="takes only each Nth species")
    parser.add_argument("--foes", type=int, default=3)
    arguments = parser.parse_args()
    kinds = [*map(find_species, arguments.species)] or every_species()[:: arguments.every]
    full: dict[str, list[Answer]] = {}
    low: dict[str, list[Answer]] = {}
    for kind in kinds:
        chance, target = Stream(b"outliers", kind.id), fresh(kind.id, hidden=True)
        foes = [fresh(foe.id) for foe in chance.deal(well_supported(), arguments.foes)]
        full[kind.name] = [best_answer(foe, target, chance) for foe in foes]
        low[kind.name] = [best_answer(foe, replace(target, hp=LOW_HP), chance) for foe in foes]

    def means(answers: dict[str, list[Answer]], figure: str) -> dict[str, float]:
        return {name: fmean(getattr(one, figure) for one in found) for name, found in answers.items()}

    wins_full, wins_low = means(full, "wins"), means(low, "wins")
    print(f"{len(kinds):,} species, each the target of {arguments.foes} challengers")
    for hp, answers, wins in (("full", full, wins_full), (LOW_HP, low, wins_low)):
        knock_outs = fmean(means(answers, "knock_outs").values())
        print(f"At {hp} HP a target wins {fmean(wins.values()):.1%}, and knocks out {knock_outs:.1%}")
        openers = Counter(one.orders.moves[0].name for found in answers.values() for one in found if one.wins)
        print("  It opens with " + ", ".join(f"{name} {count}" for name, count in openers.most_common(8)))
    show("Knock-outs from full HP", full, means(full, "knock_outs"), ".0%")
    show(f"Knock-outs from {LOW_HP} HP", low, means(low, "knock_outs"), ".0%")
    show("Lead in points, at full HP", full, means(full, "lead"), ".0f")
    show("Wins gained by being hurt", low, {name: wins_low[name] - wins_full[name] for name in low}, ".0%")
    return int(fmean(wins_low.values()) > fmean(wins_full.values()))


if __name__ == "__main__":
    sys.exit(main())

"""Good attacks, and who has the better of a match-up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, exp

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import work_out
from cardtable.games.pokermon.battle.engine.move import Move, move_by_id, usable_moves
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.forecast import forecast, intended, squared_up
from cardtable.games.pokermon.battle.orders.orders import ACTIONS
from cardtable.games.pokermon.battle.spelling import key

PICKS = 4
_SHORTLIST = 8
# A lead of this much damage an action wins about 73% of rounds.
_TELLING_LEAD = 3.0


@dataclass(frozen=True, slots=True)
class Pick:
    """A good move against one foe. `damage` is for one use, with no critical hit."""

    name: str
    damage: int
    accuracy: int


@dataclass(frozen=True, slots=True)
class Prospect:
    move: Move
    damage: int
    accuracy: int
    #: Expected damage, less something for what the move costs its user.
    worth: float


def best_moves(fighter: Fighter, foe: Fighter) -> tuple[Pick, ...]:
    """One to four good attacks, best first."""
    return tuple(Pick(one.move.name, one.damage, one.accuracy) for one in prospects(fighter, foe)[:PICKS])


@lru_cache(maxsize=512)
def prospects(fighter: Fighter, foe: Fighter) -> tuple[Prospect, ...]:
    """A few good attacks, best first. A physical and a special one are among them, if it has both."""
    user = squared_up(fighter, foe)
    return _ranked(user, [one.move for one in _shortlist(_rested(fighter), _rested(foe))])


def works_in_turn(moves: Sequence[Move]) -> bool:
    """Whether none of the moves, used in this order, fails for being a repeat."""
    for position, move in enumerate(moves[1:]):
        before, traits = moves[position], move.rule.traits
        if (
            ("once" in traits and any(move.id == earlier.id for earlier in moves[: position + 1]))
            or ("alternates" in traits and move.id == before.id)
            or ("protective" in traits and "protective" in before.rule.traits)
        ):
            return False
    return True


def steady_moves(fighter: Fighter, foe: Fighter) -> tuple[Move, ...]:
    """For each action, the best attack that will not fail as a repeat."""
    attacks = [prospect.move for prospect in prospects(fighter, foe)]
    moves: list[Move] = []
    for _ in range(ACTIONS):
        fitting = (move for move in attacks if works_in_turn([*moves, move]))
        moves.append(next(fitting, move_by_id("struggle", fighter.edition)))
    return tuple(moves)


def may_follow(chosen: Sequence[str], name: str) -> bool:
    """Whether the move of this name works after those already chosen."""
    return works_in_turn([move_by_id(key(move)) for move in (*chosen, name)]) or not works_in_turn(
        [move_by_id(key(move)) for move in chosen]
    )


def advantage(fighter: Fighter, foe: Fighter) -> float:
    """A rough chance, from 0 to 1, that `fighter` wins."""
    ours = _shortlist(_rested(fighter), _rested(foe))[0].worth
    theirs = _shortlist(_rested(foe), _rested(fighter))[0].worth
    we_need, they_need = ceil(foe.hp / max(1, ours)), ceil(fighter.hp / max(1, theirs))
    if min(we_need, they_need) > ACTIONS:
        return 1 / (1 + exp((theirs - ours) / _TELLING_LEAD))
    user = squared_up(fighter, foe)
    head_start = ((user.speed > user.foe.speed) - (user.speed < user.foe.speed)) / 2
    lead = min(they_need, ACTIONS + 2) - min(we_need, ACTIONS + 2) + head_start
    return 1 / (1 + exp(-2 * lead))


def _rested(fighter: Fighter) -> Fighter:
    return replace(fighter, hp=fighter.max_hp, endured=False)


@lru_cache(maxsize=4096)
def _shortlist(fighter: Fighter, foe: Fighter) -> tuple[Prospect, ...]:
    """Weighing a whole learnset is the slow part, so it is done once a pair, at full HP."""
    moves = usable_moves(fighter.kind_against(foe))
    sound = [move for move in moves if move.is_attack and not {"gamble", "final"} & set(move.rule.traits)]
    ranked = _ranked(squared_up(fighter, foe), sound)
    other_kind = [one for one in ranked if one.move.category != ranked[0].move.category]
    return tuple(dict.fromkeys([*ranked[:_SHORTLIST], *other_kind[:1]]))


def _ranked(user: Battler, moves: list[Move]) -> tuple[Prospect, ...]:
    found = [prospect for move in moves if (prospect := _weigh(user, move))]
    if not found:
        struggle = move_by_id("struggle", user.arena.edition)
        damage = work_out(intended(user, struggle)).damage
        found = [Prospect(struggle, damage, 100, damage)]
    return tuple(sorted(found, key=lambda prospect: -prospect.worth))


def _weigh(user: Battler, move: Move) -> Prospect | None:
    use = intended(user, move)
    worked = forecast(use) if use.can_work else None
    if worked is None:
        return None
    accuracy = min(100, int(use.accuracy))
    lands = (accuracy / 100) ** ((use.hits + 1) / 2 if "multiaccuracy" in use.flags else 1)
    recoil = 0 if use.has("no_recoil") else float(move.recoil) * worked.damage
    drawbacks = recoil * (1 if recoil * ACTIONS >= user.hp else 0.1) - sum(move.effect.own.values()) / 2
    drawbacks += not use.flags.isdisjoint(("charge", "recharge"))
    return Prospect(move, worked.damage, accuracy, worked.damage * lands - drawbacks)

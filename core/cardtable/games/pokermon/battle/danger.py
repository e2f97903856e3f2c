"""Whether a round could end in a knock-out, for the prompt's warning."""

from collections.abc import Iterator
from functools import lru_cache

from cardtable.games.pokermon.battle.advice import PICKS, prospects
from cardtable.games.pokermon.battle.engine.arena import Arena
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import STAGE, work_out
from cardtable.games.pokermon.battle.engine.move import move_by_id, usable_moves
from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.status import LINGERING
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.forecast import forecast, intended, squared_up
from cardtable.games.pokermon.battle.orders.orders import ACTIONS, Orders
from cardtable.games.pokermon.battle.round import play_round

_ANSWERS_TRIED = 2


@lru_cache(maxsize=512)
def can_knock_out(fighter: Fighter, foe: Fighter) -> bool:
    """Whether `fighter` could knock `foe` out in one round, with luck.

    Luck is every hit landing, and critical. A move that its user does not survive counts once.
    The foe's recoil counts as far as the moves that its prompt lists would bring it.
    """
    user = squared_up(fighter, foe)
    attacks = list(_lucky_attacks(user))
    any_once = max((damage for _, damage in attacks), default=0)
    repeatable = max((damage for use, damage in attacks if not use.has("final")), default=0)
    payback = _lucky_payback(user)
    dealt = max(repeatable, payback) * (ACTIONS - 1) + max(any_once, payback)
    if fighter.kind.knows("endeavor") and fighter.hp < foe.hp:
        opening = work_out(intended(user, move_by_id("endeavor", fighter.edition))).damage
        dealt = max(dealt, opening + dealt - max(repeatable, payback))
    return dealt + ACTIONS * _likely_recoil(foe, fighter) >= foe.hp or _falls_in_play(fighter, foe)


def _falls_in_play(fighter: Fighter, foe: Fighter) -> bool:
    """Rounds between the listed moves show what builds up, such as stages on either side."""
    for ours in prospects(fighter, foe)[:PICKS]:
        for theirs in prospects(foe, fighter)[:_ANSWERS_TRIED]:
            arena = Arena((fighter, foe), _lucky)
            play_round(arena, (Orders((ours.move,) * ACTIONS), Orders((theirs.move,) * ACTIONS)))
            if arena.sides[1].is_down:
                return True
    return False


def _lucky(_sides: int) -> int:
    return 1


def _likely_recoil(fighter: Fighter, foe: Fighter) -> int:
    if squared_up(fighter, foe).has("no_recoil"):
        return 0
    return max(half_up(one.move.recoil * one.damage) for one in prospects(fighter, foe)[:PICKS])


def _lucky_attacks(user: Battler) -> Iterator[tuple[Use, int]]:
    for move in usable_moves(user.species):
        use = intended(user, move)
        if (
            move.is_attack
            and move.id != "endeavor"
            and forecast(use)
            and (use.can_work or use.has("reads_foe"))
        ):
            use.hits = max(move.hits, default=1)
            use.critical = not use.meets("no_critical")
            lingers = any(effect.status in ("brn", "psn", "tox") for effect in use.secondaries)
            boost = STAGE * any(max(effect.own.values(), default=0) > 0 for effect in use.secondaries)
            yield use, _in_either_order(use) + LINGERING * lingers + boost


def _in_either_order(use: Use) -> int:
    """Payback, Bolt Beak and their kind depend on who moves first, which the foe's move can change."""
    damage = work_out(use).damage
    if use.move.rule.scale:
        use.target.moved = not use.target.moved
        other = Use(use.user, use.move)
        other.hits, other.critical = use.hits, use.critical
        damage = max(damage, work_out(other).damage)
    return damage


def _lucky_payback(user: Battler) -> int:
    """The most that Counter and its kind could deal, in answer to the foe's hardest blows."""
    answers = [move for move in usable_moves(user.species) if "pays_back" in move.rule.traits]
    hardest: dict[str, Use] = {}
    for blow, damage in _lucky_attacks(user.foe) if answers else ():
        blow.dealt = min(damage, user.hp - 1)
        if not blow.has("final") and blow.dealt >= hardest.get(blow.category, blow).dealt:
            hardest[blow.category] = blow
    most = 0
    for blow in hardest.values():
        user.hit_by = blow
        for use in (Use(user, move) for move in answers):
            if use.can_work and (worked := forecast(use)):
                most = max(most, worked.damage)
    return most

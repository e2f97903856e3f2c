"""What one attack would do at the start of a round."""

from cardtable.games.pokermon.battle.engine.action import enter
from cardtable.games.pokermon.battle.engine.arena import Arena, middling
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import Sum, work_out
from cardtable.games.pokermon.battle.engine.move import Move
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.fighter import Fighter


def squared_up(fighter: Fighter, foe: Fighter) -> Battler:
    """`fighter` once both sides' entry abilities have acted, and any Ditto has transformed."""
    arena = Arena((fighter, foe), middling)
    enter(arena)
    for side in arena.sides:
        if side.must_transform:
            side.transform()
    return arena.sides[0]


def intended(user: Battler, move: Move) -> Use:
    """The move, against a foe whose own move has no priority."""
    use = Use(user, move)
    user.foe.moved = (use.priority, user.speed) < (0, user.foe.speed)
    use.critical = "willCrit" in use.flags and not use.meets("no_critical")
    return use


def forecast(use: Use) -> Sum | None:
    """None if the target is immune."""
    if use.blocker or use.is_immune:
        return None
    if not use.move.rule.begin:
        return work_out(use)
    # Meteor Beam and its kind change stages before they strike. The next forecast must not see that.
    before = [dict(side.stages) for side in use.arena.sides]
    use.move.rule.begin(use)
    worked = work_out(use)
    for side, stages in zip(use.arena.sides, before, strict=True):
        side.stages = stages
    return worked

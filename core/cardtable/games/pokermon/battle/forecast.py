"""What one attack would do at the start of a round."""

from cardtable.games.pokermon.battle.engine.action import enter
from cardtable.games.pokermon.battle.engine.arena import Arena, middling
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import Sum, work_out
from cardtable.games.pokermon.battle.engine.move import Move
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.fighter import Fighter


def squared_up(fighter: Fighter, foe: Fighter) -> Battler:
    """`fighter` once both sides' entry abilities have acted."""
    arena = Arena((fighter, foe), middling)
    enter(arena)
    return arena.sides[0]


def intended(user: Battler, move: Move) -> Use:
    """The move, against a foe whose own move has no priority."""
    use = Use(user, move)
    user.foe.moved = (use.priority, user.speed) < (0, user.foe.speed)
    use.critical = "willCrit" in use.flags and not use.meets("no_critical")
    return use


def forecast(use: Use) -> Sum | None:
    """None if the target is immune."""
    return None if use.blocker or use.is_immune else work_out(use)

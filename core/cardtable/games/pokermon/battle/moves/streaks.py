"""Attacks that go on, or grow, from one action to the next."""

from itertools import takewhile

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.field import spread
from cardtable.games.pokermon.battle.engine.move import Move, script
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.engine.status import cure, inflict
from cardtable.games.pokermon.battle.engine.use import Use

_UPROAR = Rule("Uproar", wards=lambda _, trouble: trouble in ("slp", "yawn"))


def _streak(battler: Battler, move: Move) -> int:
    """How many times in a row it has just landed `move`."""
    landed = takewhile(lambda use: use.move is move and use.outcome == "hit", reversed(battler.history))
    return len(list(landed))


def _lock(use: Use) -> None:
    move = use.move
    use.user.gain(Rule(move.name, forces=lambda user: move if _streak(user, move) else None), "locked")


def _rampage(use: Use) -> None:
    earlier = _streak(use.user, use.move)
    if not earlier:
        _lock(use)
    elif earlier > 1 or use.arena.chance("confusion", 50):
        use.user.effects.pop(use.move.name, None)
        inflict(use.user, "confusion", by_foe=False)


def _uproar(use: Use) -> None:
    _lock(use)
    spread(use.user, _UPROAR)
    cure(use.target, "slp")


def _rolling(use: Use) -> int:
    curled = any(
        earlier.move.id == "defensecurl" and earlier.outcome == "hit" for earlier in use.user.history
    )
    return 1 << (_streak(use.user, use.move) + curled)


script("outrage petaldance ragingfury thrash", Rule(hit=_rampage))
script("uproar", Rule(hit=_uproar))
script("rollout iceball", Rule(scale=_rolling, hit=_lock))
# All that its script does is to double those two.
script("defensecurl", Rule())
script("furycutter", Rule(scale=lambda use: 1 << _streak(use.user, use.move)))
script("echoedvoice", Rule(scale=lambda use: 1 + use.repeats))

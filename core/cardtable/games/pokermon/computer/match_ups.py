"""What the strong player expects of a battle."""

from dataclasses import dataclass

from cardtable.games.pokermon.battle import Fighter, advantage, best_moves

_ACTIONS = 3
# A target sees the challenger's orders. Fitted to battles between computers, the challenger's odds are those
# of the match-up to this power, times the handicap.
_STEEPNESS, _HANDICAP = 1.5, 0.3
# The part of the knock-outs in reach that come about. Endure prevents the rest, unless it was just used.
_PAST_ENDURE, _WITHOUT_ENDURE = 0.1, 0.6


@dataclass(frozen=True, slots=True)
class MatchUp:
    """Chances, apart from `wear`: the part of its full HP that a Pokémon will be missing afterwards."""

    wins: float
    knocks_out: float
    falls: float
    wear: float


def weigh(own: Fighter, foe: Fighter, *, challenger: bool) -> MatchUp:
    dealt, taken = _round_of_damage(own, foe), _round_of_damage(foe, own)
    knocks_out = _reaches(dealt, foe.hp) * (_PAST_ENDURE if _can_endure(foe) else _WITHOUT_ENDURE)
    falls = _reaches(taken, own.hp)
    wins = _challenger_wins(own, foe) if challenger else 1 - _challenger_wins(foe, own)
    # Where either could fall, the battle goes to whoever strikes the last blow first.
    race = knocks_out * falls
    return MatchUp(
        wins, knocks_out - race * (1 - wins), falls - race * wins, min(1, 1 - (own.hp - taken) / own.max_hp)
    )


def _challenger_wins(challenger: Fighter, target: Fighter) -> float:
    even = advantage(challenger, target)
    ours, theirs = _HANDICAP * even**_STEEPNESS, (1 - even) ** _STEEPNESS
    return float(ours / (ours + theirs))


def _can_endure(fighter: Fighter) -> bool:
    return fighter.kind.knows("endure") and not fighter.endured


def _round_of_damage(fighter: Fighter, foe: Fighter) -> float:
    return _ACTIONS * max(pick.damage * pick.accuracy / 100 for pick in best_moves(fighter, foe))


def _reaches(damage: float, hp: int) -> float:
    """From no chance at three quarters of the HP to certainty at five quarters."""
    return min(1, max(0, 2 * damage / hp - 1.5))

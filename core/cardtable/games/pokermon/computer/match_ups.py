"""What the strong player expects of a battle."""

from dataclasses import dataclass

from cardtable.games.pokermon.battle import Fighter, advantage, best_moves

_ACTIONS = 3
# A target sees the challenger's orders. One who answers them well loses only about half of the battles
# that the match-up gives to the challenger, and seldom by a knock-out. As the target it does not count on
# that, since its Pokémon may know no good answer.
_CHALLENGERS_HANDICAP = 0.6


@dataclass(frozen=True, slots=True)
class MatchUp:
    """Chances, apart from `wear`: the part of its full HP that a Pokémon will be missing afterwards."""

    wins: float
    knocks_out: float
    falls: float
    wear: float


def weigh(own: Fighter, foe: Fighter, *, challenger: bool) -> MatchUp:
    dealt, taken = _round_of_damage(own, foe), _round_of_damage(foe, own)
    knocks_out, falls = _reaches(dealt, foe.hp), _reaches(taken, own.hp)
    if challenger:
        wins = advantage(own, foe) * _CHALLENGERS_HANDICAP
        knocks_out *= _CHALLENGERS_HANDICAP**2
    else:
        wins = advantage(own, foe)
    # Where either could fall, the battle goes to whoever strikes the last blow first.
    race = knocks_out * falls
    return MatchUp(
        wins, knocks_out - race * (1 - wins), falls - race * wins, min(1, 1 - (own.hp - taken) / own.max_hp)
    )


def _round_of_damage(fighter: Fighter, foe: Fighter) -> float:
    return _ACTIONS * max(pick.damage * pick.accuracy / 100 for pick in best_moves(fighter, foe))


def _reaches(damage: float, hp: int) -> float:
    """From no chance at three quarters of the HP to certainty at five quarters."""
    return min(1, max(0, 2 * damage / hp - 1.5))

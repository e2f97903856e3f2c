"""What a challenge does to the hand (K16 to K23, K25), whoever or whatever supplies its result."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardtable.games.betting import Betting, Pot, fold_out_of_turn, pots, require_turn
from cardtable.games.poker.showdown import Payout, pay
from cardtable.games.pokermon.poker.hand import Challenge, Hand, Result
from cardtable.plugin import Event, Refusal, Seat

_CHALLENGER_WINS = ("win", "ko", "walkover")
_LOSER_IS_OUT = ("ko", "koed", "walkover", "forfeit")


@dataclass(slots=True)
class Settlement:
    """`seized` is what those who are `out` had behind. `events` are advance moves that came due."""

    winner: int | None = None
    losers: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    seized: int = 0
    payouts: list[Payout] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


def has_challenged_this_turn(hand: Hand, seat: int) -> bool:
    turn = (hand.cycle, hand.betting.price)
    return any(made.challenger == seat and made.turn == turn for made in hand.challenges)


def binds(hand: Hand, challenger: int, target: int) -> bool:
    """K17: whether the target would have to fight."""
    return target not in hand.betting.all_in and not any(
        made.result != "void" and (made.target == target or made.challenger == challenger)
        for made in hand.challenges
    )


def require_challenger(hand: Hand, seat: int) -> None:
    require_turn(hand.betting, seat)
    if has_challenged_this_turn(hand, seat):
        raise Refusal("challenge.refuse.twice")


def issue(hand: Hand, seat: int, target: int) -> Challenge:
    """Opens a challenge (K16). Raises `Refusal`."""
    require_challenger(hand, seat)
    if target == seat:
        raise Refusal("challenge.refuse.yourself")
    if not 0 <= target < len(hand.hole):
        raise Refusal("challenge.refuse.nobody")
    if target not in hand.betting.in_hand:
        raise Refusal("challenge.refuse.not_in_hand", who=Seat(target))
    challenge = Challenge(seat, target, (hand.cycle, hand.betting.price), binds(hand, seat, target))
    hand.challenges += (challenge,)
    return challenge


def settle(hand: Hand, result: Result, playing: Sequence[int]) -> Settlement:
    """Ends the open challenge. `playing` holds everyone who was in the tournament until now."""
    challenge = hand.challenges[-1]
    if result == "refused" and challenge.binding:
        raise Refusal("challenge.refuse.binding")
    hand.challenges = (*hand.challenges[:-1], replace(challenge, result=result))
    if result in ("refused", "void"):
        return Settlement()
    betting = hand.betting
    both = (challenge.challenger, challenge.target)
    if result == "draw":
        settlement = Settlement(losers=both, payouts=_split_unclaimed_pots(betting, both))
    elif result == "double_ko":
        # Whoever came late is in the tournament, but was not dealt in.
        everyone = dict.fromkeys((*hand.order, *playing))
        heirs = [seat for seat in everyone if seat in playing and seat not in both]
        settlement = _double_knock_out(betting, both, heirs)
    else:
        winner, loser = both if result in _CHALLENGER_WINS else both[::-1]
        settlement = _victory(betting, winner, loser, result in _LOSER_IS_OUT)
    settlement.events = fold_out_of_turn(betting, *settlement.losers)
    return settlement


def _victory(betting: Betting, winner: int, loser: int, out: bool) -> Settlement:
    """Gives the winner a free check, and the stack of a loser who is `out` (K19, K22, K25)."""
    if betting.can_bet(winner) and winner not in betting.free_checks:
        betting.free_checks.append(winner)
    if not out:
        return Settlement(winner, (loser,))
    seized = _seize(betting, loser)
    betting.stacks[winner] += seized
    return Settlement(winner, (loser,), (loser,), seized)


def _split_unclaimed_pots(betting: Betting, both: tuple[int, int]) -> list[Payout]:
    """Shares the pots that only the two in a draw can claim, which are always the highest ones (K21)."""
    payouts = [pay(betting, pot, list(pot.claimants)) for pot in pots(betting) if {*pot.claimants} <= {*both}]
    if payouts:
        betting.cap_stakes(
            max((betting.stakes[seat] for seat in betting.in_hand if seat not in both), default=0)
        )
    if len(betting.in_hand) == 2:
        betting.clear_pots()
    return payouts


def _double_knock_out(betting: Betting, both: tuple[int, int], heirs: list[int]) -> Settlement:
    """Puts both stacks in the pot, which goes to the `heirs` if nobody is left in the hand (K23)."""
    settlement = Settlement(None, both, both, _seize(betting, both[0]) + _seize(betting, both[1]))
    betting.dead += settlement.seized
    if len(betting.in_hand) == 2:
        if heirs:
            everything = Pot(betting.pot, tuple(heirs), (0,) * len(betting.stacks))
            settlement.payouts.append(pay(betting, everything, heirs))
        betting.clear_pots()
    return settlement


def _seize(betting: Betting, seat: int) -> int:
    dollars, betting.stacks[seat] = betting.stacks[seat], 0
    return dollars

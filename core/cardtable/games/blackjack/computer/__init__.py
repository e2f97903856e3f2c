"""Computer players. They are given only their own view."""

from cardtable.games.betting import percent
from cardtable.games.blackjack.cards import OVER
from cardtable.games.blackjack.computer import easy, strong
from cardtable.games.blackjack.state import State
from cardtable.plugin import Hint, Level, Money, Move, Stream, phrase


def choose(own: State, seat: int, level: Level, chance: Stream) -> Move:
    if not own.in_round:
        return Move("eat" if own.phase == "eating" else "pass")
    player = strong if level == "strong" else easy
    move: Move = player.hit_or_stand(own, seat) if own.phase == "hits" else player.bet(own, seat, chance)
    return move


def hint(own: State, seat: int, chance: Stream) -> Hint | None:
    """There is no advice on banter, or on who eats."""
    if not own.in_round:
        return None
    move, bust = choose(own, seat, "strong", chance), own.hands[seat].strength == OVER
    standing, hitting = strong.chances(own, seat)
    if own.phase == "hits":
        key = "blackjack.advice." + ("bust" if bust else move.name)
        return Hint(move, phrase(key, standing=percent(standing), hitting=percent(hitting)))
    share = max(standing, hitting) if own.phase == "first_bets" else standing
    ahead = share * len(own.betting.in_hand) > 1
    reason = move.name if move.name != "raise" else "value" if ahead else "bluff"
    cost = Money(own.betting.call_cost(seat))
    return Hint(
        move, phrase(f"blackjack.advice.{reason}", chance=percent(share), cost=cost, typed=str(move.amount))
    )

"""B19 and B20: when Maria speaks. What she says is in `en.toml`, beside this file.

Her lines depend on public facts only: nothing here reads a card that the table has not seen.
"""

from collections.abc import Mapping, Sequence

from cardtable.games.blackjack.cards import BEST, NATURAL, OVER, low_total
from cardtable.games.blackjack.state import Dealing, State
from cardtable.plugin import Event, Fact, Move, Options, Phrase, Seat, flavour, phrase

_POOR_TOTAL = 16
_RISKY_SHOWING = 12
_MANY_HITS = 3
#: The small moments get a remark only now and then, or she would drown the game.
_NOW_AND_THEN = 3


def voices(options: Options) -> tuple[str, ...]:
    dealer = str(options["dealer"])
    return (f"plain.{dealer}", "plain", dealer) if options["theme"] == "plain" else (dealer,)


def remark(dealing: Dealing, moment: str, **facts: Fact) -> None:
    dealing.events.append(flavour("maria.says", line=Phrase(f"maria.{moment}", facts)))


def on_deal(dealing: Dealing, *, doubled: bool) -> None:
    if _has_spoken(dealing):
        return
    remark(dealing, "ante_doubled" if doubled else "deal")


def on_hits_open(dealing: Dealing) -> None:
    if dealing.state.rounds_played % _NOW_AND_THEN == 0 and not _has_spoken(dealing):
        remark(dealing, "hits")


def on_bet(dealing: Dealing, seat: int, move: Move, pot_before: int) -> None:
    state, who = dealing.state, Seat(seat)
    betting = state.betting
    if move.name == "raise" and seat in betting.all_in:
        remark(dealing, "all_in", who=who)
    elif move.name == "raise" and betting.pot - pot_before >= pot_before:
        remark(dealing, "big_bet", who=who)
    elif move.name == "call" and seat in betting.all_in:
        remark(dealing, "all_in_call", who=who)
    elif move.name == "fold" and len(betting.in_hand) > 1 and state.prompt_number % (2 * _NOW_AND_THEN) == 0:
        remark(dealing, "fold", who=who)


def on_hit(dealing: Dealing, seat: int, hits: Sequence[int]) -> None:
    if len(hits) == _MANY_HITS:
        remark(dealing, "many_hits", who=Seat(seat))
    elif low_total(hits[:-1]) < _RISKY_SHOWING <= low_total(hits):
        remark(dealing, "risky_hit", who=Seat(seat))


def on_showdown(dealing: Dealing, strengths: Mapping[int, int]) -> None:
    first, second, *_ = sorted(strengths, key=strengths.__getitem__, reverse=True)
    best, runner_up = strengths[first], strengths[second]
    bets, hands = dealing.state.betting.bets, dealing.state.hands
    # A bust that everyone could see was no secret, and paying with it was no act.
    bluffers = [
        seat for seat in strengths if strengths[seat] == OVER and bets[seat] and not hands[seat].plainly_over
    ]
    if best == OVER:
        if any(hands[seat].plainly_over for seat in strengths):
            # Her lines for this moment call everyone a bluffer.
            return
        moment = "all_over"
    elif best == runner_up:
        moment = "split"
    elif best == NATURAL:
        moment = "natural"
    elif bluffers:
        moment, second = "paid_when_over", bluffers[0]
    elif best <= _POOR_TOTAL:
        moment = "poor_win"
    elif best == runner_up + 1:
        moment = "close_win"
    elif best == BEST:
        moment = "twenty_one"
    elif all(dealing.state.betting.stacks[seat] for seat in strengths):
        moment = "win"
    else:
        # Somebody is about to go out, which gives her more to talk about.
        return
    remark(dealing, moment, who=Seat(first), loser=Seat(second), total=best)


def on_show(dealing: Dealing, seat: int, strength: int) -> None:
    moment = "shown_natural" if strength == NATURAL else "shown_bluff" if strength <= _POOR_TOTAL else "shown"
    remark(dealing, moment, who=Seat(seat))


def on_meal(dealing: Dealing, eater: int, loser: int) -> None:
    """One remark for a round's meals, and none where the closing line is about to come."""
    state = dealing.state
    if not state.meals and len(state.players) > 1:
        moment = "two_left" if len(state.players) == 2 else "big_meal" if state.eaten[loser] else "meal"
        left = [Seat(seat) for seat in state.players]
        remark(dealing, moment, who=Seat(eater), loser=Seat(loser), players=left)


def closing_line(state: State, winner: int) -> Event:
    """It is the winner's only prize, so it is news and is never dropped. She has dessert every other game."""
    moment = "dessert" if state.rounds_played % 2 else "closing"
    return Event(None, phrase("maria.says", line=phrase(f"maria.{moment}", who=Seat(winner))), keep=True)


def _has_spoken(dealing: Dealing) -> bool:
    return any(event.phrase.key == "maria.says" for event in dealing.events)

"""A player who goes before the end (T4, K25), and a tournament that stops before it (T6, T7)."""

from cardtable.games.betting import fold_out_of_turn
from cardtable.games.pokermon import battles
from cardtable.games.pokermon.hands import carry_on
from cardtable.games.pokermon.places import pay_referee, rank_the_rest, see_off
from cardtable.games.pokermon.poker import challenges
from cardtable.games.pokermon.progress import Progress
from cardtable.games.pokermon.tournament import Tournament
from cardtable.games.pokermon.words import table
from cardtable.plugin import Chance, Seat, Step


def remove(before: Tournament, seat: int, chance: Chance) -> Step[Tournament]:
    progress = Progress(before)
    if before.battle and seat in before.battle.seats:
        battles.abandon(progress, before.battle, seat)
    else:
        _leave_hand(progress, seat)
    carry_on(progress, chance)
    return progress.step()


def finish(before: Tournament, *, early: bool) -> Step[Tournament]:
    if not before.playing:
        return Step(before)
    progress = Progress(before)
    state = progress.state
    betting = state.hand.betting
    for seat in state.playing:
        betting.stacks[seat] += betting.paid(seat)
    betting.clear_pots()
    state.battle, state.hand.challenges = None, ()
    rank_the_rest(progress, "ended early" if early else "ranked")
    progress.say("stakes_returned")
    progress.events.append(table.after_hand(state, {}, []))
    pay_referee(progress)
    return progress.step()


def _leave_hand(progress: Progress, seat: int) -> None:
    state = progress.state
    betting, challenge = state.hand.betting, state.hand.open_challenge
    if challenge and seat in (challenge.challenger, challenge.target):
        challenges.settle(state.hand, "refused", state.playing)
        progress.say("challenge.called_off")
    if seat in betting.in_hand and seat in betting.all_in:
        progress.change(seat, leaving=True)
        progress.say("out.leaving", who=Seat(seat))
        return
    progress.say_results([see_off(progress, seat)])
    if seat in betting.in_hand:
        progress.say_bets(fold_out_of_turn(betting, seat))

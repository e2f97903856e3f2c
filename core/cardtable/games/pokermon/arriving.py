"""A player who comes after the start (T10)."""

from dataclasses import replace

from cardtable.games.pokermon.options import MOST_SEATS
from cardtable.games.pokermon.progress import Progress
from cardtable.games.pokermon.tournament import Player, Tournament
from cardtable.games.pokermon.trainers.careers import fighter_of
from cardtable.plugin import Entrant, Money, Refusal, Seat, Step


def entry_open(state: Tournament) -> bool:
    return bool(state.playing) and state.hand_number <= state.structure.late


def enter(before: Tournament, seat: int, entrant: Entrant) -> Step[Tournament]:
    if not entry_open(before) or seat != len(before.players):
        raise Refusal("late.closed")
    if seat >= MOST_SEATS:
        raise Refusal("late.full", count=MOST_SEATS)
    progress = Progress(before)
    state = progress.state
    # The newcomer has outlasted everyone who is out already.
    for other, player in enumerate(state.players):
        if player.standing:
            progress.change(other, standing=replace(player.standing, place=player.standing.place + 1))
    state.players.append(Player(fighter_of(entrant.entry, state.edition), entrant.computer))
    state.hand.add_seat(state.structure.stack)
    progress.say("late.next_hand", who=Seat(seat), stack=Money(state.structure.stack))
    return progress.step()

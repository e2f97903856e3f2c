"""B15 to B17: banter and flavour. The words never reach the rules: the table relays them."""

from cardtable.games.blackjack import maria
from cardtable.games.blackjack.state import Dealing, without
from cardtable.plugin import Event, Seat, flavour, phrase, private

OPEN_SECONDS = 10


def open_banter(dealing: Dealing) -> None:
    """B16: every player, eaten or not, may say something or pass. Computer players have nothing to say."""
    state = dealing.state
    state.phase = "banter"
    if state.house.banter != "off":
        absent = state.computers + state.gone + state.quiet + state.away
        state.waiting = tuple([seat for seat in state.order if seat not in absent])
    dealing.banter_skipped = not state.waiting


def close_banter(dealing: Dealing) -> None:
    """B16: Maria has the last word."""
    if not dealing.banter_skipped:
        maria.remark(dealing, "last_word")


def say(dealing: Dealing, seat: int) -> None:
    state = dealing.state
    state.quiet = without(state.quiet, seat)
    if state.phase == "banter" or state.is_in(seat):
        # It has no words of its own: a public event is what makes the table relay the player's.
        dealing.events.append(Event(None, phrase("blackjack.said"), keep=True))
        if state.phase == "banter" and seat in state.asked:
            state.stop_waiting_for(seat)
    elif seat not in state.hushed:
        # B17: outside banter an eaten player is not relayed, and is told so once.
        state.hushed += (seat,)
        off = state.house.banter == "off"
        dealing.events.append(
            private(seat, "blackjack.hushed.for_good" if off else "blackjack.hushed.for_now")
        )


def keep_silent(dealing: Dealing, seat: int, *, timed_out: bool) -> None:
    """B16: whoever lets the clock of `banter=round` run out is skipped until they speak again."""
    state = dealing.state
    state.stop_waiting_for(seat)
    if not timed_out:
        dealing.events.append(flavour("blackjack.pass", who=Seat(seat)))
    elif state.house.banter == "round":
        state.quiet += (seat,)
        dealing.tell("blackjack.quiet", who=Seat(seat))

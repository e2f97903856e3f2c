"""Who is up and who is down (H14)."""

from cardtable.games.holdem.state import State
from cardtable.plugin import Money, Phrase, Seat, phrase


def ledger(view: State) -> Phrase:
    """Winners first. A stake in the hand in progress counts as its owner's, so the nets add up to zero."""
    seats = sorted(range(len(view.players)), key=view.net, reverse=True)
    return phrase("ledger.all", count=view.hands_played, lines=[_line(view, seat) for seat in seats])


def _line(view: State, seat: int) -> Phrase:
    player, net = view.players[seat], view.net(seat)
    sign = "up" if net > 0 else "down" if net < 0 else "even"
    return phrase(
        "ledger.line_taken" if player.taken else "ledger.line",
        who=Seat(seat),
        net=phrase(f"ledger.{sign}", dollars=Money(abs(net))),
        bought=Money(player.bought),
        chips=Money(net + player.bought - player.taken),
        taken=Money(player.taken),
    )

"""Erases a person's data, at their own or the operator's wish."""

from cardtable.chat import Button
from cardtable.plugin import phrase
from cardtable.table.context import Context
from cardtable.table.handlers import links, lobby
from cardtable.table.handlers.direct import require_private
from cardtable.table.model.draft import Footer
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import MINUTE
from cardtable.table.parsing.names import shown_name
from cardtable.table.records.players import presences

_TIME_TO_CONFIRM = 5 * MINUTE


def forget(sitting: Context, text: str) -> None:
    require_private(sitting, "forget")
    if text.lower().rstrip(".!") in ("yes", "confirm") and sitting.input.at <= sitting.table.forget_until:
        erase(sitting)
        sitting.answer(sitting.lines("table.forget.done"))
        return
    sitting.table.forget_until = sitting.now + _TIME_TO_CONFIRM
    yes = Button(sitting.voice().text(phrase("table.button.forget")), "forget yes")
    sitting.answer(sitting.lines("table.forget.sure"), Footer(buttons=(yes,)))


def erase(sitting: Context) -> None:
    """Runs at the person's own table, and then at each that they sit at, which may have written more."""
    person, table = sitting.chat, sitting.table
    if table.id == person.id:
        for other in presences(sitting, person):
            if other != table.id:
                sitting.notify(other, Input("forget", person))
    if match := table.match:
        match.luck.pop(person.id, None)
        if match.host == person:
            match.host, match.host_name = None, shown_name("")
        if (seat := match.seat_of(person)) is not None:
            player = match.players[seat]
            player.person = None
            player.given_name = player.name = f"{shown_name('')} #{seat + 1}"
            if not player.gone:
                lobby.unseat(sitting, [seat], "table.leave.left")
    if table.id == person.id:
        _empty_own_table(sitting)
    else:
        links.lose_chats(sitting, [person])
    sitting.ledger.erased.append(person.id)


def _empty_own_table(sitting: Context) -> None:
    """A table that has no chat and no game soon expires."""
    table = sitting.table
    if table.linked_to:
        sitting.notify(table.linked_to, Input("forget", sitting.chat))
    links.lose_chats(sitting, [sitting.chat])
    table.linked_to = table.picked = None
    table.forget_until = 0
    if not table.chats:
        table.last = None

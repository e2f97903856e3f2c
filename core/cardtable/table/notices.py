"""Inputs that nobody typed: word from an adapter, another table or the operator."""

from cardtable.plugin import Seat, phrase
from cardtable.table import flow, links, opening
from cardtable.table.inputs import Input
from cardtable.table.players import tables_of
from cardtable.table.posting import post_remark
from cardtable.table.prompts import standing_closing
from cardtable.table.sitting import Sitting
from cardtable.table.speech import Answer


def added(sitting: Sitting) -> None:
    if sitting.table.match is None and sitting.table.linked_to is None:
        opening.offer_games(sitting, "table.offer.hello")


def moved(sitting: Sitting) -> None:
    """The prompt and its buttons stayed behind at the old address."""
    if sitting.table.linked_to:
        sitting.pass_on(sitting.table.linked_to)
    elif sitting.table.match and sitting.table.has_chat(sitting.chat):
        lines = sitting.lines("table.status.moved", title=phrase("title"))
        sitting.speech.answer = Answer(lines, standing_closing(sitting, public=False), current=True)


def removed(sitting: Sitting) -> None:
    table = sitting.table
    if table.linked_to:
        sitting.notify(table.linked_to, Input("unlink", sitting.chat, note=table.linked_to))
        table.linked_to = None
    links.lose_chats(sitting, [sitting.chat])


def reachable(sitting: Sitting) -> None:
    """With a `note` they asked for their cards. Otherwise they get them only if some went astray."""
    person, match = sitting.chat, sitting.table.match
    if person.id == sitting.table.id:
        for table in tables_of(sitting, person):
            if table != person.id:
                sitting.notify(table, sitting.input)
    elif match and (seat := match.seat_of(person)) is not None:
        player = match.players[seat]
        if sitting.playing and (player.unreachable or sitting.input.note):
            sitting.whisper(person, *sitting.hand(seat))
        elif player.unreachable:
            sitting.whisper(person, phrase("table.join.welcome", title=phrase("title")))
        player.unreachable = player.advised = False


def unreachable(sitting: Sitting) -> None:
    match = sitting.table.match
    if match is None or (seat := match.seat_of(sitting.chat)) is None or sitting.table.has_chat(sitting.chat):
        return
    player = match.players[seat]
    player.unreachable = True
    if not player.advised and not player.gone:
        player.advised = True
        lines = sitting.lines("table.private.unreachable", who=Seat(seat), advice=sitting.input.note)
        post_remark(sitting, player.chat, lines)


def end(sitting: Sitting) -> None:
    if sitting.table.match:
        sitting.say("table.over.operator")
        flow.end_early(sitting)

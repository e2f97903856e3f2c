"""Inputs that nobody typed: word from an adapter, another table or the operator."""

from cardtable.plugin import Seat, phrase
from cardtable.table.context import Context
from cardtable.table.handlers import links, new_game
from cardtable.table.model.draft import Answer
from cardtable.table.model.inputs import Input
from cardtable.table.output.posts import post_remark
from cardtable.table.output.prompts import standing_closing
from cardtable.table.play import steps
from cardtable.table.records.players import tables_of


def added(sitting: Context) -> None:
    if sitting.table.match is None and sitting.table.linked_to is None:
        new_game.offer_games(sitting, "table.offer.hello")


def moved(sitting: Context) -> None:
    """The prompt and its buttons stayed behind at the old address."""
    if sitting.table.linked_to:
        sitting.pass_on(sitting.table.linked_to)
    elif sitting.table.match and sitting.table.has_chat(sitting.chat):
        lines = sitting.lines("table.status.moved", title=phrase("title"))
        sitting.speech.answer = Answer(lines, standing_closing(sitting, public=False), current=True)


def removed(sitting: Context) -> None:
    table = sitting.table
    if table.linked_to:
        sitting.notify(table.linked_to, Input("unlink", sitting.chat, note=table.linked_to))
        table.linked_to = None
    links.lose_chats(sitting, [sitting.chat])


def reachable(sitting: Context) -> None:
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


def unreachable(sitting: Context) -> None:
    match = sitting.table.match
    if match is None or (seat := match.seat_of(sitting.chat)) is None or sitting.table.has_chat(sitting.chat):
        return
    player = match.players[seat]
    player.unreachable = True
    if not player.advised and not player.gone:
        player.advised = True
        lines = sitting.lines("table.private.unreachable", who=Seat(seat), advice=sitting.input.note)
        post_remark(sitting, player.chat, lines)


def end(sitting: Context) -> None:
    if sitting.table.match:
        sitting.say("table.over.operator")
        steps.end_early(sitting)

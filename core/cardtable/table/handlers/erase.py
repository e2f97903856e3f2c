"""Erases a person's data, at their own or the operator's wish."""

from cardtable.plugin import phrase
from cardtable.table.context import Context
from cardtable.table.handlers import links
from cardtable.table.handlers.direct import require_private
from cardtable.table.handlers.setup import followers
from cardtable.table.model.draft import Footer
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import MINUTE
from cardtable.table.parsing.names import shown_name
from cardtable.table.play import hosts, seating
from cardtable.table.records import names_kept
from cardtable.table.records.players import followed, presences

_TIME_TO_CONFIRM = 5 * MINUTE


def forget(ctx: Context, text: str) -> None:
    require_private(ctx.request, "forget")
    if text.lower().rstrip(".!") in ("yes", "confirm") and ctx.request.at <= ctx.table.forget_until:
        erase(ctx)
        ctx.output.answer(ctx.output.lines("table.forget.done"))
        return
    ctx.table.forget_until = ctx.now + _TIME_TO_CONFIRM
    yes = ctx.output.button(phrase("table.button.forget"), "forget yes")
    ctx.output.answer(ctx.output.lines("table.forget.sure"), Footer(buttons=(yes,)))


def erase(ctx: Context) -> None:
    """Runs at the person's own table, and then at each that they sit at, which may have written more."""
    person, table = ctx.request.chat, ctx.table
    if table.id == person.id:
        for other in dict.fromkeys([*presences(ctx.transaction, person), *followed(ctx.transaction, person)]):
            if other != table.id:
                ctx.transaction.notify(other, Input("forget", person))
    followers.drop(ctx, person)
    names_kept.erase(table, person)
    if match := table.match:
        match.luck.pop(person.id, None)
        match.languages.pop(person.id, None)
        match.played_from = [chat for chat in match.played_from if chat != person.id]
        if match.host == person:
            match.host, match.host_name, match.host_left = None, shown_name(""), True
        if (seat := match.seat_of(person)) is not None:
            player = match.players[seat]
            if ctx.playing and not ctx.game.is_cash(match.options):
                # Or they could come back as a newcomer, with a fresh stack.
                match.bar(person)
            player.person, player.asked_for, player.advice = None, "", ""
            player.chat = "" if player.chat == person.id else player.chat
            player.given_name = player.name = f"{shown_name('')} #{seat + 1}"
            if not player.gone:
                seating.unseat(ctx, [seat], "table.leave.left")
        if table.match:
            hosts.announce(ctx, hosts.succeed(ctx))
    if table.id == person.id:
        _empty_own_table(ctx)
    else:
        links.lose_chats(ctx, [person])
    ctx.transaction.erased.append(person.id)


def _empty_own_table(ctx: Context) -> None:
    """A table that has no chat and no game soon expires."""
    table = ctx.table
    if table.linked_to:
        ctx.transaction.notify(table.linked_to, Input("forget", ctx.request.chat))
    links.lose_chats(ctx, [ctx.request.chat])
    table.linked_to = table.picked = None
    table.forget_until = 0
    if not table.chats:
        names_kept.drop_all(ctx.transaction, table)
        table.last, table.played = None, {}

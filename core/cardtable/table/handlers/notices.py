"""Inputs that nobody typed: word from an adapter, another table or the operator."""

from cardtable.plugin import Seat, phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context
from cardtable.table.handlers import links, new_game
from cardtable.table.handlers.setup import followers
from cardtable.table.model import lifecycle
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Answer
from cardtable.table.model.inputs import Input
from cardtable.table.model.lengths import LONGEST_PAUSE, lobby_life
from cardtable.table.output.posts import post_goodbye, post_remark
from cardtable.table.output.prompts import standing_footer
from cardtable.table.play import steps
from cardtable.table.play.ending import tell_sibling
from cardtable.table.proof.recorder import Act
from cardtable.table.records.players import note_presence, release_from, tables_of

# Far more turns than a table can have taken since the moment that it went back to.
_TURNS_SKIPPED = 10_000


def added(ctx: Context) -> None:
    if ctx.table.match is None and ctx.table.linked_to is None:
        new_game.offer_games(ctx, "table.offer.hello")


def moved(ctx: Context) -> None:
    """The prompt and its buttons stayed behind at the old address."""
    if ctx.table.second:
        ctx.transaction.notify(ctx.table.second, Input("sibling", ctx.request.chat))
        ctx.transaction.notify(ctx.table.second, ctx.request.input)
    if ctx.table.linked_to:
        ctx.pass_on(ctx.table.linked_to)
    elif ctx.table.match and ctx.table.has_chat(ctx.request.chat):
        lines = ctx.output.lines("table.status.moved", title=phrase("title"))
        ctx.output.reply = Answer(lines, standing_footer(ctx, public=False), current=True)


def removed(ctx: Context) -> None:
    table = ctx.table
    followers.drop_all(ctx)
    if table.second:
        ctx.transaction.notify(table.second, ctx.request.input)
    if table.linked_to:
        ctx.transaction.notify(table.linked_to, Input("unlink", ctx.request.chat, note=table.linked_to))
        table.linked_to = None
    links.lose_chats(ctx, [ctx.request.chat])


def reachable(ctx: Context) -> None:
    """With a `note` they asked for their cards. Otherwise they get them only if some went astray."""
    person, match = ctx.request.chat, ctx.table.match
    if person.id == ctx.table.id:
        for table in tables_of(ctx.transaction, person):
            if table != person.id:
                ctx.transaction.notify(table, ctx.request.input)
    elif match and (seat := match.seat_of(person)) is not None:
        player = match.players[seat]
        if ctx.playing and (player.unreachable or ctx.request.input.note):
            ctx.output.whisper(person, *ctx.running.hand(seat))
        elif player.unreachable:
            ctx.output.whisper(person, phrase("table.join.welcome", title=phrase("title")))
        ctx.output.redraw = player.unreachable
        player.unreachable = player.advised = False


def unreachable(ctx: Context) -> None:
    match = ctx.table.match
    if (
        match is None
        or (seat := match.seat_of(ctx.request.chat)) is None
        or ctx.table.has_chat(ctx.request.chat)
    ):
        return
    player = match.players[seat]
    was_known, player.unreachable = player.unreachable, True
    if ctx.table.has_board(ctx.request.chat.platform):
        player.advice, ctx.output.redraw = ctx.request.input.note, not was_known
    elif not player.advised and not player.gone:
        player.advised = True
        lines = ctx.output.lines("table.private.unreachable", who=Seat(seat), advice=ctx.request.input.note)
        post_remark(ctx, player.chat, lines)


def end(ctx: Context) -> None:
    if ctx.table.match:
        ctx.output.say("table.over.operator")
        steps.end_early(ctx)


def rewind(ctx: Context) -> None:
    """The store went back in time. The old secret may have been published since, so no deal may use it."""
    table, match = ctx.table, ctx.table.match
    table.turn += _TURNS_SKIPPED
    table.clocks += _TURNS_SKIPPED
    if match is None:
        return
    secret = ctx.config.draw_secret()
    ctx.output.announce(phrase(f"table.rewound.{match.status}", sha256=commitment(secret)), keep=True)
    if not ctx.playing:
        match.secret = secret
        lifecycle.touch(table, ctx.now + lobby_life(match))
        return
    match.later_secrets.append(secret)
    steps.act(ctx, Act("reseed", sha256=commitment(secret)))
    # Nobody answers for the time between the copy and now.
    for player in match.players:
        player.away_since, player.stood_still = ctx.now if player.away else None, 0
    if match.paused:
        lifecycle.pause(table, ctx.now, ctx.now + LONGEST_PAUSE)
    steps.carry_on(ctx, afresh=True)


def abandon(ctx: Context) -> None:
    """The operator has ended by force a game that cannot be loaded, and the store has dropped it."""
    for person in (Chat(each, "", user="") for each in ctx.request.input.note.split()):
        note_presence(ctx.transaction, ctx.table.id, person, None)
        for game in ctx.config.games.values():
            release_from(ctx.transaction, ctx.table.id, game, person)
    tell_sibling(ctx)
    for chat in ctx.table.chats:
        post_goodbye(ctx, chat, ctx.output.lines("table.over.abandoned"))

"""What a table does after the store went back in time, or after the operator ended its game by force."""

from cardtable.plugin import phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.chat import Chat
from cardtable.table.model.lengths import LONGEST_PAUSE, lobby_life
from cardtable.table.output.posts import post_goodbye
from cardtable.table.play import steps
from cardtable.table.play.ending import tell_sibling
from cardtable.table.proof.recorder import Act
from cardtable.table.records.players import note_presence, release_from

# Far more turns than a table can have taken since the moment that it went back to.
_TURNS_SKIPPED = 10_000


def rewind(ctx: Context) -> None:
    """The old secret may have been published in the time that was lost, so no later deal may use it."""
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
    """The store has already dropped the game, whose rules or state cannot be loaded."""
    for person in (Chat(each, "", user="") for each in ctx.request.input.note.split()):
        note_presence(ctx.transaction, ctx.table.id, person, None)
        for game in ctx.config.games.values():
            release_from(ctx.transaction, ctx.table.id, game, person)
    tell_sibling(ctx)
    for chat in ctx.table.chats:
        post_goodbye(ctx, chat, ctx.output.lines("table.over.abandoned"))

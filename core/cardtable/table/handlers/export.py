"""`export`: the asker's finished hands as a file, which only ever goes to their private chat or page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardtable.plugin import Refusal, phrase
from cardtable.table.context import Context
from cardtable.table.model.draft import Answer, Attachment
from cardtable.table.play.ending import log_name
from cardtable.table.proof.verify import replay_log
from cardtable.table.records.exports import Played, last_played
from cardtable.table.records.players import presences

_MOST_SEATS = 100


def export(ctx: Context, _: str) -> None:
    """Of the game that they are in, or else of the last that they finished."""
    if not (ctx.request.chat.private or ctx.request.input.visit):
        _ask_in_private(ctx)
        return
    for played, names in _games(ctx):
        log = ctx.transaction.committed().log(played.log)
        game, states = replay_log(ctx.config.games, log, played.secrets)
        if game and (hands := game.export(states, played.seat, names)):
            file = Attachment(
                f"cardtable-{played.log}{hands.suffix}", hands.text, ctx.output.lines("table.export.no_files")
            )
            words = phrase("table.export.file", title=phrase("title"), count=hands.hands)
            ctx.output.reply = Answer([ctx.output.text(words, game=game)], file=file)
            return
    raise Refusal("table.export.none")


def _ask_in_private(ctx: Context) -> None:
    given, sender = ctx.request.input, ctx.request.sender
    message = replace(ctx.request.message, chat=None, text=f"{given.prefix}export", popup=False, game="")
    ctx.transaction.notify(sender.id, replace(given, chat=sender, message=message, note=ctx.table.id))
    ctx.output.answer(ctx.output.lines("table.export.sent"), brief=True)


def _games(ctx: Context) -> Iterator[tuple[Played, Sequence[str]]]:
    """The table that it was asked at comes first. A finished game no longer knows the others' names."""
    person, given = ctx.request.sender, ctx.request.input
    preferred = (ctx.table.id,) if given.visit else (given.note, ctx.table.picked)
    tables = sorted(presences(ctx.transaction, person), key=lambda name: name in preferred)
    for name in reversed(tables):
        table, _ = (
            (ctx.table, "") if name == ctx.table.id else ctx.transaction.reader.table(name) or (None, "")
        )
        match = table.match if table else None
        game = ctx.config.games.get(match.game) if match else None
        if match and game and game.exports and (seat := match.seat_of(person)) is not None:
            yield Played.of(match, log_name(match), seat), [player.name for player in match.players]
    if played := last_played(ctx.transaction, person):
        names = [f"#{seat + 1}" for seat in range(_MOST_SEATS)]
        names[played.seat] = ctx.request.sender_name
        yield played, names

"""Which commands a page puts before a viewer. The table still judges each one that is sent."""

from collections.abc import Iterator

from cardtable.plugin import Refusal
from cardtable.table.context import Context
from cardtable.table.parsing.names import PlayerFinder


def usable_commands(ctx: Context, seat: int | None, *, is_host: bool) -> list[str]:
    """One that ends in an ellipsis is offered with a field for its words."""
    commands = ["help", "history", "top", "stats"]
    last = ctx.table.last
    if ctx.table.match is None:
        return [
            *commands,
            "new",
            *(["again", "rules"] if last else ()),
            *(["proof"] if last and last.secret else ()),
        ]
    game = ctx.game
    commands += ["rules", *(f"rules {topic}" for topic in game.topics)]
    commands += [command.name for command in game.commands if command.kind == "question"]
    commands += _in_play(ctx, seat) if ctx.playing else _in_lobby(ctx, seat, is_host=is_host)
    if is_host:
        commands += ["kick", "host", "link", "end", *["unlink"] * (len(ctx.table.chats) > 1)]
        commands += ["resume" if ctx.match.paused else "pause"] * ctx.playing
    return commands


def is_accepted(ctx: Context, seat: int, command: str) -> bool:
    """Whether the game would take this move from the seat now. Nothing changes."""
    name, _, text = command.partition(" ")
    running = ctx.running
    try:
        move, _ = ctx.game.read_move(running.view(), seat, name, text, PlayerFinder([], []))
        ctx.game.play(running.state, seat, move, running.chance())
    except Refusal:
        return False
    return True


def _in_lobby(ctx: Context, seat: int | None, *, is_host: bool) -> Iterator[str]:
    match = ctx.match
    seats = ctx.game.seats(match.options)
    has_room = len(match.players) < seats.most
    if seat is not None:
        yield "leave"
    elif has_room:
        yield "join"
    if ctx.game.careers or (seat is None and ctx.game.is_cash(match.options)):
        yield "join …"
    if seat is not None or is_host:
        yield "luck …"
        if has_room:
            yield "addbot"
        if len(match.players) >= seats.least:
            yield "start"


def _in_play(ctx: Context, seat: int | None) -> Iterator[str]:
    match, game, state = ctx.match, ctx.game, ctx.running.state
    yield from (command.name for command in game.commands if command.kind == "look")
    if seat is not None and game.exports:
        yield "export"
    if game.is_cash(match.options) and seat is not None:
        yield "addbot"
    if seat is None or match.players[seat].gone or ctx.running.standings()[seat]:
        if game.entry_open(state) and (seat is None or game.is_cash(match.options)):
            yield "join"
        return
    yield "leave"
    if match.allows_away:
        yield "back" if match.players[seat].away else "sitout"
    if game.is_cash(match.options):
        yield "rebuy"
    if sum(player.person is not None for player in match.players) == 1:
        yield "hint"

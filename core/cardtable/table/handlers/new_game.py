"""Opens a table: the offer of games, `new`, `play` and `again`."""

from cardtable.plugin import Fact, Refusal, Value, phrase
from cardtable.plugin.chance import commitment
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context, Output
from cardtable.table.handlers import links, lobby
from cardtable.table.handlers.info import show_status
from cardtable.table.model import lifecycle
from cardtable.table.model.checks import check_values
from cardtable.table.model.draft import Action, Footer
from cardtable.table.model.lengths import lobby_life
from cardtable.table.model.state import Match
from cardtable.table.output.lobby import introduction
from cardtable.table.parsing.options import find_game, read_options, with_defaults
from cardtable.table.play import steps
from cardtable.table.records.players import note_presence, require_room

_SOLO_SEATS = 4


def offer_games(ctx: Context, greeting: str = "table.offer.choose", *, solo: bool = False) -> None:
    verb = "play" if solo or ctx.request.chat.private else "new"
    lines = ctx.output.lines(greeting)
    buttons: list[Action] = []
    hints: list[Fact] = []
    for game in ctx.config.games.values():
        presets: list[Fact] = []
        for preset in ("quick", "classic") if game.quick else ("only",):
            options = with_defaults(game, game.quick if preset == "quick" else {})
            implied = preset in ("only", "quick" if verb == "play" else "classic")
            command = f"{verb} {game.name}" if implied else f"{verb} {game.name} {preset}"
            label = phrase(f"table.offer.button.{preset}", title=phrase("title"))
            buttons.append(ctx.output.button(label, command, game=game))
            hints.append(phrase("table.hint.command", command=command))
            length = game.usual_length(options) or phrase("table.offer.unknown_length")
            presets.append(phrase(f"table.offer.{preset}", length=length))
        lines += [
            ctx.output.text(phrase("table.offer.game", title=phrase("title"), presets=presets), game=game)
        ]
    ctx.output.answer(lines, Footer(hints=ctx.output.hints(hints), buttons=tuple(buttons)))


def new(ctx: Context, text: str) -> None:
    _require_idle(ctx)
    game, words = find_game(ctx.config.games, text)
    if game is None:
        offer_games(ctx)
        return
    with ctx.output.refusals_of(game):
        options = read_options(game, words)
    _open(ctx, game, options)
    links.drop_guests(ctx)
    _introduce(ctx)


def play(ctx: Context, text: str) -> None:
    game, words = find_game(ctx.config.games, text)
    unfinished = ctx.table.match if _is_ones_own(ctx) else None
    if unfinished is None:
        _require_idle(ctx)
    if game is None:
        offer_games(ctx, solo=True)
        return
    if unfinished and ctx.playing:
        same = unfinished.game == game.name and not words
        show_status(ctx, "", greeting="table.status.resumed" if same else "table.status.unfinished")
        return
    with ctx.output.refusals_of(game):
        options = read_options(game, words, solo=True)
    if unfinished:
        steps.end_early(ctx)
        ctx.output = Output(ctx.config, ctx.table)
        ctx.output.say("table.over.replaced")
    _play_solo(ctx, game, options)


def again(ctx: Context, _: str) -> None:
    _require_idle(ctx)
    last = ctx.table.last
    if last is None or last.game not in ctx.config.games:
        offer_games(ctx, "table.offer.no_last")
        return
    game = ctx.config.games[last.game]
    options = with_defaults(game, last.options)
    if last.solo and ctx.request.chat.private:
        _play_solo(ctx, game, options)
    else:
        _open(ctx, game, options)
        _introduce(ctx)


def _play_solo(ctx: Context, game: AnyGame, options: dict[str, Value]) -> None:
    _open(ctx, game, options)
    links.drop_guests(ctx)
    ctx.match.solo = True
    seats = game.seats(options)
    size = seats.most if seats.start_when_full else max(seats.least, min(seats.most, _SOLO_SEATS))
    _introduce(ctx)
    lobby.seat_sender(ctx, "")
    lobby.seat_computers(ctx, size - 1, None)
    steps.begin(ctx)


def _open(ctx: Context, game: AnyGame, options: dict[str, Value]) -> None:
    if ctx.request.input.guest:
        raise Refusal("table.limit.guest")
    require_room(ctx.transaction, ctx.table.id, ctx.request.sender)
    check_values(options)
    secret = ctx.config.draw_secret()
    match = Match(
        game.name,
        game.version,
        options,
        secret,
        ctx.request.sender,
        ctx.request.sender_name,
        ctx.request.chat.id,
    )
    match.first_line = int(commitment(secret)[:3], 16)
    lifecycle.open_lobby(ctx.table, match, ctx.now + lobby_life(match))
    note_presence(ctx.transaction, ctx.table.id, ctx.request.sender, "at")


def _introduce(ctx: Context) -> None:
    """A game against the computer has no lobby message to restate it."""
    for words in introduction(ctx.game, ctx.match):
        ctx.output.announce(words, keep=True, restated=not ctx.match.solo)


def _is_ones_own(ctx: Context) -> bool:
    return ctx.request.chat.private and ctx.table.chats == [ctx.request.chat]


def _require_idle(ctx: Context) -> None:
    if ctx.table.match:
        raise Refusal(f"table.busy.{ctx.match.status}", title=phrase("title"))

"""Opens a table: the offer of games, `new`, `play` and `again`."""

from cardtable.chat.cleaning import LONGEST_NAME, clean
from cardtable.plugin import Fact, Options, Refusal, Value, phrase
from cardtable.plugin.chance import commitment
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context, Output
from cardtable.table.handlers import links
from cardtable.table.handlers.info import show_status
from cardtable.table.handlers.setup import followers, second_table
from cardtable.table.model import lifecycle
from cardtable.table.model.checks import check_values
from cardtable.table.model.draft import Action, Footer
from cardtable.table.model.lengths import LOBBY_STALE_AFTER, lobby_life
from cardtable.table.model.state import LastGame, Match
from cardtable.table.output.lobby import introduction
from cardtable.table.parsing.options import find_game, read_options, with_defaults
from cardtable.table.play import seating, steps
from cardtable.table.play.ending import tell_sibling
from cardtable.table.records.players import note_presence, require_room

_SOLO_SEATS = 4


def offer_games(
    ctx: Context, greeting: str = "table.offer.choose", *, solo: bool = False, pace: str | None = None
) -> None:
    """With a `pace`, only what is played at that one."""
    verb = "play" if solo or ctx.request.chat.private else "new"
    played = {last.game: last for last in _history(ctx) if last.began}
    lines = ctx.output.lines(greeting)
    buttons: list[Action] = []
    hints: list[Fact] = []
    for game in ctx.config.games.values():
        presets: list[Fact] = []
        commands = {}
        for preset in ("quick", "classic") if game.quick else ("only",):
            options = with_defaults(game, game.quick if preset == "quick" else {})
            implied = preset in ("only", "quick" if verb == "play" else "classic")
            if pace in (None, options["pace"]):
                commands[preset] = f"{verb} {game.name}" if implied else f"{verb} {game.name} {preset}"
                length = game.usual_length(options) or phrase("table.offer.unknown_length")
                presets.append(phrase(f"table.offer.{preset}", length=length))
        if (last := played.get(game.name)) and pace in (None, last.options["pace"]):
            commands["same"] = f"again {game.name}"
        for preset, command in commands.items():
            label = phrase(f"table.offer.button.{preset}", title=phrase("title"))
            buttons.append(ctx.output.button(label, command, game=game))
            hints.append(phrase("table.hint.command", command=command))
        if presets:
            about = phrase("table.offer.game", title=phrase("title"), presets=presets)
            lines += [ctx.output.text(about, game=game)]
    ctx.output.answer(lines, Footer(hints=ctx.output.hints(hints), buttons=tuple(buttons)))


def new(ctx: Context, text: str) -> None:
    game, words = find_game(ctx.config.games, text)
    if game is None:
        _offer_what_can_open(ctx)
        return
    with ctx.output.refusals_of(game):
        options = read_options(game, words)
    if _make_room(ctx, options):
        _open_lobby(ctx, game, options)
        links.drop_guests(ctx)


def play(ctx: Context, text: str) -> None:
    game, words = find_game(ctx.config.games, text)
    own = ctx.table.match if _is_ones_own(ctx) else None
    if game is None:
        _offer_what_can_open(ctx, solo=True)
    elif own and ctx.playing:
        same = own.game == game.name and not words
        show_status(ctx, "", greeting="table.status.resumed" if same else "table.status.unfinished")
    else:
        with ctx.output.refusals_of(game):
            options = read_options(game, words, solo=True)
        if own:
            _replace_lobby(ctx, "table.over.replaced")
        if _make_room(ctx, options):
            _play_solo(ctx, game, options)


def again(ctx: Context, text: str) -> None:
    """Opens the game whose button was pressed, or the last one of the game named, or else the last one."""
    game, words = find_game(ctx.config.games, text)
    tag = "" if game else ctx.request.message.game
    known = [last for last in _history(ctx) if last.game in ctx.config.games]
    fits = [
        last
        for last in known
        if (game is None or last.game == game.name) and (not tag or tag == (last.tag or last.log[:8]))
    ]
    if game:
        fits.sort(key=lambda last: last.began)
    if words:
        raise Refusal("table.again.options")
    if not fits and game:
        with ctx.output.refusals_of(game):
            raise Refusal("table.again.never", title=phrase("title"), game=game.name)
    if not fits:
        _offer_what_can_open(ctx, "table.again.too_old" if tag else "table.offer.no_last")
        return
    last = fits[-1]
    game = ctx.config.games[last.game]
    options = with_defaults(game, last.options)
    if _was_just_opened(ctx, game, options):
        raise _busy(ctx.match)
    if not _make_room(ctx, options):
        return
    if last.solo and ctx.request.chat.private:
        _play_solo(ctx, game, options)
    else:
        _open_lobby(ctx, game, options)
        links.tell_guests(ctx)


def _was_just_opened(ctx: Context, game: AnyGame, options: Options) -> bool:
    """Several people press Play again at once, and that makes one lobby."""
    match = ctx.table.match
    same = match is not None and not ctx.playing and (match.game, match.options) == (game.name, options)
    return same and not _is_idle(ctx)


def _history(ctx: Context) -> list[LastGame]:
    """The games that the chat's tables remember, the latest last."""
    tables = [table for table in (ctx.table, second_table.other_table(ctx)) if table]
    known = (last for table in tables for last in (*table.played.values(), table.last) if last)
    return sorted(known, key=lambda last: last.ended)


def _offer_what_can_open(ctx: Context, greeting: str = "table.offer.choose", *, solo: bool = False) -> None:
    here = None if _is_replaceable(ctx) or (solo and _is_ones_own(ctx)) else ctx.table.match
    busy = [match for match in (here, second_table.other_match(ctx)) if match]
    if here and (len(busy) > 1 or not second_table.is_available(ctx)):
        raise _busy(here)
    pace = ("live" if busy[0].slow else "slow") if busy else None
    offer_games(ctx, f"table.offer.beside.{pace}" if pace else greeting, solo=solo, pace=pace)


def _make_room(ctx: Context, options: Options) -> bool:
    """Clears this table for a new game. False if the chat's second table is to open it instead."""
    slow, here = options["pace"] == "slow", ctx.table.match
    in_the_way = here is not None and not _is_replaceable(ctx)
    if second_table.is_available(ctx):
        other = second_table.other_match(ctx)
        # People gather in a slow lobby over days, so an idle one that has company gives way only if it must.
        stays = here and (in_the_way or (other is None and _people_at(here) > 1))
        if (other and other.slow == slow) or (here and stays and here.slow != slow):
            second_table.pass_on(ctx)
            return False
    second_table.require_own_pace(ctx, slow=slow)
    if here and in_the_way:
        raise _busy(here)
    if here:
        _replace_lobby(ctx, "table.over.gave_way")
    return True


def _is_replaceable(ctx: Context) -> bool:
    """Whether the table holds a lobby that nobody sits in, or that has long been idle."""
    match = ctx.table.match
    if match is None or ctx.playing or not ctx.table.is_home(ctx.request.chat):
        return False
    return _is_idle(ctx) or not _people_at(match)


def _is_idle(ctx: Context) -> bool:
    touched = (ctx.match.look_at or 0) - lobby_life(ctx.match)
    return ctx.request.at - touched >= LOBBY_STALE_AFTER


def _people_at(match: Match) -> int:
    return sum(player.person is not None for player in match.players)


def _replace_lobby(ctx: Context, why: str) -> None:
    steps.end_early(ctx)
    ctx.output = Output(ctx.config, ctx.table)
    ctx.output.say(why)


def _open_lobby(ctx: Context, game: AnyGame, options: dict[str, Value]) -> None:
    _open(ctx, game, options)
    _introduce(ctx)
    followers.call(ctx, ctx.match)


def _play_solo(ctx: Context, game: AnyGame, options: dict[str, Value]) -> None:
    _open(ctx, game, options)
    links.drop_guests(ctx)
    ctx.match.solo = True
    seats = game.seats(options)
    size = seats.most if seats.start_when_full else max(seats.least, min(seats.most, _SOLO_SEATS))
    _introduce(ctx)
    seating.seat_sender(ctx, "")
    seating.seat_computers(ctx, size - 1, None)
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
    match.place = clean(ctx.request.message.title, LONGEST_NAME * 2)
    match.shares_chat = second_table.other_match(ctx) is not None
    tell_sibling(ctx)
    lifecycle.open_lobby(ctx.table, match, ctx.now + lobby_life(match))
    note_presence(ctx.transaction, ctx.table.id, ctx.request.sender, "at")


def _introduce(ctx: Context) -> None:
    """A game against the computer has no lobby message to restate it."""
    for words in introduction(ctx.game, ctx.match):
        ctx.output.announce(words, keep=True, restated=not ctx.match.solo)


def _is_ones_own(ctx: Context) -> bool:
    return ctx.request.chat.private and ctx.table.chats == [ctx.request.chat]


def _busy(match: Match) -> Refusal:
    return Refusal(f"table.busy.{match.status}", title=phrase("title"))

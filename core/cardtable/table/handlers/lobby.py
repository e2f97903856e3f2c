"""The commands that take and leave seats, and start the game."""

from cardtable.chat.cleaning import LONGEST_NAME, clean
from cardtable.plugin import Quote, Refusal, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.state import Match
from cardtable.table.play import hosts, seating, steps
from cardtable.table.proof.recorder import Act
from cardtable.table.records.players import require_room


def join(ctx: Context, text: str) -> None:
    match, person = ctx.match, ctx.request.sender
    seat = match.seat_of(person)
    if match.bars(person):
        raise Refusal("table.join.barred")
    if seat is not None and not _has_left(ctx, seat):
        _join_again(ctx, seat, text)
        return
    if seat is not None and not ctx.game.is_cash(match.options):
        raise Refusal("table.join.out")
    if seat is not None and not ctx.running.standings()[seat]:
        raise Refusal("table.join.after_hand")
    if not ctx.playing:
        _require_seats(ctx, 1)
    elif not ctx.game.entry_open(ctx.running.state):
        raise Refusal("table.join.started")
    require_room(ctx.transaction, ctx.table.id, person)
    seating.seat_sender(ctx, text)
    if not ctx.table.has_chat(person):
        # It also finds out, before any card is dealt, whether they can be reached.
        ctx.output.whisper(person, phrase("table.join.welcome", title=phrase("title")))
    seating.seats_changed(ctx)


def add_computers(ctx: Context, text: str) -> None:
    match = ctx.match
    if not ctx.game.is_cash(match.options):
        _require_lobby(ctx, "table.start.already")
    _require_a_part(ctx, "table.addbot.stranger")
    count, level = None, None
    for word in text.lower().rstrip(".!").split():
        if word in seating.LEVELS and level is None:
            level = seating.LEVELS[word]
        elif word.isdecimal() and len(word) < 4 and int(word) and count is None:
            count = int(word)
        else:
            raise Refusal("table.addbot.unclear", given=Quote(text, 30))
    count = count or 1
    if not ctx.playing:
        _require_seats(ctx, count)
        if all(player.level for player in match.players) and count == seating.free_seats(ctx):
            raise Refusal("table.addbot.no_people")
    seating.seat_computers(ctx, count, level)
    seating.seats_changed(ctx)


def add_luck(ctx: Context, text: str) -> None:
    _require_lobby(ctx, "table.luck.late")
    _require_a_part(ctx, "table.luck.stranger")
    if not (word := clean(text, LONGEST_NAME)):
        raise Refusal("table.luck.missing")
    ctx.match.luck[ctx.request.sender.id] = word
    ctx.output.announce(
        phrase("table.luck.added", who=Quote(ctx.request.sender_name), word=Quote(word)), keep=True
    )
    seating.seats_changed(ctx)


def start(ctx: Context, _: str) -> None:
    match = _require_lobby(ctx, "table.start.already")
    _require_a_part(ctx, "table.start.stranger")
    least = ctx.game.seats(match.options).least
    if len(match.players) < least:
        raise Refusal("table.start.too_few", least=least, count=len(match.players))
    if all(player.level for player in match.players):
        raise Refusal("table.start.no_people")
    steps.begin(ctx)


def leave(ctx: Context, _: str) -> None:
    match = ctx.match
    seat = match.seat_of(ctx.request.sender)
    if seat is not None and not match.players[seat].gone:
        seating.unseat(ctx, [seat], "table.leave.left")
    elif is_host(ctx) and hosts.people_in(ctx):
        match.host_left = True
        seating.seats_changed(ctx)
    else:
        raise Refusal("table.leave.host" if is_host(ctx) else "table.leave.no_seat")


def is_host(ctx: Context) -> bool:
    return ctx.match.host == ctx.request.sender


def _has_left(ctx: Context, seat: int) -> bool:
    return ctx.playing and bool(ctx.match.players[seat].gone or ctx.running.standings()[seat])


def _join_again(ctx: Context, seat: int, text: str) -> None:
    """A seated player brings something else."""
    player = ctx.match.players[seat]
    before = player.entry
    if not text or (ctx.playing and ctx.game.careers is None):
        raise Refusal("join.already")
    notes = seating.equip(ctx, seat, text)
    if ctx.game.careers is None and player.entry == before:
        raise Refusal("join.already")
    if ctx.playing:
        steps.act(ctx, Act("change", seat, entry=player.entry))
    ctx.output.say("table.join.changed", who=Seat(seat), badge=player.badge or Quote(text, 20))
    for note in notes:
        ctx.output.announce(note, keep=True)
    seating.seats_changed(ctx)


def _require_seats(ctx: Context, count: int) -> None:
    if count > seating.free_seats(ctx):
        raise Refusal("table.join.full", count=seating.free_seats(ctx))


def _require_lobby(ctx: Context, otherwise: str) -> Match:
    if ctx.match.status != "lobby":
        raise Refusal(otherwise)
    return ctx.match


def _require_a_part(ctx: Context, otherwise: str) -> None:
    seat = ctx.match.seat_of(ctx.request.sender)
    if not is_host(ctx) and (seat is None or ctx.match.players[seat].gone):
        raise Refusal(otherwise)

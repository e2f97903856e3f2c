"""Taking and leaving seats, and starting the game."""

from cardtable.chat.cleaning import LONGEST_NAME, clean
from cardtable.plugin import Admission, Level, Quote, Record, Refusal, Seat, Stream, phrase
from cardtable.plugin.chance import seed_from
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.checks import check_admission
from cardtable.table.model.lengths import lobby_life
from cardtable.table.model.state import Match, Player
from cardtable.table.output.lobby import seated
from cardtable.table.parsing.names import COMPUTER_NAMES, distinct
from cardtable.table.play import steps
from cardtable.table.proof.recorder import Act
from cardtable.table.records.players import career_slot, note_presence, release, require_room, tables_of

_LEVELS: dict[str, Level] = {"easy": "easy", "strong": "strong"}


def join(ctx: Context, text: str) -> None:
    match = ctx.match
    seat = match.seat_of(ctx.request.sender)
    if seat is not None:
        _join_again(ctx, seat, text)
        return
    _require_lobby(ctx, "table.join.started")
    _require_seats(ctx, 1)
    require_room(ctx.transaction, ctx.table.id, ctx.request.sender)
    seat_sender(ctx, text)
    if not ctx.table.has_chat(ctx.request.sender):
        # It also finds out, before any card is dealt, whether they can be reached.
        ctx.output.whisper(ctx.request.sender, phrase("table.join.welcome", title=phrase("title")))
    _changed(ctx)


def add_computers(ctx: Context, text: str) -> None:
    _require_lobby(ctx, "table.start.already")
    _require_a_part(ctx, "table.addbot.stranger")
    count, level = None, None
    for word in text.lower().rstrip(".!").split():
        if word in _LEVELS and level is None:
            level = _LEVELS[word]
        elif word.isdecimal() and len(word) < 4 and int(word) and count is None:
            count = int(word)
        else:
            raise Refusal("table.addbot.unclear", given=Quote(text, 30))
    count = count or 1
    _require_seats(ctx, count)
    match = ctx.match
    if all(player.level for player in match.players) and count == _free_seats(ctx):
        raise Refusal("table.addbot.no_people")
    seat_computers(ctx, count, level)
    _changed(ctx)


def add_luck(ctx: Context, text: str) -> None:
    _require_lobby(ctx, "table.luck.late")
    _require_a_part(ctx, "table.luck.stranger")
    if not (word := clean(text, LONGEST_NAME)):
        raise Refusal("table.luck.missing")
    ctx.match.luck[ctx.request.sender.id] = word
    ctx.output.announce(
        phrase("table.luck.added", who=Quote(ctx.request.sender_name), word=Quote(word)), keep=True
    )
    _changed(ctx)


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
    if seat is None or match.players[seat].gone:
        raise Refusal("table.leave.host" if is_host(ctx) else "table.leave.no_seat")
    unseat(ctx, [seat], "table.leave.left")


def unseat(ctx: Context, seats: list[int], why: str) -> None:
    match = ctx.match
    for seat in sorted(seats, reverse=True):
        player = match.players[seat]
        ctx.output.say(why, who=Seat(seat))
        if player.person and player.person != match.host:
            note_presence(ctx.transaction, ctx.table.id, player.person, "left" if ctx.playing else None)
        if match.status == "playing":
            steps.remove(ctx, seat)
        else:
            del match.players[seat]
            if player.person:
                release(ctx, player.person)
                match.luck.pop(player.person.id, None)
    if match.status == "playing":
        steps.carry_on(ctx)
    else:
        _rename(match)
        _changed(ctx)


def seat_sender(ctx: Context, text: str) -> None:
    match, person = ctx.match, ctx.request.sender
    admission = _admit(ctx, text)
    chat = ctx.request.chat.id if ctx.table.has_chat(ctx.request.chat) else ctx.table.chats[0].id
    player = Player(ctx.request.sender_name, person=person, chat=chat)
    note_presence(ctx.transaction, ctx.table.id, person, "at")
    player.busy_elsewhere = len(tables_of(ctx.transaction, person)) > 1
    match.players.append(player)
    _rename(match)
    _take_in(ctx, len(match.players) - 1, admission)
    ctx.output.announce(phrase("table.join.joined", who=seated(match, len(match.players) - 1)), restated=True)
    _tell_notes(ctx, admission)


def seat_computers(ctx: Context, count: int, level: Level | None) -> None:
    match = ctx.match
    level = level or _LEVELS[str(match.options["bots"])]
    first = len(match.players)
    for seat in range(first, first + count):
        taken = {player.given_name for player in match.players}
        name = next((name for name in COMPUTER_NAMES if name not in taken), "Bot")
        match.players.append(Player(name, level=level))
        _take_in(ctx, seat, _admission(ctx, {}, ""))
    _rename(match)
    who = [seated(match, seat) for seat in range(first, first + count)]
    ctx.output.say("table.addbot.joined", count=count, who=who, level=phrase(f"table.addbot.{level}"))


def is_host(ctx: Context) -> bool:
    return ctx.match.host == ctx.request.sender


def _join_again(ctx: Context, seat: int, text: str) -> None:
    match = ctx.match
    if ctx.playing and (match.players[seat].gone or ctx.running.standings()[seat]):
        raise Refusal("table.join.out")
    if not text or (admission := _admit(ctx, text)) is None:
        raise Refusal("join.already")
    if ctx.playing:
        steps.act(ctx, Act("change", seat, entry=admission.entry))
    _take_in(ctx, seat, admission)
    ctx.output.say("table.join.changed", who=Seat(seat), badge=admission.badge)
    _tell_notes(ctx, admission)
    if ctx.playing:
        steps.carry_on(ctx)
    else:
        _changed(ctx)


def _admit(ctx: Context, text: str) -> Admission | None:
    if ctx.game.careers is None:
        return None
    return _admission(ctx, ctx.transaction.get(career_slot(ctx.game, ctx.request.sender)), text)


def _admission(ctx: Context, record: Record, text: str) -> Admission | None:
    match, careers = ctx.match, ctx.game.careers
    chance = Stream(seed_from(match.secret, ()), f"admissions/{match.admissions}")
    return (
        check_admission(careers.admit(record, text, match.options, ctx.table.id, chance)) if careers else None
    )


def _take_in(ctx: Context, seat: int, admission: Admission | None) -> None:
    if admission:
        player = ctx.match.players[seat]
        player.entry, player.badge = dict(admission.entry), admission.badge
        ctx.match.admissions += 1
        if player.person:
            ctx.transaction.put(career_slot(ctx.game, player.person), admission.record)


def _tell_notes(ctx: Context, admission: Admission | None) -> None:
    for note in admission.notes if admission else ():
        ctx.output.announce(note, keep=True)


def _rename(match: Match) -> None:
    names = distinct([player.given_name for player in match.players])
    for player, name in zip(match.players, names, strict=True):
        player.name = name


def _changed(ctx: Context) -> None:
    match = ctx.match
    lifecycle.touch(ctx.table, ctx.now + lobby_life(match))
    if ctx.game.seats(match.options).start_when_full and not _free_seats(ctx):
        steps.begin(ctx)


def _free_seats(ctx: Context) -> int:
    return ctx.game.seats(ctx.match.options).most - len(ctx.match.players)


def _require_seats(ctx: Context, count: int) -> None:
    if count > _free_seats(ctx):
        raise Refusal("table.join.full", count=_free_seats(ctx))


def _require_lobby(ctx: Context, otherwise: str) -> Match:
    if ctx.match.status != "lobby":
        raise Refusal(otherwise)
    return ctx.match


def _require_a_part(ctx: Context, otherwise: str) -> None:
    if not is_host(ctx) and ctx.match.seat_of(ctx.request.sender) is None:
        raise Refusal(otherwise)

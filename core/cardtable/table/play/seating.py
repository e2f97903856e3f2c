"""Seats people and computer players, in the lobby or after the start, and takes their seats away."""

from collections.abc import Sequence

from cardtable.plugin import Admission, Level, Options, Phrase, Record, Seat, Stream, phrase
from cardtable.plugin.chance import seed_from
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.checks import check_admission, check_entry
from cardtable.table.model.lengths import lobby_life
from cardtable.table.model.state import Match, Player
from cardtable.table.output.lobby import seated
from cardtable.table.parsing.names import COMPUTER_NAMES, distinct
from cardtable.table.play import hosts, steps
from cardtable.table.proof.recorder import Act
from cardtable.table.records import statistics
from cardtable.table.records.players import career_slot, note_presence, release, tables_of

LEVELS: dict[str, Level] = {"easy": "easy", "strong": "strong"}


def seat_sender(ctx: Context, text: str) -> None:
    """Someone who returns to a cash game gets their old seat. Follow it with `seats_changed`."""
    match, person = ctx.match, ctx.request.sender
    chat = ctx.request.chat.id if ctx.table.has_chat(ctx.request.chat) else ctx.table.chats[0].id
    player = Player(ctx.request.sender_name, person=person, chat=chat)
    note_presence(ctx.transaction, ctx.table.id, person, "at")
    player.busy_elsewhere = len(tables_of(ctx.transaction, person)) > 1
    seat = _place(ctx, player, match.seat_of(person))
    notes = equip(ctx, seat, text)
    ctx.output.announce(phrase("table.join.joined", who=seated(match, seat)), restated=not ctx.playing)
    for note in notes:
        ctx.output.announce(note, keep=True)
    if ctx.playing:
        statistics.enrol(ctx.transaction, ctx.table)
        steps.act(ctx, Act("enter", seat, entry=player.entry))


def seat_computers(ctx: Context, count: int, level: Level | None) -> None:
    """Follow it with `seats_changed`."""
    match = ctx.match
    level = level or LEVELS[str(match.options["bots"])]
    vacant = _left_by_computers(ctx)
    seats = []
    for _ in range(count):
        seat = vacant.pop(0) if vacant else None
        taken = {player.given_name for other, player in enumerate(match.players) if other != seat}
        name = next((name for name in COMPUTER_NAMES if name not in taken), "Bot")
        seats.append(_place(ctx, Player(name, level=level), seat))
        equip(ctx, seats[-1], "")
    who = [seated(match, seat) for seat in seats]
    ctx.output.say("table.addbot.joined", count=count, who=who, level=phrase(f"table.addbot.{level}"))
    for seat in seats if ctx.playing else ():
        steps.act(ctx, Act("enter", seat, entry=match.players[seat].entry, computer=True))


def equip(ctx: Context, seat: int, text: str) -> Sequence[Phrase]:
    """Gives a player what they ask to bring after `join`. Returns what the table is to hear of it."""
    match, player = ctx.match, ctx.match.players[seat]
    admission = admit(ctx, player, text, match.options)
    if admission is None:
        player.entry = check_entry(ctx.game.read_entry(match.options, text, late=ctx.playing))
        player.asked_for = text if player.entry else ""
        return ()
    player.entry, player.badge = dict(admission.entry), admission.badge
    match.admissions += 1
    if player.person:
        ctx.transaction.put(career_slot(ctx.game, player.person), admission.record)
    return admission.notes


def admit(ctx: Context, player: Player, text: str, options: Options) -> Admission | None:
    """What the game's careers would let the player bring, or None if it has none. Nothing is kept."""
    match, careers = ctx.match, ctx.game.careers
    if careers is None:
        return None
    record: Record = ctx.transaction.get(career_slot(ctx.game, player.person)) if player.person else {}
    chance = Stream(seed_from(match.secret, ()), f"admissions/{match.admissions}")
    return check_admission(careers.admit(record, text, options, ctx.table.id, chance))


def unseat(ctx: Context, seats: list[int], why: str) -> None:
    match, going = ctx.match, sorted(seats, reverse=True)
    for seat in going:
        # So that none of them takes over as host from another.
        match.players[seat].gone = True
    for seat in going:
        ctx.output.say(why, who=Seat(seat))
        if ctx.playing:
            steps.remove(ctx, seat)
        elif person := match.players.pop(seat).person:
            release(ctx, person)
            match.luck.pop(person.id, None)
            if person == match.host:
                match.host_left = True
            else:
                hosts.let_go(ctx, person)
    if not ctx.playing:
        _rename(match)
    seats_changed(ctx)


def seats_changed(ctx: Context) -> None:
    """Carries the game on, or keeps the lobby open and starts it if it is full."""
    match = ctx.match
    hosts.announce(ctx, hosts.succeed(ctx))
    if ctx.playing:
        steps.carry_on(ctx)
        return
    lifecycle.touch(ctx.table, ctx.now + lobby_life(match))
    if ctx.game.seats(match.options).start_when_full and not free_seats(ctx):
        steps.begin(ctx)


def free_seats(ctx: Context) -> int:
    """In the lobby. After the start the game says for itself when it is full."""
    return ctx.game.seats(ctx.match.options).most - len(ctx.match.players)


def _place(ctx: Context, player: Player, seat: int | None) -> int:
    players = ctx.match.players
    if seat is None:
        seat = len(players)
        players.append(player)
    else:
        players[seat] = player
    player.entered = ctx.now if ctx.playing else 0
    _rename(ctx.match)
    return seat


def _left_by_computers(ctx: Context) -> list[int]:
    standings = ctx.running.standings() if ctx.playing else ()
    return [seat for seat, standing in enumerate(standings) if standing and ctx.match.players[seat].level]


def _rename(match: Match) -> None:
    names = distinct([player.given_name for player in match.players])
    for player, name in zip(match.players, names, strict=True):
        player.name = name

"""Taking and leaving seats, and starting the game."""

from cardtable.chat.cleaning import LONGEST_NAME, clean
from cardtable.plugin import Admission, Level, Quote, Record, Refusal, Seat, Stream, phrase
from cardtable.plugin.chance import seed_from
from cardtable.table.context import Context
from cardtable.table.model.state import Match, Player
from cardtable.table.output.prompts import seated
from cardtable.table.parsing.names import COMPUTER_NAMES, distinct
from cardtable.table.play import steps
from cardtable.table.play.timing import lobby_life
from cardtable.table.proof.recorder import Act
from cardtable.table.records.players import career_slot, note_presence, release, require_room, tables_of

_LEVELS: dict[str, Level] = {"easy": "easy", "strong": "strong"}


def join(sitting: Context, text: str) -> None:
    match = sitting.match
    seat = match.seat_of(sitting.sender)
    if seat is not None:
        _join_again(sitting, seat, text)
        return
    _require_lobby(sitting, "table.join.started")
    _require_seats(sitting, 1)
    require_room(sitting, sitting.sender)
    seat_sender(sitting, text)
    if not sitting.table.has_chat(sitting.sender):
        # It also finds out, before any card is dealt, whether they can be reached.
        sitting.whisper(sitting.sender, phrase("table.join.welcome", title=phrase("title")))
    _changed(sitting)


def add_computers(sitting: Context, text: str) -> None:
    _require_lobby(sitting, "table.start.already")
    _require_a_part(sitting, "table.addbot.stranger")
    count, level = None, None
    for word in text.lower().rstrip(".!").split():
        if word in _LEVELS and level is None:
            level = _LEVELS[word]
        elif word.isdecimal() and len(word) < 4 and int(word) and count is None:
            count = int(word)
        else:
            raise Refusal("table.addbot.unclear", given=Quote(text, 30))
    count = count or 1
    _require_seats(sitting, count)
    match = sitting.match
    if all(player.level for player in match.players) and count == _free_seats(sitting):
        raise Refusal("table.addbot.no_people")
    seat_computers(sitting, count, level)
    _changed(sitting)


def add_luck(sitting: Context, text: str) -> None:
    _require_lobby(sitting, "table.luck.late")
    _require_a_part(sitting, "table.luck.stranger")
    if not (word := clean(text, LONGEST_NAME)):
        raise Refusal("table.luck.missing")
    sitting.match.luck[sitting.sender.id] = word
    sitting.say("table.luck.added", who=Quote(sitting.sender_name), word=Quote(word))
    _changed(sitting)


def start(sitting: Context, _: str) -> None:
    match = _require_lobby(sitting, "table.start.already")
    _require_a_part(sitting, "table.start.stranger")
    least = sitting.game.seats(match.options).least
    if len(match.players) < least:
        raise Refusal("table.start.too_few", least=least, count=len(match.players))
    if all(player.level for player in match.players):
        raise Refusal("table.start.no_people")
    steps.begin(sitting)


def leave(sitting: Context, _: str) -> None:
    match = sitting.match
    seat = match.seat_of(sitting.sender)
    if seat is None or match.players[seat].gone:
        raise Refusal("table.leave.host" if is_host(sitting) else "table.leave.no_seat")
    unseat(sitting, [seat], "table.leave.left")


def unseat(sitting: Context, seats: list[int], why: str) -> None:
    match = sitting.match
    for seat in sorted(seats, reverse=True):
        player = match.players[seat]
        sitting.say(why, who=Seat(seat))
        if player.person and player.person != match.host:
            note_presence(sitting, player.person, "left" if sitting.playing else None)
        if match.status == "playing":
            steps.remove(sitting, seat)
        else:
            del match.players[seat]
            if player.person:
                release(sitting, player.person)
                match.luck.pop(player.person.id, None)
    if match.status == "playing":
        steps.carry_on(sitting)
    else:
        _rename(match)
        _changed(sitting)


def seat_sender(sitting: Context, text: str) -> None:
    match, person = sitting.match, sitting.sender
    admission = _admit(sitting, text)
    chat = sitting.chat.id if sitting.table.has_chat(sitting.chat) else sitting.table.chats[0].id
    player = Player(sitting.sender_name, person=person, chat=chat)
    note_presence(sitting, person, "at")
    player.busy_elsewhere = len(tables_of(sitting, person)) > 1
    match.players.append(player)
    _rename(match)
    _take_in(sitting, len(match.players) - 1, admission)
    sitting.say("table.join.joined", who=seated(sitting, len(match.players) - 1))
    _tell_notes(sitting, admission)


def seat_computers(sitting: Context, count: int, level: Level | None) -> None:
    match = sitting.match
    level = level or _LEVELS[str(match.options["bots"])]
    first = len(match.players)
    for seat in range(first, first + count):
        taken = {player.given_name for player in match.players}
        name = next((name for name in COMPUTER_NAMES if name not in taken), "Bot")
        match.players.append(Player(name, level=level))
        _take_in(sitting, seat, _admission(sitting, {}, ""))
    _rename(match)
    who = [seated(sitting, seat) for seat in range(first, first + count)]
    sitting.say("table.addbot.joined", count=count, who=who, level=phrase(f"table.addbot.{level}"))


def is_host(sitting: Context) -> bool:
    return sitting.match.host == sitting.sender


def _join_again(sitting: Context, seat: int, text: str) -> None:
    match = sitting.match
    if sitting.playing and (match.players[seat].gone or sitting.game.standings(sitting.referee.state)[seat]):
        raise Refusal("table.join.out")
    if not text or (admission := _admit(sitting, text)) is None:
        raise Refusal("join.already")
    if sitting.playing:
        steps.act(sitting, Act("change", seat, entry=admission.entry))
    _take_in(sitting, seat, admission)
    sitting.say("table.join.changed", who=Seat(seat), badge=admission.badge)
    _tell_notes(sitting, admission)
    if sitting.playing:
        steps.carry_on(sitting)
    else:
        _changed(sitting)


def _admit(sitting: Context, text: str) -> Admission | None:
    if sitting.game.careers is None:
        return None
    return _admission(sitting, sitting.ledger.get(career_slot(sitting.game, sitting.sender)), text)


def _admission(sitting: Context, record: Record, text: str) -> Admission | None:
    match, careers = sitting.match, sitting.game.careers
    chance = Stream(seed_from(match.secret, ()), f"admissions/{match.admissions}")
    return careers.admit(record, text, match.options, sitting.table.id, chance) if careers else None


def _take_in(sitting: Context, seat: int, admission: Admission | None) -> None:
    if admission:
        player = sitting.match.players[seat]
        player.entry, player.badge = dict(admission.entry), admission.badge
        sitting.match.admissions += 1
        if player.person:
            sitting.ledger.put(career_slot(sitting.game, player.person), admission.record)


def _tell_notes(sitting: Context, admission: Admission | None) -> None:
    for note in admission.notes if admission else ():
        sitting.announce(note)


def _rename(match: Match) -> None:
    names = distinct([player.given_name for player in match.players])
    for player, name in zip(match.players, names, strict=True):
        player.name = name


def _changed(sitting: Context) -> None:
    match = sitting.match
    match.look_at = sitting.now + lobby_life(match)
    if sitting.game.seats(match.options).start_when_full and not _free_seats(sitting):
        steps.begin(sitting)


def _free_seats(sitting: Context) -> int:
    return sitting.game.seats(sitting.match.options).most - len(sitting.match.players)


def _require_seats(sitting: Context, count: int) -> None:
    if count > _free_seats(sitting):
        raise Refusal("table.join.full", count=_free_seats(sitting))


def _require_lobby(sitting: Context, otherwise: str) -> Match:
    if sitting.match.status != "lobby":
        raise Refusal(otherwise)
    return sitting.match


def _require_a_part(sitting: Context, otherwise: str) -> None:
    if not is_host(sitting) and sitting.match.seat_of(sitting.sender) is None:
        raise Refusal(otherwise)

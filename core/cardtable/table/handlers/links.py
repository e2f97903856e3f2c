"""One table across chats. A guest chat's own table stays its front door, and passes its commands on."""

from cardtable.chat import Post
from cardtable.plugin import NewerFormat, Quote, Record, Refusal, phrase
from cardtable.table.context import Context
from cardtable.table.handlers import lobby
from cardtable.table.handlers.admin import require_authority
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import MINUTE
from cardtable.table.model.transaction import Outgoing, Slot
from cardtable.table.play import steps
from cardtable.table.play.ending import log_name
from cardtable.table.play.timing import in_words
from cardtable.table.records import statistics

CODE_LIFE = 10 * MINUTE
WRONG_GUESSES_ALLOWED = 5
MOST_CHATS = 8

# No 0, 1, I or O, which are misread.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 8


def link(sitting: Context, text: str) -> None:
    if text:
        _redeem(sitting, "".join(char for char in text[:64].upper() if char.isalnum()))
        return
    require_authority(sitting)
    if len(sitting.table.chats) >= MOST_CHATS:
        raise Refusal("table.link.full", most=MOST_CHATS)
    entropy = bytes.fromhex(sitting.config.draw_secret())
    code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in entropy[:_CODE_LENGTH])
    _keep(sitting, Slot("link", code, "code"), {"table": sitting.table.id, "game": log_name(sitting.match)})
    sitting.answer(sitting.lines("table.link.code", code=code, time=in_words(CODE_LIFE)))


def unlink(sitting: Context, _: str) -> None:
    """In a guest chat it takes that chat away, and anywhere else all the guests."""
    table, chat = sitting.table, sitting.chat
    from_a_guest = chat.id != table.id and table.has_chat(chat)
    leaving = [chat] if from_a_guest else _guests(sitting)
    if not leaving:
        raise Refusal("table.link.none")
    if table.match and not (from_a_guest and sitting.message.admin):
        require_authority(sitting)
    for guest in leaving:
        _see_off(sitting, guest)
    sitting.say("table.link.left", count=len(leaving))
    lose_chats(sitting, leaving)


def drop_guests(sitting: Context) -> None:
    """Links last for `again`, but not into a new game."""
    for guest in _guests(sitting):
        sitting.table.chats.remove(guest)
        sitting.notify(guest.id, Input("unlink", guest, note=sitting.table.id))


def lose_chats(sitting: Context, lost: list[Chat]) -> None:
    """Those who played from these chats leave the game. With no chat left, it ends."""
    table, ids = sitting.table, {chat.id for chat in lost}
    table.chats = [chat for chat in table.chats if chat.id not in ids]
    if table.match is None:
        return
    if not table.chats:
        steps.end_early(sitting)
        return
    if table.match.opened_in in ids:
        table.match.opened_in = table.chats[0].id
    players = enumerate(table.match.players)
    if seats := [seat for seat, player in players if player.chat in ids and not player.gone]:
        lobby.unseat(sitting, seats, "table.leave.left")


def step_away_if_idle(sitting: Context) -> None:
    """A guest chat may open a game of its own once the shared one is over."""
    host = sitting.table.linked_to
    if host and not ((found := sitting.ledger.archive.table(host)) and found[0].match):
        sitting.table.linked_to = None
        sitting.notify(host, Input("unlink", sitting.chat, note=host))


def on_link(sitting: Context) -> None:
    table, chat = sitting.table, sitting.chat
    if table.match is None or log_name(table.match) != sitting.input.note or len(table.chats) >= MOST_CHATS:
        sitting.notify(chat.id, Input("unlink", chat, note=table.id))
        sitting.answer(sitting.lines("table.link.closed"))
        return
    if not table.has_chat(chat):
        table.chats.append(chat)
    if sitting.playing:
        statistics.enrol(sitting)
    sitting.say("table.link.joined", platform=Quote(chat.platform), title=phrase("title"))


def on_unlink(sitting: Context) -> None:
    table = sitting.table
    if table.id == sitting.input.note:
        lose_chats(sitting, [sitting.chat])
    elif table.linked_to == sitting.input.note:
        table.linked_to = None


def _redeem(sitting: Context, code: str) -> None:
    if sitting.table.match or sitting.chat.id != sitting.table.id:
        raise Refusal("table.link.busy")
    if sitting.input.guest:
        raise Refusal("table.limit.guest")
    guessers = [Slot("link", guesser.id, "guesses") for guesser in (sitting.sender, sitting.chat)]
    wrong = {slot: int(str(_fresh(sitting, slot).get("wrong", 0))) for slot in guessers}
    if max(wrong.values()) >= WRONG_GUESSES_ALLOWED:
        raise Refusal("table.link.guessing", time=in_words(CODE_LIFE))
    slot = Slot("link", code, "code")
    invitation = _fresh(sitting, slot)
    if not invitation or invitation["table"] == sitting.table.id:
        for guesser, count in wrong.items():
            _keep(sitting, guesser, {"wrong": count + 1})
        sitting.answer(sitting.lines("table.link.wrong"), brief=True)
        return
    sitting.ledger.put(slot, {})
    drop_guests(sitting)
    sitting.table.linked_to = host = str(invitation["table"])
    sitting.notify(host, Input("link", sitting.chat, sitting.message, note=str(invitation["game"])))
    sitting.speech.passed_on = True


def _keep(sitting: Context, slot: Slot, record: Record) -> None:
    sitting.ledger.put(slot, {**record, "format": 1, "until": sitting.now + CODE_LIFE})


def _fresh(sitting: Context, slot: Slot) -> Record:
    record = sitting.ledger.get(slot)
    if record.get("format", 1) != 1:
        raise NewerFormat("a link's record")
    return record if int(str(record.get("until", 0))) > sitting.input.at else {}


def _guests(sitting: Context) -> list[Chat]:
    return [chat for chat in sitting.table.chats if chat.id not in (sitting.table.id, sitting.chat.id)]


def _see_off(sitting: Context, guest: Chat) -> None:
    sitting.notify(guest.id, Input("unlink", guest, note=sitting.table.id))
    cause = sitting.message.id if guest.id == sitting.chat.id else None
    post = Post("", tuple(sitting.lines("table.link.goodbye")), cause, "over")
    sitting.ledger.posts.append(Outgoing(guest, post))

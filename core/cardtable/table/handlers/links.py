"""One table across chats. A guest chat's own table still gets its commands, and passes them on."""

from dataclasses import replace

from cardtable.plugin import NewerFormat, Quote, Record, Refusal, phrase
from cardtable.table.context import Context
from cardtable.table.handlers.admin import require_authority
from cardtable.table.handlers.setup import second_table
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.lengths import in_words
from cardtable.table.model.state import MINUTE
from cardtable.table.model.transaction import Slot
from cardtable.table.output.posts import post_goodbye
from cardtable.table.play import seating, steps
from cardtable.table.play.ending import log_name
from cardtable.table.records import statistics

CODE_LIFE = 10 * MINUTE
WRONG_GUESSES_ALLOWED = 5
MOST_CHATS = 8

# No 0, 1, I or O, which are misread.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 8


def link(ctx: Context, text: str) -> None:
    if text:
        _redeem(ctx, "".join(char for char in text[:64].upper() if char.isalnum()))
        return
    require_authority(ctx)
    if len(ctx.table.chats) >= MOST_CHATS:
        raise Refusal("table.link.full", most=MOST_CHATS)
    entropy = bytes.fromhex(ctx.config.draw_secret())
    code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in entropy[:_CODE_LENGTH])
    _keep(ctx, Slot("link", code, "code"), {"table": ctx.table.id, "game": log_name(ctx.match)})
    ctx.output.answer(ctx.output.lines("table.link.code", code=code, time=in_words(CODE_LIFE)))


def unlink(ctx: Context, _: str) -> None:
    """In a guest chat it takes that chat away, and anywhere else all the guests."""
    table, chat = ctx.table, ctx.request.chat
    from_a_guest = not table.is_home(chat) and table.has_chat(chat)
    leaving = [chat] if from_a_guest else _guests(ctx)
    if not leaving:
        raise Refusal("table.link.none")
    if table.match and not (from_a_guest and ctx.request.message.admin):
        require_authority(ctx)
    for guest in leaving:
        _see_off(ctx, guest)
    ctx.output.say("table.link.left", count=len(leaving))
    lose_chats(ctx, leaving)


def drop_guests(ctx: Context) -> None:
    """Links last for `again`, but not into a new game."""
    for guest in _guests(ctx):
        ctx.table.chats.remove(guest)
        ctx.transaction.notify(guest.id, Input("unlink", guest, note=ctx.table.id))


def tell_guests(ctx: Context) -> None:
    """A lobby has opened, and someone in a guest chat may have asked for a ping."""
    for chat in ctx.table.chats:
        if not (ctx.table.is_home(chat) or chat.private):
            ctx.transaction.notify(chat.id, Input("sibling"))


def lose_chats(ctx: Context, lost: list[Chat]) -> None:
    """Those who played from these chats leave the game. With no chat left, it ends."""
    table, ids = ctx.table, {chat.id for chat in lost}
    table.chats = [chat for chat in table.chats if chat.id not in ids]
    if table.match is None:
        return
    if not table.chats:
        steps.end_early(ctx)
        return
    if table.match.opened_in in ids:
        table.match.opened_in = table.chats[0].id
    players = enumerate(table.match.players)
    if seats := [seat for seat, player in players if player.chat in ids and not player.gone]:
        seating.unseat(ctx, seats, "table.leave.left")


def step_away_if_idle(ctx: Context) -> None:
    """A guest chat may open a game of its own once the shared one is over."""
    host = ctx.table.linked_to
    if host and not ((found := ctx.transaction.reader.table(host)) and found[0].match):
        _keep_turns_apart(ctx, host)
        ctx.table.linked_to = None
        ctx.transaction.notify(host, Input("unlink", ctx.request.chat, note=host))


def on_link(ctx: Context) -> None:
    table, chat = ctx.table, ctx.request.chat
    if (
        table.match is None
        or log_name(table.match) != ctx.request.input.note
        or len(table.chats) >= MOST_CHATS
    ):
        ctx.transaction.notify(chat.id, Input("unlink", chat, note=table.id))
        ctx.output.answer(ctx.output.lines("table.link.closed"))
        return
    if not table.has_chat(chat):
        table.chats.append(chat)
    if ctx.playing:
        statistics.enrol(ctx.transaction, ctx.table)
    _keep_turns_apart(ctx, chat.id)
    ctx.output.say("table.link.joined", platform=Quote(chat.platform), title=phrase("title"))


def on_unlink(ctx: Context) -> None:
    table = ctx.table
    if table.id == ctx.request.input.note:
        lose_chats(ctx, [ctx.request.chat])
    elif table.linked_to == ctx.request.input.note:
        _keep_turns_apart(ctx, table.linked_to)
        table.linked_to = None


def _keep_turns_apart(ctx: Context, other: str) -> None:
    """A chat moves from the other table to this one, and none of its old buttons may fit a turn here."""
    found = ctx.transaction.reader.table(other)
    if found and found[0].turn >= ctx.table.turn and found[0].turn:
        ctx.table.turn = found[0].turn + 1


def _redeem(ctx: Context, code: str) -> None:
    if ctx.table.match or ctx.request.chat.id != ctx.table.id or second_table.other_match(ctx):
        raise Refusal("table.link.busy")
    if ctx.request.input.guest:
        raise Refusal("table.limit.guest")
    guessers = [Slot("link", guesser.id, "guesses") for guesser in (ctx.request.sender, ctx.request.chat)]
    wrong = {slot: int(str(_fresh(ctx, slot).get("wrong", 0))) for slot in guessers}
    if max(wrong.values()) >= WRONG_GUESSES_ALLOWED:
        raise Refusal("table.link.guessing", time=in_words(CODE_LIFE))
    slot = Slot("link", code, "code")
    invitation = _fresh(ctx, slot)
    if not invitation or invitation["table"] == ctx.table.id:
        for guesser, count in wrong.items():
            _keep(ctx, guesser, {"wrong": count + 1})
        ctx.output.answer(ctx.output.lines("table.link.wrong"), brief=True)
        return
    ctx.transaction.put(slot, {})
    drop_guests(ctx)
    ctx.table.linked_to = host = str(invitation["table"])
    ctx.transaction.notify(host, replace(ctx.request.input, kind="link", note=str(invitation["game"])))
    ctx.output.passed_on = True


def _keep(ctx: Context, slot: Slot, record: Record) -> None:
    ctx.transaction.put(slot, {**record, "format": 1, "until": ctx.now + CODE_LIFE})


def _fresh(ctx: Context, slot: Slot) -> Record:
    record = ctx.transaction.get(slot)
    if record.get("format", 1) != 1:
        raise NewerFormat("a link's record")
    return record if int(str(record.get("until", 0))) > ctx.request.at else {}


def _guests(ctx: Context) -> list[Chat]:
    return [
        chat for chat in ctx.table.chats if not ctx.table.is_home(chat) and chat.id != ctx.request.chat.id
    ]


def _see_off(ctx: Context, guest: Chat) -> None:
    ctx.transaction.notify(guest.id, Input("unlink", guest, note=ctx.table.id))
    post_goodbye(ctx, guest, ctx.output.lines("table.link.goodbye"))

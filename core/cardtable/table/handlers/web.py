"""Browser pages: the personal link to one, and who is let in as whom."""

import hmac
from dataclasses import replace

from cardtable.plugin import Record, Refusal, phrase
from cardtable.table.context import Context
from cardtable.table.handlers.language import set_language
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.lengths import in_words
from cardtable.table.model.page_keys import Role, chat_key, digest, personal_link_slot
from cardtable.table.model.pages import WEB, Page, Visit, in_view
from cardtable.table.model.state import MINUTE, Table
from cardtable.table.model.transaction import Slot
from cardtable.table.output.pages.frames import close_page
from cardtable.table.output.pages.links import address_of

LINK_LIFE = 10 * MINUTE
#: Pages on one table, other than those of its players and host.
MOST_WATCHERS = 50


def send_link(ctx: Context, _: str) -> None:
    """The command `web`."""
    request = ctx.request
    if not ctx.config.web_url:
        raise Refusal("table.web.off")
    if request.input.visit:
        raise Refusal("table.web.already")
    person = request.sender
    chat = request.chat if ctx.table.has_chat(request.chat) else _chat_of(ctx.table, person)
    if chat is None:
        raise Refusal("table.no_game.private")
    token = person.id + ctx.config.draw_secret()[:32]
    record: Record = {
        "format": 1,
        "digest": digest(token),
        "until": ctx.now + LINK_LIFE,
        "platform": person.platform,
        "user": person.user,
        "name": request.sender_name,
        "address": str(address_of(ctx, chat, Role.MEMBER)),
    }
    ctx.transaction.put(personal_link_slot(person.id), record)
    url = f"{ctx.config.web_url}/#link={token}"
    ctx.output.whisper(person, phrase("table.web.link", url=url, time=in_words(LINK_LIFE)))


def as_typed(table: Table, given: Input) -> Input:
    """A command from a page that may give one becomes a message in the chat whose link opened the page."""
    visit, message = given.visit, given.message
    if given.kind != "page" or visit is None or message is None or visit.action != "command":
        return given
    page = _admitted(table, given, visit)
    if page is None or not page.person:
        return given
    chat = next(chat for chat in table.chats if chat.id == page.chat)
    return replace(
        given,
        kind="message",
        chat=chat,
        message=replace(message, chat=chat.group),
        guest=given.guest and chat.private,
        visit=Visit(page, "command"),
    )


def on_visit(ctx: Context) -> None:
    """A page opens, closes or changes, or has sent something other than a player's command."""
    table, given = ctx.table, ctx.request.input
    visit = given.visit
    assert visit is not None
    page = _admitted(table, given, visit)
    if page is None:
        close_page(ctx, visit.page, "no_table")
    elif table.linked_to and visit.action != "command":
        ctx.transaction.notify(table.linked_to, replace(given, visit=replace(visit, page=page, key="")))
        ctx.output.passed_on = True
    elif visit.action == "open":
        drop_dead_pages(ctx)
        if visit.chooses_language and page.person:
            set_language(ctx, ctx.request.chat, page.language)
        _open(ctx, page)
    elif visit.action in ("change", "close"):
        changed = [replace(page, in_view=visit.page.in_view)] * (
            visit.action == "change" and page in table.pages
        )
        _set_pages(ctx, [*(other for other in table.pages if other.id != page.id), *changed])
    elif not page.person:
        ctx.output.answer(ctx.output.lines("table.web.watching"), brief=True)


def drop_dead_pages(ctx: Context) -> None:
    """A web process that was killed could not say that its pages had closed."""
    pages, reader = ctx.table.pages, ctx.transaction.reader
    alive = {name for name in {page.process for page in pages} if reader.record(Slot("web", name, "up"))}
    _set_pages(ctx, [page for page in pages if page.process in alive])


def _open(ctx: Context, page: Page) -> None:
    table = ctx.table
    others = [other for other in table.pages if other.id != page.id]
    watchers = [each for each in (*others, page) if not _has_a_part(table, each.person)]
    if page in watchers and len(watchers) > MOST_WATCHERS:
        close_page(ctx, page, "too_many_watchers")
    else:
        _set_pages(ctx, [*others, page])


def _set_pages(ctx: Context, pages: list[Page]) -> None:
    """The chat takes over for a player who looks away, and the page for one who looks at it."""
    table, match, before = ctx.table, ctx.table.match, ctx.table.pages
    table.pages = pages
    if match is None or not ctx.playing or pages == before:
        return
    for seat, player in enumerate(match.players):
        was, now = in_view(before, player.person), in_view(pages, player.person)
        if was == now or player.person is None or player.person.platform == WEB:
            continue
        asked = match.clock is not None and seat in ctx.running.people_asked()
        if was:
            ctx.output.redraw = True
            ctx.output.asks |= asked and not table.has_board(player.person.platform)
        elif asked and match.clock:
            delivered = ctx.transaction.reader.attendance(table).delivered
            if delivered.get(player.chat, (0, 0))[0] != match.clock.number:
                ctx.transaction.pages.stamps[player.chat] = match.clock.number, ctx.now


def _admitted(table: Table, given: Input, visit: Visit) -> Page | None:
    """The page as this table knows it, or None if its link is not one of the table's."""
    for known in table.pages:
        if known.id == visit.page.id:
            return known
    if not visit.key:
        # A linked chat's own table has checked its key.
        return visit.page if any(chat.id == visit.page.chat for chat in table.chats) else None
    chat = next((chat for chat in table.chats if _opens(visit.key, chat, table.page_secret)), None)
    if chat is None:
        return None
    person = given.chat
    if person and visit.key[0] != Role.WATCHER and _could_be_in(chat, person):
        return replace(visit.page, chat=chat.id, person=person.id)
    if person and _has_a_part(table, person.id) and (own := _chat_of(table, person)):
        return replace(visit.page, chat=own.id, person=person.id)
    return replace(visit.page, chat=chat.id, person="")


def _opens(key: str, chat: Chat, secret: str) -> bool:
    role = Role(key[0])
    if role is Role.GUEST:
        return chat.platform == WEB and chat.group == digest(key)
    return bool(secret) and hmac.compare_digest(key, chat_key(secret, chat, role))


def _could_be_in(chat: Chat, person: Chat) -> bool:
    return chat.platform == person.platform and chat.user in (None, person.user)


def _has_a_part(table: Table, person: str) -> bool:
    match = table.match
    people = [match.host, *(player.person for player in match.players)] if match else []
    return any(each and each.id == person for each in people)


def _chat_of(table: Table, person: Chat) -> Chat | None:
    """The one of the table's chats that they play from."""
    seat = table.match.seat_of(person) if table.match else None
    own = table.match.players[seat].chat if table.match and seat is not None else None
    chats = [chat for chat in table.chats if _could_be_in(chat, person)]
    return next((chat for chat in chats if chat.id == own), next(iter(chats), None))

"""Decides which page gets which piece of JSON. A web process only puts the pieces together."""

from collections.abc import Iterable, Sequence

from pydantic_core import to_json

from cardtable.plugin import Quote, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Draft
from cardtable.table.model.pages import WEB, Page, in_view
from cardtable.table.output.pages import news, snapshot
from cardtable.table.output.pages.parts import Json
from cardtable.table.output.rendering import Localizer

LONGEST_TALK = 300


def publish_to_pages(ctx: Context) -> None:
    """Call it at the end of each input, before the chats' posts move the dealer on to her next lines."""
    if ctx.output.starts_clock:
        _stamp_prompt(ctx)
    if ctx.table.pages or ctx.request.input.visit:
        frames = Frames(ctx)
        _send_away(ctx, frames)
        _update(ctx, frames)
        _answer(ctx, frames)
        _follow_languages(ctx, frames)
        frames.end()


class Frames:
    """One frame for each of some pages, built up a member at a time."""

    def __init__(self, ctx: Context) -> None:
        self._output = ctx.transaction.pages.frames
        self._processes: set[str] = set()

    def add(self, pages: Iterable[Page], members: Json) -> None:
        if not members:
            return
        by_process: dict[str, list[str]] = {}
        for page in pages:
            by_process.setdefault(page.process, []).append(page.id)
        text = to_json(members).decode()[1:-1]
        for process, ids in by_process.items():
            self._output.setdefault(process, []).append(f"{','.join(ids)} {text}")
            self._processes.add(process)

    def end(self) -> None:
        for process in self._processes:
            self._output[process].append("")


def close_page(ctx: Context, page: Page, reason: str) -> None:
    frames = Frames(ctx)
    frames.add([page], {"closed": reason})
    frames.end()


def _send_away(ctx: Context, frames: Frames) -> None:
    """A page whose chat has changed tables, or whose person was erased, must ask to be let in again."""
    table = ctx.table
    chats = set() if table.linked_to else {chat.id for chat in table.chats}
    if leaving := [p for p in table.pages if p.chat not in chats or p.person in ctx.transaction.erased]:
        frames.add(leaving, {"closed": "moved"})
        table.pages = [page for page in table.pages if page not in leaving]


def _update(ctx: Context, frames: Frames) -> None:
    """What only one person is told sends nothing to the others, who could read a move in advance from it."""
    output, visit, pages = ctx.output, ctx.request.input.visit, ctx.table.pages
    talk, speaker = _talk(ctx)
    public = [draft for draft in output.drafts if draft.audience is None] + talk
    if not (public or output.asks or output.redraw):
        told = {draft.audience.id for draft in output.drafts if draft.audience}
        opened = visit.page.id if visit and visit.action == "open" else None
        pages = [page for page in pages if page.person in told or page.id == opened]
    account = ctx.transaction.pages.account
    name = f"{ctx.now}.{ctx.request.at}.{ctx.table.turn}.{len(account)}"
    for language in dict.fromkeys(page.language for page in pages):
        readers = [page for page in pages if page.language == language]
        localizer = Localizer(language)
        entries = [
            {"id": f"{name}.{n}"} | each | speaker
            for n, each in enumerate(news.entries(ctx, public, localizer))
        ]
        words = localizer.renderer(output.scope())
        frames.add(readers, {"table": snapshot.public_part(ctx, words), "news": entries})
        for person in dict.fromkeys(page.person for page in readers if page.person):
            own = news.private_news(ctx, person, localizer) | {"you": snapshot.own_part(ctx, person, words)}
            frames.add((page for page in readers if page.person == person), own)
        account += [(language, _for_the_account(entry)) for entry in entries]


def _talk(ctx: Context) -> tuple[list[Draft], Json]:
    """It reaches only the pages, as talk in one chat stays there.

    Anyone can take any name, so a player speaks under their seat's, and the page marks those who have none.
    """
    visit, match = ctx.request.input.visit, ctx.table.match
    if visit is None or visit.action != "talk" or not _is_a_player(ctx.table.pages, visit.page):
        return [], {}
    seat = match.seat_of(ctx.request.sender) if match else None
    who = Quote(ctx.request.sender_name) if seat is None else Seat(seat)
    words = phrase("table.web.talk", who=who, text=Quote(ctx.request.message.text, LONGEST_TALK))
    return [Draft(None, ctx.output.text(words))], {"speaker": seat}


def _is_a_player(pages: Sequence[Page], page: Page) -> bool:
    return any(known.id == page.id and known.person for known in pages)


def _for_the_account(entry: Json) -> str:
    return to_json({name: entry[name] for name in entry if name not in ("scene", "playback")}).decode()


def _answer(ctx: Context, frames: Frames) -> None:
    given, reply = ctx.request.input, ctx.output.reply
    left_to_another = ctx.output.passed_on and ctx.transaction.passed_on[-1][1].visit
    if given.visit and given.message and not left_to_another:
        page = given.visit.page
        answer = {"answer": news.answer_of(reply, Localizer(page.language))} if reply else {}
        frames.add([page], {"done": int(given.message.id)} | answer)


def _follow_languages(ctx: Context, frames: Frames) -> None:
    """A page starts in its browser's language, and is told if its person has chosen another."""
    given, changed = ctx.request.input, {reader.id for reader in ctx.languages.changed}
    opened = given.visit.page.id if given.visit and given.visit.action == "open" else None
    for page in ctx.table.pages:
        if page.person and (page.id == opened or page.person in changed):
            chosen = ctx.languages.chosen(Chat(page.person, ""))
            if chosen and chosen != page.language:
                frames.add([page], {"language": chosen})


def _stamp_prompt(ctx: Context) -> None:
    """A prompt counts as delivered to a chat once all whom it asks there have it on a page in view.

    Guests have only the page, so their clock starts whether they are looking or not.
    """
    table, match = ctx.table, ctx.table.match
    guests = [chat.id for chat in table.chats if chat.platform == WEB]
    if match is None or match.clock is None or not (guests or table.pages):
        return
    asked = [match.players[seat] for seat in ctx.running.people_asked()]
    unseen = {player.chat for player in asked if not in_view(table.pages, player.person)}
    for chat in {player.chat for player in asked} - unseen.difference(guests):
        ctx.transaction.pages.stamps[chat] = match.clock.number, ctx.now

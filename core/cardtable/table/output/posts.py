"""Turns a command's drafts into one post for each chat and person that has something to hear."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardtable.chat import Line, Post, Turn
from cardtable.chat.posts import Status
from cardtable.plugin import Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Action, Answer, Draft, Footer, Text
from cardtable.table.model.transaction import Outgoing
from cardtable.table.output.prompts import standing_footer
from cardtable.table.output.rendering import Localizer


def publish(ctx: Context) -> None:
    """Call it once, at the end of each input."""
    _Publisher(ctx).publish()


def post_remark(ctx: Context, chat_id: str, lines: Sequence[Text | Line]) -> None:
    """A word for one of the table's chats, which leaves the prompt standing and does not repeat it."""
    for chat in ctx.table.chats:
        if chat.id == chat_id:
            publisher = _Publisher(ctx)
            body = publisher.words(chat).lines(lines, _alerting(chat))
            publisher.send(chat, replace(publisher.post(chat, body, Footer()), aside=True))


def post_goodbye(ctx: Context, chat: Chat, lines: Sequence[Text | Line]) -> None:
    """The last word for a chat that is leaving the table."""
    publisher = _Publisher(ctx)
    cause = ctx.request.message.id if chat.id == ctx.request.chat.id else None
    publisher.send(chat, Post("", tuple(publisher.words(chat).lines(lines)), cause, "over"))


class _Publisher:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._localizers: dict[str, Localizer] = {}

    def publish(self) -> None:
        """Private posts go first, so that a player has their cards by the time they are asked to bet."""
        ctx, output = self._ctx, self._ctx.output
        chats = ctx.table.chats
        # In the order of telling, on which the choice among a key's lines depends.
        heard = [
            draft.audience
            for draft in output.drafts
            if (to := draft.audience or next(iter(chats), None)) and self.words(to).lines([draft.text])
        ]
        is_news = output.asks or None in heard
        own_tables = {chat.id for chat in chats} if is_news else set()
        for person in dict.fromkeys(heard):
            if person and person.id not in own_tables:
                self._post_private(person)
        if is_news and chats:
            footer = output.farewell or standing_footer(ctx, public=True)
            for chat in chats:
                self._post_public(chat, footer)
            self.words(chats[0]).keep_count()
            ctx.languages.keep_copies()
        message = ctx.request.input.message
        popup = message is not None and message.popup and not output.passed_on
        if output.reply and not (popup and output.reply.brief):
            self._post_answer(output.reply)
        if popup:
            self._post_popup()

    def words(self, to: Chat) -> Localizer:
        language = self._ctx.languages.of(to)
        if language not in self._localizers:
            self._localizers[language] = Localizer(language)
        return self._localizers[language]

    def send(self, to: Chat, post: Post, *, popup: bool = False, clock: int = 0) -> None:
        self._ctx.transaction.posts.append(Outgoing(to, post, popup, clock))

    def post(self, chat: Chat, lines: Sequence[Line], footer: Footer, alerting: str | None = None) -> Post:
        """`lines`, and then the footer as it applies to the people in `chat`."""
        words = self.words(chat)
        here = tuple(
            person.user
            for person in footer.asked
            if person.user is not None
            and person.platform == chat.platform
            and chat.user in (None, person.user)
        )
        can_answer = bool(here) or not footer.asked
        ending = words.lines([*footer.question, *(footer.hints if can_answer else ())], alerting)
        return Post(
            "",
            (*lines, *ending),
            self._cause(chat),
            self._status(),
            Turn(self._ctx.table.turn, here) if here else None,
            words.buttons(footer.buttons) if can_answer else (),
        )

    def _post_private(self, person: Chat) -> None:
        output, match, words = self._ctx.output, self._ctx.table.match, self.words(person)
        drafts = [draft for draft in output.drafts if draft.audience == person]
        lines = self._lines(drafts, person, None)
        if match and (seat := match.seat_of(person)) is not None and match.players[seat].busy_elsewhere:
            others = [Seat(other) for other in range(len(match.players)) if other != seat]
            which = output.lines(
                "table.private.which", title=phrase("title"), count=len(others), others=others
            )
            lines = words.lines(which) + lines
        post = Post(
            "",
            tuple(lines),
            self._cause(person),
            extras=words.buttons(action for draft in drafts for action in draft.extras),
            picture=words.picture(next((draft.visual for draft in reversed(drafts) if draft.visual), None)),
        )
        self.send(person, post)

    def _post_public(self, chat: Chat, footer: Footer) -> None:
        """At a table in a private chat, the player's own lines stand among the public ones."""
        ctx, output, words = self._ctx, self._ctx.output, self.words(chat)
        drafts = [draft for draft in output.drafts if draft.audience in (None, chat)]
        lines = self._lines(drafts, chat, _alerting(chat))
        if ctx.request.input.origin != chat.id:
            lines = [Line("flavour", line.spans) if line.kind == "echo" else line for line in lines]
        # They were alerted when the question was first put.
        post = self.post(chat, lines, footer, _alerting(chat) if output.asks else None)
        extras = [*(action for draft in drafts for action in draft.extras), *self._my_cards(chat)]
        visuals = {draft.audience: draft.visual for draft in drafts if draft.visual}
        picture = words.picture(visuals.get(None) or visuals.get(chat))
        post = replace(post, extras=words.buttons(extras), picture=picture)
        if post.lines:
            self.send(chat, post, clock=ctx.table.clocks if output.starts_clock else 0)

    def _post_answer(self, answer: Answer) -> None:
        chat, footer = self._ctx.request.chat, answer.footer
        words = self.words(chat)
        current = answer.current and self._ctx.table.has_chat(chat)
        post = replace(
            self.post(chat, words.lines(answer.lines), footer),
            extras=words.buttons(
                self._my_cards(chat) if current or (footer.asked and footer.question) else ()
            ),
            aside=not current,
            picture=words.picture(answer.visual),
            file=words.file(answer.file),
        )
        self.send(chat, post)

    def _post_popup(self) -> None:
        request, output = self._ctx.request, self._ctx.output
        sender = request.sender
        drafts = [draft for draft in output.drafts if draft.audience == sender and not request.chat.private]
        lines = self._lines(drafts, sender, None)
        if output.reply and output.reply.brief:
            lines += self.words(sender).lines(output.reply.lines)
        self.send(sender, Post("", tuple(lines), request.message.id, aside=True), popup=True)

    def _lines(self, drafts: Iterable[Draft], to: Chat, alerting: str | None) -> list[Line]:
        words = self.words(to)
        lines: list[Line] = []
        for draft in drafts:
            lines += words.lines([draft.text], alerting)[: 1 if draft.short else None]
        return lines

    def _my_cards(self, chat: Chat) -> tuple[Action, ...]:
        if not self._ctx.playing or chat.private:
            return ()
        return (self._ctx.output.button(phrase("table.button.cards"), "cards"),)

    def _cause(self, to: Chat) -> str | None:
        request = self._ctx.request
        message = request.input.message
        return message.id if message and request.chat.platform == to.platform else None

    def _status(self) -> Status | None:
        table = self._ctx.table
        return table.match.status if table.match else "over" if table.last else None


def _alerting(chat: Chat) -> str | None:
    """A mention in a private chat would alert nobody new."""
    return None if chat.private else chat.platform

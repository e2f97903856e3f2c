"""Turns what was said into one post for each chat and person that has something to hear."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardtable.chat import Button, Line, Post, Span, Turn
from cardtable.chat.plain import without_mentions
from cardtable.chat.posts import Status
from cardtable.plugin import Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Answer, Draft, Footer
from cardtable.table.model.transaction import Outgoing
from cardtable.table.output.prompts import standing_closing


def publish(sitting: Context) -> None:
    """Private posts go first, so that a player has their cards by the time they are asked to bet."""
    speech = sitting.speech
    is_news = speech.asks or any(audience is None for audience, _ in speech.lines)
    own_tables = {chat.id for chat in sitting.table.chats} if is_news else set()
    for person in dict.fromkeys(audience for audience, _ in speech.lines):
        if person and person.id not in own_tables:
            _post_private(sitting, person)
    if is_news:
        closing = speech.farewell or standing_closing(sitting, public=True)
        if not speech.asks:
            # They were alerted when the question was first put.
            closing = replace(closing, question=without_mentions(closing.question))
        for chat in sitting.table.chats:
            _post_public(sitting, chat, closing)
    popup = sitting.input.message is not None and sitting.input.message.popup and not speech.passed_on
    if speech.answer and not (popup and speech.answer.brief):
        _post_answer(sitting, speech.answer)
    if popup:
        _post_popup(sitting)


def post_remark(sitting: Context, chat_id: str, lines: Sequence[Line]) -> None:
    """A word for one of the table's chats, which leaves the prompt standing and does not repeat it."""
    for chat in sitting.table.chats:
        if chat.id == chat_id:
            post = replace(_post(sitting, chat, lines, Footer(), alert=True), aside=True)
            sitting.ledger.posts.append(Outgoing(chat, post))


def _post_private(sitting: Context, person: Chat) -> None:
    speech = sitting.speech
    lines = [line for audience, line in speech.lines if audience == person]
    match = sitting.table.match
    if match and (seat := match.seat_of(person)) is not None and match.players[seat].busy_elsewhere:
        others = [Seat(other) for other in range(len(match.players)) if other != seat]
        lines = (
            sitting.lines("table.private.which", title=phrase("title"), count=len(others), others=others)
            + lines
        )
    post = Post(
        "",
        _addressed(lines, speech, None),
        _cause(sitting, person),
        extras=tuple(button for audience, button in speech.extras if audience == person),
        picture=speech.pictures.get(person),
    )
    sitting.ledger.posts.append(Outgoing(person, post))


def _post_public(sitting: Context, chat: Chat, closing: Footer) -> None:
    """At a table in a private chat, the player's own lines stand among the public ones."""
    speech = sitting.speech
    typed_here = sitting.input.chat is not None and sitting.input.chat.id == chat.id
    lines = [
        Line("flavour", line.spans) if line.kind == "echo" and not typed_here else line
        for audience, line in speech.lines
        if audience in (None, chat)
    ]
    extras = [button for audience, button in speech.extras if audience in (None, chat)]
    post = _post(sitting, chat, lines, closing, alert=True)
    picture = speech.pictures.get(None) or speech.pictures.get(chat)
    post = replace(post, extras=(*extras, *_my_cards(sitting, chat)), picture=picture)
    clock = sitting.table.clocks if speech.starts_clock else 0
    if post.lines:
        sitting.ledger.posts.append(Outgoing(chat, post, clock=clock))


def _post_answer(sitting: Context, answer: Answer) -> None:
    chat = sitting.chat
    current = answer.current and sitting.table.has_chat(chat)
    post = replace(
        _post(sitting, chat, answer.lines, answer.closing, alert=False),
        extras=_my_cards(sitting, chat)
        if current or (answer.closing.asked and answer.closing.question)
        else (),
        aside=not current,
        picture=answer.picture,
        file=answer.file,
    )
    sitting.ledger.posts.append(Outgoing(chat, post))


def _post_popup(sitting: Context) -> None:
    speech, sender = sitting.speech, sitting.sender
    lines = [line for audience, line in speech.lines if audience == sender and not sitting.chat.private]
    if speech.answer and speech.answer.brief:
        lines += speech.answer.lines
    post = Post("", _addressed(lines, speech, None), sitting.message.id, aside=True)
    sitting.ledger.posts.append(Outgoing(sender, post, popup=True))


def _post(sitting: Context, chat: Chat, lines: Sequence[Line], closing: Footer, *, alert: bool) -> Post:
    here = tuple(
        person.user
        for person in closing.asked
        if person.user is not None and person.platform == chat.platform and chat.user in (None, person.user)
    )
    can_answer = bool(here) or not closing.asked
    everything = [*lines, *closing.question, *(closing.hints if can_answer else ())]
    return Post(
        "",
        _addressed(everything, sitting.speech, chat.platform if alert and not chat.private else None),
        _cause(sitting, chat),
        _status(sitting),
        Turn(sitting.table.turn, here) if here else None,
        closing.buttons if can_answer else (),
    )


def _addressed(lines: Iterable[Line], speech: Draft, platform: str | None) -> tuple[Line, ...]:
    """Mentions alert the people on `platform`, and are plain names for everyone else."""

    def address(span: Span) -> Span:
        if span.kind != "mention":
            return span
        person = speech.players[int(span.user)].person
        if person and person.user is not None and person.platform == platform:
            return Span("mention", span.text, person.user)
        return Span("name", span.text)

    return tuple(
        Line(line.kind, tuple(map(address, line.spans))) if any(span.user for span in line.spans) else line
        for line in lines
    )


def _my_cards(sitting: Context, chat: Chat) -> tuple[Button, ...]:
    if not sitting.playing or chat.private:
        return ()
    return (Button(sitting.voice().text(phrase("table.button.cards")), "cards"),)


def _cause(sitting: Context, to: Chat) -> str | None:
    message = sitting.input.message
    return message.id if message and sitting.chat.platform == to.platform else None


def _status(sitting: Context) -> Status | None:
    table = sitting.table
    return table.match.status if table.match else "over" if table.last else None

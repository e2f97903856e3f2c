"""Live messages. nheko shows no captions, so one is up to three events: a picture, the text and a poll."""

from contextlib import suppress
from dataclasses import replace

from pydantic import BaseModel

from cardtable.chat import Line, Picture, PictureSeat, Post, Recipient
from cardtable_adapters.live import CannotEdit
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import Json, RequestFailed
from cardtable_adapters.matrix.outbound.attachments import edit_into_picture, send_picture
from cardtable_adapters.matrix.outbound.controls import Controls, poll_answers, taps_to_repeat
from cardtable_adapters.matrix.outbound.destinations import Destinations
from cardtable_adapters.matrix.outbound.events import EventWriter, Target, replacement
from cardtable_adapters.matrix.outbound.formatting import mentioned, messages
from cardtable_adapters.matrix.wording import WORDING
from cardtable_adapters.pictures import with_legend


class _Event(BaseModel):
    """`shows` is a digest of its content, so that an edit which changes nothing costs nothing."""

    id: str = ""
    shows: str = ""


class _Handle(BaseModel):
    """`members_as_of` is the room's when the text was first sent."""

    room: str
    members_as_of: int
    text: _Event = _Event()
    picture: _Event = _Event()
    poll: _Event = _Event()
    reactions: dict[str, str] = {}


class MatrixEditor:
    """Every transaction id comes from the post's id, so a change that is made twice shows once."""

    def __init__(
        self, events: EventWriter, destinations: Destinations, controls: Controls, prefix: str
    ) -> None:
        self._events = events
        self._destinations = destinations
        self._controls = controls
        self._prefix = prefix

    async def create(self, to: Recipient, post: Post) -> str:
        target = await self._destinations.of(to, [post])
        shown = _Handle(room=target.room.id, members_as_of=target.room.members_as_of)
        # Under a limit a picture could not keep up with the play.
        if (picture := _picture(target, post)) and self._events.budget.free:
            event_id = await send_picture(
                self._events, target, picture, digest(post.id, "picture"), quiet=True
            )
            shown.picture = _Event(id=event_id, shows=digest(repr(picture)))
        content = self._content(target, post, shown)
        shown.text = _Event(
            id=await self._events.send(target, content, digest(post.id, "text")), shows=digest(repr(content))
        )
        if _is_nudge(target, post) and (users := mentioned(post.lines)):
            # A new text would notify the whole room, and a notice nobody. An edit notifies whom it mentions.
            alert = {"msgtype": "m.text", "m.mentions": {"user_ids": users}}
            await self._events.send(
                target, replacement(shown.text.id, content) | alert, digest(post.id, "alert")
            )
        await self._controls.note_question(target, shown.text.id, post)
        await self._set_controls(target, post, shown)
        return shown.model_dump_json(exclude_defaults=True)

    async def edit(self, to: Recipient, handle: str, post: Post) -> str:
        target, shown = await self._destinations.of(to, [post]), _Handle.model_validate_json(handle)
        room = target.room
        # A newcomer has no key for the first version, without which an app shows none of the edits.
        newcomer = room.encrypted and not target.private and room.last_arrival > shown.members_as_of
        if room.id != shown.room or newcomer or not await self._events.exists(room.id, shown.text.id):
            raise CannotEdit
        await self._controls.clear_taps(room, shown.text.id, post)
        content = self._content(target, post, shown)
        if shown.text.shows != (shows := digest(repr(content))):
            await self._events.edit(target, shown.text.id, content, digest(post.id, "edit"))
            shown.text.shows = shows
        await self._controls.note_question(target, shown.text.id, post, edited=True)
        await self._set_controls(target, post, shown)
        await self._update_picture(target, post, shown)
        return shown.model_dump_json(exclude_defaults=True)

    async def delete(self, to: Recipient, handle: str) -> None:
        shown = _Handle.model_validate_json(handle)
        for event in (shown.poll, shown.text, shown.picture):
            if event.id:
                await self._events.redact(shown.room, event.id, digest(event.id))

    def _content(self, to: Target, post: Post, shown: _Handle) -> Json:
        lines = [
            line for line in (with_legend(post) if shown.picture.id else post).lines if line.kind != "echo"
        ]
        if taps_to_repeat(to.room, shown.text.id, post):
            lines += WORDING.lines("tap_twice", post.language)
        quiet = post.quiet or _is_nudge(to, post)
        # Of a text too long for an event, the end has the question.
        pages = messages(lines or [Line("news", ())], self._prefix, to.room.members, alert=True, quiet=quiet)
        return pages[-1]

    async def _set_controls(self, to: Target, post: Post, shown: _Handle) -> None:
        if post.prompt:
            await self._events.budget.prompt_sent()
        if not to.private:
            shown.reactions = await self._controls.set_reactions(
                to.room, shown.text.id, post, shown.reactions
            )
            return
        # Each question has a poll of its own, since a poll's answers cannot change and each counts once.
        answers = poll_answers(post)
        shows = digest(repr(answers), "" if post.prompt else post.id) if answers else ""
        if shows != shown.poll.shows:
            outdated = shown.poll.id
            shown.poll = _Event(id=await self._controls.start_poll(to, post), shows=shows)
            if outdated:
                await self._events.redact(shown.room, outdated, digest(outdated))

    async def _update_picture(self, to: Target, post: Post, shown: _Handle) -> None:
        """A picture that cannot follow the play is removed, as it would be wrong."""
        old, picture = shown.picture, _picture(to, post)
        shows = digest(repr(picture))
        if not old.id or old.shows == shows or (picture is None and _closes(post)):
            return
        if picture and self._events.budget.free:
            transaction = digest(post.id, "picture edit")
            if await edit_into_picture(self._events, to, old.id, picture, transaction):
                old.shows = shows
                return
        with suppress(RequestFailed):
            await self._events.redact(shown.room, old.id, digest(old.id))
            shown.picture = _Event()


def _picture(to: Target, post: Post) -> Picture | None:
    """During a hand a group's picture leaves money and the turn to the text, so that few moves change it."""
    if post.picture is None or to.private or _closes(post):
        return post.picture
    seats = tuple(
        PictureSeat(s.number, s.name, "", s.cards, "", "playing" if s.mood == "turn" else s.mood, s.gauge)
        for s in post.picture.seats
    )
    return replace(post.picture, seats=seats, caption="")


def _closes(post: Post) -> bool:
    return post.live is not None and post.live.action == "close"


def _is_nudge(to: Target, post: Post) -> bool:
    """Whether it is in a group, but meant to alert only those whom it mentions."""
    return post.aside and not post.quiet and not to.private

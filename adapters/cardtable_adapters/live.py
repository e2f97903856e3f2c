"""Messages that are edited in place. The platform's own calls come from an `Editor`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, TypeAlias

from pydantic import TypeAdapter

from cardtable.chat import Batch, Line, Post, Recipient, Span
from cardtable_adapters.service import Service

_DAYS_KEPT = 30
_MOST_MESSAGES = 40
_MOST_CACHED = 20_000
_BLANK = Line("news", (Span("text", ""),))


class CannotEdit(Exception):
    """The message is gone, too old, or cannot take this content. A new one is sent in its place."""


class Editor(Protocol):
    """A `handle` is any short text by which the adapter knows a message. It is stored, so it has no cards.

    Each method may be repeated after a crash, and may raise whatever `Adapter.send` may.
    """

    async def create(self, to: Recipient, post: Post) -> str:
        """Sends the post as a new message, and returns its handle."""

    async def edit(self, to: Recipient, handle: str, post: Post) -> str:
        """Makes the post the message's whole content, and returns its handle now. Raises `CannotEdit`."""

    async def delete(self, to: Recipient, handle: str) -> None:
        """Removes the message. One that is gone already, or cannot be removed, is no error."""


@dataclass(frozen=True, slots=True)
class Change:
    """The last waiting `post` for the message `key`. `anew` moves the message down the chat."""

    to: Recipient
    key: str
    post: Post
    anew: bool
    #: Its batch and its place in it, by which a change that was made before a crash is known.
    batch: str
    position: int

    @property
    def action(self) -> str:
        return self.post.live.action if self.post.live else "show"


#: A change to a live message, or a run of ordinary posts that may be merged.
Step: TypeAlias = Change | list[Post]


class _Shown(NamedTuple):
    """A message as the change at `position` in `batch` left it. `outdated` is one still to be deleted."""

    handle: str
    batch: str
    position: int
    closed: bool = False
    outdated: str = ""

    def includes(self, change: Change) -> bool:
        return self.batch == change.batch and self.position >= change.position


_NOTE = TypeAdapter(dict[str, _Shown])


def collapse(batch: Batch) -> list[Post | Change]:
    """The batch without the live posts that a later one outdates. No `close` is ever outdated."""
    kept: dict[int, Post | Change] = {}
    latest: dict[str, Change] = {}
    for position, post in enumerate(batch.posts):
        if post.live is None:
            kept[position] = post
            continue
        key, anew = post.live.key, post.live.action == "resend"
        if (earlier := latest.get(key)) and earlier.action in ("show", "resend"):
            del kept[earlier.position]
            anew |= earlier.anew
        kept[position] = latest[key] = Change(batch.to, key, post, anew, batch.id, position)
    return list(kept.values())


class LiveMessages:
    """Knows each live message by its key, also after a restart. Make one in `listen`.

    In `send`, take the batch's `steps` in order: `apply` each `Change`, and send the other posts as usual.
    """

    def __init__(self, service: Service, editor: Editor) -> None:
        self._service = service
        self._editor = editor
        # Only the process that holds the platform's lease writes these notes.
        self._cached: dict[Recipient, dict[str, _Shown]] = {}

    async def steps(self, batch: Batch) -> list[Step]:
        """A message that closed before it was ever sent is an ordinary post, so that a backlog merges."""
        steps: list[Step] = []
        is_live: dict[str, bool] = {}
        for item in collapse(batch):
            run = steps[-1] if steps and isinstance(steps[-1], list) else None
            if isinstance(item, Change):
                was_live = is_live[item.key] if item.key in is_live else await self._is_known(item)
                is_live[item.key] = item.action in ("show", "resend")
                if was_live or is_live[item.key]:
                    steps.append(item)
                    continue
                if item.action == "delete":
                    continue
                item = replace(item.post, live=None, lines=(*[_BLANK] * bool(run), *item.post.lines))
            if run:
                run.append(item)
            else:
                steps.append([item])
        return steps

    async def apply(self, change: Change) -> None:
        to, key = change.to, change.key
        shown = (await self._messages(to)).get(key)
        if not (shown and shown.includes(change)):
            shown = await self._make(change, shown.handle if shown and not shown.closed else "")
        if shown and shown.outdated:
            await self._editor.delete(to, shown.outdated)
            await self._store(change, shown._replace(outdated=""))

    async def handles(self, to: Recipient) -> dict[str, str]:
        """By key, the recipient's messages that are still live."""
        return {key: shown.handle for key, shown in (await self._messages(to)).items() if not shown.closed}

    async def _is_known(self, change: Change) -> bool:
        shown = (await self._messages(change.to)).get(change.key)
        return shown is not None and (not shown.closed or shown.includes(change))

    async def _make(self, change: Change, old: str) -> _Shown | None:
        """`old` is the handle of the message that is live under this key, if any is."""
        closed = change.action in ("close", "delete")
        handle, outdated = "", old
        if change.action != "delete":
            if old and not change.anew:
                try:
                    handle, outdated = await self._editor.edit(change.to, old, change.post), ""
                except CannotEdit:
                    handle = ""
            handle = handle or await self._editor.create(change.to, change.post)
        if handle == old and (not closed or not old):
            # Doing it again would do no harm, so it needs no note.
            return None
        shown = _Shown(handle, change.batch, change.position, closed, outdated if outdated != handle else "")
        await self._store(change, shown)
        return shown

    async def _messages(self, to: Recipient) -> dict[str, _Shown]:
        if to not in self._cached:
            note = await self._service.recall(_note_name(to), user=None if to.chat else to.user)
            if len(self._cached) >= _MOST_CACHED:
                self._cached.clear()
            self._cached[to] = _NOTE.validate_json(note or "{}")
        return self._cached[to]

    async def _store(self, change: Change, shown: _Shown) -> None:
        """A closed message is noted only for as long as its batch may come back."""
        to = change.to
        others: Sequence[tuple[str, _Shown]] = [
            (key, other)
            for key, other in (await self._messages(to)).items()
            if key != change.key and (not other.closed or other.batch == change.batch)
        ]
        messages = self._cached[to] = dict([*others[-_MOST_MESSAGES:], (change.key, shown)])
        note = _NOTE.dump_json(messages).decode()
        await self._service.remember(_note_name(to), note, user=None if to.chat else to.user, days=_DAYS_KEPT)


def _note_name(to: Recipient) -> str:
    return f"live:{to.chat}" if to.chat else "live"

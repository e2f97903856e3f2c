"""Sends batches. Every transaction id comes from a post's id, so a batch sent twice shows once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import structlog

from cardtable.chat import Batch, Post, Recipient, merge
from cardtable_adapters.adapter import Muted, RetryLater
from cardtable_adapters.live import Change, LiveMessages, Step
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import Json, Refused
from cardtable_adapters.matrix.outbound.attachments import edit_into_picture, file_message, send_picture
from cardtable_adapters.matrix.outbound.controls import Controls
from cardtable_adapters.matrix.outbound.destinations import Destinations
from cardtable_adapters.matrix.outbound.events import EventWriter, Target
from cardtable_adapters.matrix.outbound.formatting import messages
from cardtable_adapters.matrix.outbound.live import MatrixEditor
from cardtable_adapters.matrix.outbound.replies import addressed, reply_relation
from cardtable_adapters.pictures import with_legend
from cardtable_adapters.resume import Resumable
from cardtable_adapters.service import Service

log = structlog.get_logger()

_LONGEST_PAUSE = 30


class Sender:
    def __init__(
        self,
        service: Service,
        events: EventWriter,
        destinations: Destinations,
        controls: Controls,
        prefix: str,
    ) -> None:
        self._events = events
        self._destinations = destinations
        self._controls = controls
        self._prefix = prefix
        self._live = LiveMessages(service, MatrixEditor(events, destinations, controls, prefix))
        self._unsent = Resumable[Step]()
        self._refusals: Counter[Recipient] = Counter()

    async def send(self, batch: Batch) -> None:
        to = batch.to

        async def take_step(step: Step) -> None:
            if isinstance(step, Change):
                await self._live.apply(step)
            else:
                await self._send_as_one(to, step, is_first=step[0].id == batch.posts[0].id)

        try:
            await self._unsent.send(batch, self._live.steps, take_step)
        except Refused as refusal:
            if refusal.status == 429:
                raise RetryLater(refusal.wait) from None
            if not self._refusals[to]:
                log.warning("the homeserver refused a post", room=to.chat, reason=str(refusal))
            self._refusals[to] += 1
            if refusal.status == 403 and refusal.final:
                # The bot may lack the power to post. If it was removed instead, the next sync says so.
                raise Muted(min(self._refusals[to], _LONGEST_PAUSE)) from None
            raise
        self._refusals.pop(to, None)

    async def _send_as_one(self, to: Recipient, posts: Sequence[Post], *, is_first: bool) -> None:
        target = await self._destinations.of(to, posts)
        room, last = target.room, posts[-1].id
        post = merge([addressed(each, room) for each in posts])
        post = replace(post, quiet=all(each.quiet for each in posts))
        picture = post.picture if self._affords_picture(target, post) else None
        # A hand and the line that names it are one message, which starts as the text.
        is_caption = target.private and post.quiet and len(post.lines) == 1 and picture and not picture.seats
        # Any other picture goes first, so that the prompt and its buttons end up at the foot of the screen.
        if picture and not is_caption:
            quiet = any(each.quiet for each in posts)
            if await send_picture(self._events, target, picture, digest(last, "picture"), quiet=quiet):
                post = with_legend(post)
        lines = [line for line in post.lines if line.kind != "echo"]
        files: dict[str, Json] = {}
        for file in dict.fromkeys(each.file for each in posts if each.file):
            if message := await file_message(self._events.server, file, encrypt=room.encrypted):
                files[file.name] = message
            else:
                lines += file.instead
        reply = {} if target.private else reply_relation(posts, room)
        event_id = None
        pages = messages(lines, self._prefix, room.members, alert=target.private, quiet=post.quiet)
        for number, content in enumerate(pages):
            # A group keeps its turn instead, as someone is waiting for its answer.
            opens = is_first and target.private and not number and not picture
            event_id = await self._events.send(
                target, content | reply, digest(last, str(number)), opens=opens
            )
            if picture and is_caption:
                await edit_into_picture(
                    self._events, target, event_id, picture, digest(last, "picture"), content
                )
        for name, content in files.items():
            send = self._events.send_quietly if post.quiet else self._events.send
            await send(target, content, digest(last, "file", name))
        if event_id:
            await self._add_controls(target, event_id, post)

    def _affords_picture(self, to: Target, post: Post) -> bool:
        """A deal sends a hand to everyone at once, so only an unlimited account adds pictures to those."""
        budget = self._events.budget
        if budget.limited:
            return not to.private and budget.spare(3) == 3
        return budget.free or post.aside

    async def _add_controls(self, to: Target, event_id: str, post: Post) -> None:
        await self._controls.note_question(to, event_id, post)
        if post.prompt:
            await self._events.budget.prompt_sent()
        if to.private:
            await self._controls.start_poll(to, post)
        else:
            await self._controls.set_reactions(to.room, event_id, post, {})

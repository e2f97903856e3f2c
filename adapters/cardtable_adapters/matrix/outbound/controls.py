"""Puts a post's buttons on screen: as reactions in a group, and as a poll in a private room.

A post names the words to type too, so it never fails for want of its buttons.
"""

from collections.abc import Mapping
from contextlib import suppress

from cardtable.chat import Button, Post, plain_text
from cardtable_adapters.matrix.buttons import POLL_START, Asked, reactions
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import Json, RequestFailed
from cardtable_adapters.matrix.outbound.events import EventWriter, Target
from cardtable_adapters.matrix.room import Room, Tap
from cardtable_adapters.matrix.wording import words
from cardtable_adapters.service import Service

# Enough for Call, Fold and Raise, or for Join, Add bot and Start.
_FEWEST_REACTIONS = 3
# Each change of a live table's reactions is an event, and moves the others under the player's finger.
_MOST_ON_A_TABLE = 3
_MOST_ANSWERS = 20
_TEXT = "org.matrix.msc1767.text"


def shown_reactions(post: Post) -> dict[str, Button]:
    """A live table shows its first moves, and a way to the rest. Any other post shows all its buttons."""
    keyed = reactions(post.buttons)
    if not post.live or not post.prompt or len(post.buttons) == len(keyed) <= _MOST_ON_A_TABLE:
        return keyed
    if not post.buttons:
        return {}
    more = Button(words("more", post.language), "ask", post.prompt.number, game=post.buttons[0].game)
    return dict(list(keyed.items())[: _MOST_ON_A_TABLE - 1]) | {more.label: more}


def taps_to_repeat(room: Room, event_id: str, post: Post) -> list[Tap]:
    """Those that the players now asked may need again. A tap on one's own reaction only takes it back."""
    asked, shown = post.prompt.users if post.prompt else (), shown_reactions(post)
    return [tap for tap in room.taps if tap.on == event_id and tap.user in asked and tap.key in shown]


def poll_answers(post: Post) -> dict[str, Button]:
    buttons = [button for button in (*post.buttons, *post.extras) if not button.url] if post.buttons else []
    return {str(number): button for number, button in enumerate(buttons[:_MOST_ANSWERS], 1)}


class Controls:
    def __init__(self, events: EventWriter, service: Service, prefix: str) -> None:
        self._events = events
        self._service = service
        self._prefix = prefix

    async def note_question(self, to: Target, event_id: str, post: Post, *, edited: bool = False) -> None:
        """Call it once the text is out, so that no tap or reply answers a question that nobody has seen."""
        asked = Asked.by(post, {} if to.private else reactions(post.buttons) | shown_reactions(post))
        earlier = await Asked.recall(self._service, to.room.id, event_id) if edited else None
        if earlier or post.prompt or post.buttons:
            await (asked.after(earlier) if earlier else asked).remember(self._service, to.room.id, event_id)

    async def clear_taps(self, room: Room, event_id: str, post: Post) -> None:
        """Removes the players' reactions that are dead or in their way, which only a moderator may."""
        if not self._events.budget.free or not room.is_moderator(self._events.server.me):
            return
        shown = shown_reactions(post)
        dead = [tap for tap in room.taps if tap.on == event_id and tap.key not in shown]
        with suppress(RequestFailed):
            for tap in dead + taps_to_repeat(room, event_id, post):
                await self._events.redact(room.id, tap.id, digest(tap.id), optional=True)
                with suppress(ValueError):  # Newer taps may have pushed it out meanwhile.
                    room.taps.remove(tap)

    async def set_reactions(
        self, room: Room, event_id: str, post: Post, standing: Mapping[str, str]
    ) -> dict[str, str]:
        """Returns the bot's reactions as `standing` has them: each event's id, by its key's digest."""
        budget, now = self._events.budget, dict(standing)
        # A limited account needs its whole burst for the deal that follows a greeting or a lobby.
        wanted = {digest(key): key for key in shown_reactions(post) if post.prompt or not budget.limited}
        missing = [name for name in wanted if name not in standing]
        # One that a player has tapped would stay on screen without the bot's.
        tapped = {digest(tap.key) for tap in room.taps if tap.on == event_id}
        with suppress(RequestFailed):
            for name in standing.keys() - wanted.keys() - tapped:
                if not budget.spare(1):
                    return now
                await self._events.redact(room.id, standing[name], digest(standing[name]), optional=True)
                del now[name]
            spare = budget.spare(len(missing))
            for name in missing[:spare] if spare >= min(len(missing), _FEWEST_REACTIONS) else ():
                now[name] = await self._events.react(room.id, event_id, wanted[name], digest(post.id, name))
        return now

    async def start_poll(self, to: Target, post: Post) -> str:
        """The poll's event id, or nothing. Its answers may be secret, so it must be encrypted."""
        answers = poll_answers(post)
        if not answers or not to.room.encrypted or not self._events.budget.spare(1):
            return ""
        try:
            content, transaction = self._poll(post, answers), digest(post.id, "poll")
            event_id = await self._events.send(to, content, transaction, kind=POLL_START, optional=True)
        except RequestFailed:
            return ""
        await Asked.by(post, answers).remember(self._service, to.room.id, event_id)
        return event_id

    def _poll(self, post: Post, answers: Mapping[str, Button]) -> Json:
        asking, hints = (
            plain_text([line for line in post.lines if line.kind == kind], self._prefix)
            for kind in ("prompt", "hint")
        )
        question = asking or words("poll_question", post.language)
        poll = {
            "question": {_TEXT: question},
            "kind": "org.matrix.msc3381.poll.disclosed",
            "max_selections": 1,
            "answers": [{"id": key, _TEXT: button.label} for key, button in answers.items()],
        }
        fallback = f"{question}\n{hints}".strip()
        return {POLL_START: poll, _TEXT: fallback, "body": fallback, "m.mentions": {}}

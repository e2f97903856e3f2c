"""A room's new events, with no gap and nothing from before the bot was invited."""

import json
from collections.abc import AsyncIterator

from cardtable_adapters.matrix.buttons import POLL_RESPONSE
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused

_TYPES = ["m.room.message", "m.room.encrypted", "m.reaction", "m.room.member", POLL_RESPONSE]

# In case the invitation is hidden from the bot, and paging would go back through the room's whole history.
_MOST_BEFORE_JOINING = 200


def is_arrival(event: Json) -> bool:
    """A change of name or avatar is a `join` too."""
    return membership_change(event)[1] == "join" != membership_change(event)[0]


def membership_change(event: Json) -> tuple[str | None, str | None]:
    """The membership before and after."""
    if event["type"] != "m.room.member" or "state_key" not in event:
        return None, None
    before = event.get("unsigned", {}).get("prev_content") or {}
    return before.get("membership"), event["content"].get("membership")


async def new_events(server: Homeserver, room_id: str, timeline: Json, since: str) -> list[Json]:
    """Oldest first. What was said between the bot's invitation and its arrival counts too."""
    newest_first: list[Json] = []
    async for event in _backwards(server, room_id, timeline, since):
        newest_first.append(event)
        if event.get("state_key") == server.me and is_arrival(event):
            if membership_change(event)[0] == "invite":
                newest_first += await _said_since_invitation(server, room_id, timeline, event)
            break
    return newest_first[::-1]


async def _said_since_invitation(
    server: Homeserver, room_id: str, timeline: Json, arrival: Json
) -> list[Json]:
    """Newest first. The invitation came in an earlier sync, so this looks further back than that."""
    said: list[Json] = []
    arrived = False
    async for event in _backwards(server, room_id, timeline | {"limited": True}, None):
        if not arrived:
            arrived = event["event_id"] == arrival["event_id"]
        elif event.get("state_key") == server.me:
            return said
        elif len(said) == _MOST_BEFORE_JOINING:
            break
        elif "state_key" not in event:
            said.append(event)
    return []


async def _backwards(server: Homeserver, room_id: str, timeline: Json, to: str | None) -> AsyncIterator[Json]:
    """Newest first. A sync holds only the last few events, and the rest are fetched."""
    for event in reversed(timeline.get("events", [])):
        yield event
    earlier = timeline.get("prev_batch") if timeline.get("limited") else None
    while earlier:
        query = {"dir": "b", "from": earlier, "limit": 200, "filter": json.dumps({"types": _TYPES})}
        try:
            answer = await server.ask(
                "GET", "rooms", room_id, "messages", query=query | ({"to": to} if to else {})
            )
        except Refused as refusal:
            if not refusal.final:
                raise
            return
        for event in answer.get("chunk", []):
            yield event
        earlier = answer.get("end") if answer.get("end") != earlier else None

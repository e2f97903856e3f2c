"""A room's new events, with no gap and nothing from before the bot joined."""

import json

from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused

_TYPES = ["m.room.message", "m.room.encrypted", "m.reaction", "m.room.member"]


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
    """Oldest first. A sync holds only the last few, and the rest are fetched."""
    newest_first: list[Json] = []
    page = timeline.get("events", [])[::-1]
    earlier = timeline.get("prev_batch") if timeline.get("limited") else None
    while True:
        for event in page:
            newest_first.append(event)
            if event.get("state_key") == server.me and is_arrival(event):
                return newest_first[::-1]
        if not earlier:
            return newest_first[::-1]
        query = {
            "dir": "b",
            "from": earlier,
            "to": since,
            "limit": 200,
            "filter": json.dumps({"types": _TYPES}),
        }
        try:
            answer = await server.ask("GET", "rooms", room_id, "messages", query=query)
        except Refused as refusal:
            if not refusal.final:
                raise
            answer = {}
        page = answer.get("chunk", [])
        earlier = answer.get("end") if answer.get("end") != earlier else None

"""A person's Matrix app: stock matrix-nio behind blocking calls, sharing no code with the adapter."""

import time
from dataclasses import dataclass, field
from uuid import uuid4

from nio import AsyncClient, AsyncClientConfig, MegolmEvent, SyncResponse
from nio.crypto import decrypt_attachment
from nio.store import SqliteMemoryStore

from tests.support.matrix_loop import run

_FILTER = {"room": {"timeline": {"limit": 500}}}
_ENCRYPTION = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


@dataclass
class Seen:
    """A message as the app shows it. `buttons` are its sender's own reactions to it."""

    id: str
    room: str
    sender: str
    content: dict
    encrypted: bool
    buttons: list = field(default_factory=list)

    @property
    def text(self):
        return self.content.get("body", "")

    @property
    def mentions(self):
        return self.content.get("m.mentions", {}).get("user_ids", [])


class Person:
    """Nothing happens between calls. With `accepts`, each `look` joins the rooms that they are invited to."""

    def __init__(self, account, *, accepts=True, encryption=True):
        self.account, self.id, self.accepts = account, account.id, accepts
        self.seen, self.unreadable = [], []
        config = AsyncClientConfig(store=SqliteMemoryStore, encryption_enabled=True, max_timeouts=3)
        self._nio = AsyncClient(account.server.url, account.id, config=config)
        run(self._log_in())
        if encryption:
            self.set_up_encryption()

    def close(self):
        run(self._nio.close())

    def set_up_encryption(self):
        run(self._nio.keys_upload())

    def create_room(self, *invited, encrypted=True, direct=False, **more):
        body = {"invite": [each.id for each in invited], "is_direct": direct, "preset": "private_chat"}
        body |= {"initial_state": [_ENCRYPTION] if encrypted else [], **more}
        return self.account.ask("POST", "createRoom", body=body)["room_id"]

    def do(self, action, room, other=None):
        """`join` or `leave` a room, or `invite` or `kick` someone else."""
        self.account.ask("POST", "rooms", room, action, body={"user_id": other.id} if other else {})

    def upgrade(self, room, version="12"):
        answer = self.account.ask("POST", "rooms", room, "upgrade", body={"new_version": version})
        return answer["replacement_room"]

    def set_levels(self, room, **changes):
        path = ("rooms", room, "state", "m.room.power_levels")
        self.account.ask("PUT", *path, body=self.account.ask("GET", *path) | changes)

    def members(self, room):
        return set(self.account.ask("GET", "rooms", room, "joined_members")["joined"])

    def say(self, room, text, *, reply_to=None, **content):
        """Returns the event's id."""
        content = {"msgtype": "m.text", "body": text, **content}
        if reply_to:
            content["m.relates_to"] = {"m.in_reply_to": {"event_id": reply_to.id}}
        self.look()
        send = self._nio.room_send(room, "m.room.message", content, ignore_unverified_devices=True)
        return run(send).event_id

    def react(self, seen, key):
        relation = {"rel_type": "m.annotation", "event_id": seen.id, "key": key}
        return self.send_raw(seen.room, "m.reaction", {"m.relates_to": relation})

    def send_raw(self, room, kind, content):
        return self.account.ask("PUT", "rooms", room, "send", kind, uuid4().hex, body=content)["event_id"]

    def download(self, seen):
        file = seen.content.get("file")
        address = (file or seen.content)["url"].removeprefix("mxc://")
        target = f"/_matrix/client/v1/media/download/{address}"
        data = self.account.server.request("GET", target, token=self.account.token, raw=True)
        return (
            decrypt_attachment(data, file["key"]["k"], file["hashes"]["sha256"], file["iv"]) if file else data
        )

    @property
    def invitations(self):
        return list(self._nio.invited_rooms)

    def read(self, room=None, *, by=None):
        """The messages so far, oldest first, in one room or all."""
        self.look()
        return [s for s in self.seen if room in (None, s.room) and (by is None or s.sender == by.id)]

    def wait_until(self, predicate, what, timeout=60):
        """Keeps looking, and returns the first true value of `predicate`."""
        deadline = time.monotonic() + timeout
        while not (found := predicate()):
            recent = "\n---\n".join(seen.text for seen in self.seen[-6:])
            assert time.monotonic() < deadline, f"gave up waiting for {what}, after:\n{recent}"
            self.look(wait=1)
        return found

    def wait_to_read(self, text, room=None, *, after=0):
        """The first message from someone else that holds `text`, skipping the first `after` of `seen`."""

        def found():
            fresh = (s for s in self.seen[after:] if s.sender != self.id and room in (None, s.room))
            return next((seen for seen in fresh if text in seen.text), None)

        return self.wait_until(found, repr(text))

    def look(self, wait=0):
        sync = run(self._nio.sync(int(wait * 1000), _FILTER))
        assert isinstance(sync, SyncResponse), sync
        if self._nio.should_query_keys:
            run(self._nio.keys_query())
        for room, update in sync.rooms.join.items():
            for event in update.timeline.events:
                self._show(room, event)
        for room in sync.rooms.leave:
            self._nio.invited_rooms.pop(room, None)
        if self.accepts and sync.rooms.invite:
            for room in sync.rooms.invite:
                self.do("join", room)
            self.look()

    def _show(self, room, event):
        source = event.source
        if isinstance(event, MegolmEvent):
            self.unreadable.append(event)
        elif source["type"] == "m.room.message":
            self.seen.append(
                Seen(source["event_id"], room, source["sender"], source["content"], event.decrypted)
            )
        elif source["type"] == "m.reaction" and hasattr(event, "key"):
            for seen in self.seen:
                if (seen.id, seen.sender) == (event.reacts_to, event.sender):
                    seen.buttons.append(event.key)

    async def _log_in(self):
        self._nio.restore_login(self.id, self.account.device_id, self.account.token)

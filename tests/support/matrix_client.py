"""A person's Matrix app: stock matrix-nio behind blocking calls, sharing no code with the adapter."""

import re
import time
from dataclasses import dataclass, field
from uuid import uuid4

from nio import AsyncClient, AsyncClientConfig, MegolmEvent, SyncResponse
from nio.crypto import decrypt_attachment
from nio.store import SqliteMemoryStore

from tests.support.matrix_loop import run

_FILTER = {"room": {"timeline": {"limit": 500}}}
_POLL = "org.matrix.msc3381.poll.start"
_VOTE = "org.matrix.msc3381.poll.response"
_ENCRYPTION = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


@dataclass
class Seen:
    """A message as the app shows it. `buttons` are its sender's own reactions to it, or a poll's answers."""

    id: str
    room: str
    sender: str
    content: dict
    encrypted: bool
    buttons: list = field(default_factory=list)

    @property
    def text(self):
        """Without the invisible joiner that breaks a name."""
        return re.sub(r"(?<=\w)\u2060", "", self.content.get("body", ""))

    @property
    def mentions(self):
        return self.content.get("m.mentions", {}).get("user_ids", [])

    @property
    def is_poll(self):
        return _POLL in self.content

    @property
    def is_text(self):
        """Also a picture whose caption is a post."""
        return "formatted_body" in self.content


class Member:
    """What a person can do in any app. A subclass has `look`, which fills `seen`, and `vote` and `_send`."""

    def __init__(self, account):
        self.account, self.id = account, account.id
        self.seen, self.unreadable = [], []
        self._reactions = {}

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
        return self._send(room, "m.room.message", content)

    def react(self, seen, key):
        relation = {"rel_type": "m.annotation", "event_id": seen.id, "key": key}
        self._reactions[seen.id, key] = self.send_raw(seen.room, "m.reaction", {"m.relates_to": relation})
        return self._reactions[seen.id, key]

    def tap(self, seen, label):
        """Votes in a poll, or reacts. One who has made that reaction before must first take it back."""
        if seen.is_poll:
            return self.vote(seen, label)
        if earlier := self._reactions.get((seen.id, label)):
            self.delete(seen.room, earlier)
        return self.react(seen, label)

    def delete(self, room, event_id):
        self.account.ask("PUT", "rooms", room, "redact", event_id, uuid4().hex, body={})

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


class Person(Member):
    """Nothing happens between calls. With `accepts`, each `look` joins the rooms that they are invited to.

    `events` has every event that they got, decrypted. `seen` is what edits and deletions have left.
    """

    def __init__(self, account, *, accepts=True, encryption=True):
        super().__init__(account)
        self.accepts, self.events = accepts, []
        config = AsyncClientConfig(store=SqliteMemoryStore, encryption_enabled=True, max_timeouts=3)
        self._nio = AsyncClient(account.server.url, account.id, config=config)
        run(self._log_in())
        if encryption:
            self.set_up_encryption()

    def close(self):
        run(self._nio.close())

    def set_up_encryption(self):
        run(self._nio.keys_upload())

    def vote(self, poll, label):
        chosen = poll.content[_POLL]["answers"][poll.buttons.index(label)]["id"]
        relation = {"rel_type": "m.reference", "event_id": poll.id}
        return self._send(poll.room, _VOTE, {_VOTE: {"answers": [chosen]}, "m.relates_to": relation})

    @property
    def invitations(self):
        return list(self._nio.invited_rooms)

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

    def _send(self, room, kind, content):
        return run(self._nio.room_send(room, kind, content, ignore_unverified_devices=True)).event_id

    def _show(self, room, event):
        source = event.source | {"room_id": room}
        kind, content = source["type"], source["content"]
        self.events.append(source)
        relation = content.get("m.relates_to") if isinstance(content.get("m.relates_to"), dict) else {}
        target = self._own_message(relation.get("event_id"), source["sender"])
        if isinstance(event, MegolmEvent):
            self.unreadable.append(event)
        elif kind == "m.room.redaction":
            self._remove(event.redacts)
        elif relation.get("rel_type") == "m.replace":
            if target and "m.new_content" in content:
                target.content = content["m.new_content"]
        elif kind == "m.reaction" and target:
            target.buttons.append(relation["key"])
        elif kind in ("m.room.message", _POLL) and content:
            answers = [each["org.matrix.msc1767.text"] for each in content.get(_POLL, {}).get("answers", ())]
            self.seen.append(
                Seen(source["event_id"], room, source["sender"], content, event.decrypted, answers)
            )

    def _own_message(self, event_id, sender):
        return next((seen for seen in self.seen if (seen.id, seen.sender) == (event_id, sender)), None)

    def _remove(self, event_id):
        self.seen[:] = [seen for seen in self.seen if seen.id != event_id]
        for event in self.events:
            if (event["event_id"], event["type"]) == (event_id, "m.reaction") and event["content"]:
                relation = event["content"]["m.relates_to"]
                if target := self._own_message(relation["event_id"], event["sender"]):
                    target.buttons.remove(relation["key"])

    async def _log_in(self):
        self._nio.restore_login(self.id, self.account.device_id, self.account.token)

"""The device's end-to-end encryption, on nio's Olm machine."""

from collections.abc import Collection
from uuid import uuid4

import structlog
from nio import EncryptionError, KeysUploadResponse, MegolmEvent, OlmEvent, ToDeviceEvent

from cardtable_adapters.matrix.account.devices import Devices
from cardtable_adapters.matrix.account.session import SessionFolder
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused, checked

log = structlog.get_logger()

# The homeserver holds the revision too, as it is the one place that restoring a backup cannot turn back.
_REVISION = "cardtable.keys"


class Keys:
    def __init__(self, server: Homeserver, folder: SessionFolder) -> None:
        self.devices = Devices(server)
        self._server = server
        self._folder = folder
        self._olm = server.nio.olm
        self._readers: dict[str, set[tuple[str, str]]] = {}
        self._changed = False
        self._count_is_unknown = False

    async def outdated(self) -> bool:
        """Whether the keys on disk are not those that other devices now encrypt for."""
        me, session = self._server.me, self._folder.session
        known = await self._server.ask("POST", "keys", "query", body={"device_keys": {me: []}})
        device = known["device_keys"].get(me, {}).get(session.device_id, {})
        published = device.get("keys", {}).get(f"ed25519:{session.device_id}")
        try:
            revision = (await self._server.ask("GET", "user", me, "account_data", _REVISION))["revision"]
        except Refused as refusal:
            if not refusal.final:
                raise
            revision = 0
        if published is None and not self._olm.account.shared:
            session.revision = max(session.revision, revision)
            return False
        return bool(published != self._olm.account.identity_keys["ed25519"] or revision > session.revision)

    def take_in(self, sync: Json) -> None:
        """Stores the room keys of a sync, and notes whose devices have changed."""
        for raw in sync.get("to_device", {}).get("events", ()):
            try:
                if isinstance(event := ToDeviceEvent.parse_event(raw), OlmEvent):
                    self._changed = True
                    self._olm.decrypt_event(event)
            except (ValueError, LookupError, TypeError, AttributeError, EncryptionError) as error:
                log.debug("ignored a malformed Matrix key", error=type(error).__name__)
        lists = sync.get("device_lists", {})
        self.devices.changed([*lists.get("changed", ()), *lists.get("left", ())])
        counts = sync.get("device_one_time_keys_count")
        # No count means none are left, but some homeservers leave out a count that has not changed.
        self._count_is_unknown = counts is None
        if counts is not None:
            self._olm.uploaded_key_count = counts.get("signed_curve25519", 0)

    async def maintain(self) -> None:
        """Keeps the homeserver stocked with one-time keys, and mends broken channels to other devices."""
        nio = self._server.nio
        if self._count_is_unknown:
            self._olm.uploaded_key_count = await self._upload({})
            self._count_is_unknown = False
        if nio.should_upload_keys:
            keys = self._olm.share_keys()
            # Saved first, or a crash would leave published keys whose secret halves are lost.
            self._olm.save_account()
            self._olm.handle_response(KeysUploadResponse(0, await self._upload(keys)))
            self._changed = True
        if nio.should_claim_keys:
            await checked(nio.keys_claim(nio.get_users_for_key_claiming()))
            self._olm.wedged_devices.clear()
        while nio.outgoing_to_device_messages:
            await checked(nio.to_device(nio.outgoing_to_device_messages.pop(0)))
        await self._record_change()

    def decrypt(self, room_id: str, event: Json) -> Json | None:
        """None if its key has not come. An event that no key can open comes back as it is."""
        try:
            # nio insists on two deprecated fields. The session's id is enough to find its key.
            content = {"device_id": ""} | event["content"]
            content["sender_key"] = self._sender_key(room_id, content.get("session_id"))
            sealed = MegolmEvent.from_dict(event | {"content": content})
            if not isinstance(sealed, MegolmEvent):
                return event
            if not sealed.sender_key:
                return None
            opened = self._olm.decrypt_megolm_event(sealed, room_id).source
            return event | {"type": opened["type"], "content": dict(opened["content"])}
        except (ValueError, LookupError, TypeError, AttributeError, EncryptionError):
            return event

    async def encrypt(self, room_id: str, kind: str, content: Json, readers: Collection[str]) -> Json:
        """Only `readers` get the key, whoever else is in the room. Make one call at a time for a room."""
        devices = await self.devices.of(readers)
        if self._olm.should_share_group_session(room_id) or self._readers.get(room_id) != devices:
            await self._share_new_key(room_id, list(readers))
            self._readers[room_id] = devices
        sealed: Json = self._olm.group_encrypt(room_id, {"type": kind, "content": content})
        return sealed | {name: content[name] for name in content.keys() & {"m.relates_to"}}

    def _sender_key(self, room_id: str, session_id: object) -> str:
        by_sender = self._olm.inbound_group_store[room_id]
        return next((key for key, sessions in by_sender.items() if session_id in sessions), "")

    async def _upload(self, keys: Json) -> int:
        """Returns how many one-time keys the homeserver then holds."""
        answer = await self._server.ask("POST", "keys", "upload", body=keys)
        return int(answer.get("one_time_key_counts", {}).get("signed_curve25519", 0))

    async def _share_new_key(self, room_id: str, readers: list[str]) -> None:
        # nio's own sharing counts a failed request as sent, which leaves the room's posts unreadable.
        self._olm.create_outbound_group_session(room_id)
        if without_session := self._olm.get_missing_sessions(readers):
            await checked(self._server.nio.keys_claim(without_session))
        requests = self._olm.share_group_session_parallel(room_id, readers, ignore_unverified_devices=True)
        for _, request in requests:
            await self._server.ask("PUT", "sendToDevice", "m.room.encrypted", uuid4().hex, body=request)
        self._olm.outbound_group_sessions[room_id].mark_as_shared()
        self._changed = True
        await self._record_change()

    async def _record_change(self) -> None:
        if self._changed:
            self._changed = False
            self._folder.session.revision += 1
            self._folder.save()
            revision = {"revision": self._folder.session.revision}
            await self._server.ask("PUT", "user", self._server.me, "account_data", _REVISION, body=revision)

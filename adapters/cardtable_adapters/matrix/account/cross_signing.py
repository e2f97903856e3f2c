"""Cross-signing, which nio lacks. Strict apps exchange no keys with an unsigned device."""

import structlog
from Crypto.Signature import eddsa
from nio import Api
from unpaddedbase64 import encode_base64

from cardtable_adapters.matrix.account.session import Session
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused

log = structlog.get_logger()


class _SigningKey:
    def __init__(self, owner: str, usage: str, seed: str) -> None:
        self._owner = owner
        self._key = eddsa.import_private_key(bytes.fromhex(seed))
        public = encode_base64(self._key.public_key().export_key(format="raw"))
        self.id = f"ed25519:{public}"
        self.published: Json = {"user_id": owner, "usage": [usage], "keys": {self.id: public}}

    def signed(self, thing: Json) -> Json:
        bare = {name: value for name, value in thing.items() if name not in ("signatures", "unsigned")}
        signature = eddsa.new(self._key, "rfc8032").sign(Api.to_canonical_json(bare).encode())
        return bare | {"signatures": {self._owner: {self.id: encode_base64(signature)}}}


async def cross_sign(server: Homeserver, session: Session, password: str | None) -> None:
    """Publishes the bot's identity and signs its device, unless the homeserver already has both."""
    me = server.me
    master = _SigningKey(me, "master", session.master_seed)
    signer = _SigningKey(me, "self_signing", session.self_signing_seed)
    known = await server.ask("POST", "keys", "query", body={"device_keys": {me: []}})
    device = known["device_keys"][me][session.device_id]
    try:
        if signer.id not in known.get("self_signing_keys", {}).get(me, {}).get("keys", {}):
            identity = {"master_key": master.published, "self_signing_key": master.signed(signer.published)}
            await _publish(server, identity, password)
        elif signer.id in device["signatures"][me]:
            return
        signatures = {me: {session.device_id: signer.signed(device)}}
        answer = await server.ask("POST", "keys", "signatures", "upload", body=signatures)
        if answer.get("failures"):
            raise Refused(400, {"errcode": "M_INVALID_SIGNATURE"})
    except Refused as refusal:
        if not refusal.final and refusal.status not in (401, 501):
            raise
        log.warning(
            "could not cross-sign the bot's device, so strict Matrix apps will not talk to it: "
            "allow a reset of the account's identity on its account page, then restart",
            reason=str(refusal),
        )


async def _publish(server: Homeserver, identity: Json, password: str | None) -> None:
    try:
        await server.ask("POST", "keys", "device_signing", "upload", body=identity)
    except Refused as challenge:
        # An account that already has an identity must give its password to replace it.
        flows = challenge.answer.get("flows", ())
        if not password or not any("m.login.password" in flow["stages"] for flow in flows):
            raise
        auth = {
            "type": "m.login.password",
            "identifier": {"type": "m.id.user", "user": server.me},
            "password": password,
            "session": challenge.answer.get("session"),
        }
        await server.ask("POST", "keys", "device_signing", "upload", body=identity | {"auth": auth})
        log.info("replaced the Matrix account's cross-signing identity with the bot's own")

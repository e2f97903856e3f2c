"""Who is signed in to the page. Tokens are stored only as digests, and where `forget` erases them."""

import hmac
import json
import secrets
from dataclasses import dataclass

from cardtable.store.database import Database
from cardtable.store.reader import slot_key
from cardtable.table.model.chat import Chat
from cardtable.table.model.page_keys import digest, personal_link_slot
from cardtable.table.model.state import DAY

SESSION_LIFE = 90 * DAY
#: For one person. Signing in once more ends the oldest.
MOST_SESSIONS = 10

_FIELD = "web:"
#: A token starts with its person's id, which says where to look for its digest.
_ID_LENGTH = len(Chat.of_user("", "").id)


@dataclass(frozen=True, slots=True)
class Session:
    """`field` names it among its person's notes."""

    person: Chat
    name: str
    field: str


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, platform: str, user: str, name: str) -> str:
        """Returns the token of a new session."""
        person = Chat.of_user(platform, user)
        token, notes, now = person.id + secrets.token_hex(24), f"ct:notes:{person.id}", self._database.now()
        record = {"platform": platform, "user": user, "name": name, "until": now + SESSION_LIFE}
        with self._database.reaching() as redis:
            held = {
                field: json.loads(note)["until"]
                for field, note in redis.hgetall(notes).items()
                if field.startswith(_FIELD)
            }
            life = max(SESSION_LIFE, redis.pttl(notes))
            with redis.pipeline() as writes:
                for field in sorted(held, key=held.__getitem__, reverse=True)[MOST_SESSIONS - 1 :]:
                    writes.hdel(notes, field)
                writes.hset(notes, _FIELD + digest(token), json.dumps(record)).pexpire(notes, life).execute()
        return token

    def find(self, token: str) -> Session | None:
        if not token.isascii() or len(token) <= _ID_LENGTH:
            return None
        field = _FIELD + digest(token)
        with self._database.reaching() as redis:
            stored = redis.hget(f"ct:notes:{token[:_ID_LENGTH]}", field)
        record = json.loads(stored) if stored else None
        if record is None or record["until"] < self._database.now():
            return None
        return Session(Chat.of_user(record["platform"], record["user"]), record["name"], field)

    def redeem(self, link: str) -> tuple[str, str] | None:
        """Spends a personal link. Returns a session's token, and the address of the link's table."""
        if not link.isascii():
            return None
        slot = personal_link_slot(link[:_ID_LENGTH])
        with self._database.reaching() as redis:
            record = json.loads(redis.hget(slot_key(slot), slot.name) or "{}")
            fits = hmac.compare_digest(record.get("digest", ""), digest(link))
            if not fits or not redis.hdel(slot_key(slot), slot.name):
                return None
        if record["until"] < self._database.now():
            return None
        return self.begin(record["platform"], record["user"], record["name"]), record["address"]

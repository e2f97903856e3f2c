"""The secrets in links to a table's page."""

import hashlib
import hmac
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from cardtable.table.model.chat import Chat
from cardtable.table.model.transaction import Slot

KEY_LENGTH = 24
_ADDRESS = re.compile(rf"([gmw][0-9a-f]{{{KEY_LENGTH}}})([\w-]{{1,40}})", re.ASCII)


class Role(StrEnum):
    """The first letter of a key, which says what its holder may do."""

    #: Any guest may take a seat. The rest of the key is the secret of a chat on the platform `web`.
    GUEST = "g"
    #: A signed-in user of the chat's platform may do all that they could in the chat.
    MEMBER = "m"
    WATCHER = "w"


@dataclass(frozen=True, slots=True)
class Address:
    """What a link names. As text it fits Telegram's start parameter."""

    key: str
    table: str

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _ADDRESS.fullmatch(text)
        return cls(found[1], found[2]) if found else None

    @property
    def role(self) -> Role:
        return Role(self.key[0])

    def __str__(self) -> str:
        return self.key + self.table


def chat_key(secret: str, chat: Chat, role: Role) -> str:
    """Each chat of a table has its own keys, which stop working when it is unlinked."""
    return role + hmac.new(secret.encode(), f"{chat.id} {role}".encode(), "sha256").hexdigest()[:KEY_LENGTH]


def digest(token: str) -> str:
    """What is stored in place of a token."""
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()[:32]


def personal_link_slot(person: str) -> Slot:
    """A person has one link at a time, kept where `forget` erases it."""
    return Slot("link", person, "web")

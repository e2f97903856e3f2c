"""Chats and people, and the ids that stand for them in keys and logs."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Self


@dataclass(frozen=True, slots=True)
class Chat:
    """A `group`, or the private chat of a `user`. Its id is also the id of its own table.

    A private chat's id is its user's. A group keeps its first id when the platform gives it another.
    """

    id: str
    platform: str
    group: str | None = None
    user: str | None = None

    @classmethod
    @lru_cache(maxsize=4096)
    def of_group(cls, platform: str, group: str) -> Self:
        return cls(digest(platform, "group", group), platform, group=group)

    @classmethod
    @lru_cache(maxsize=4096)
    def of_user(cls, platform: str, user: str) -> Self:
        return cls(digest(platform, "user", user), platform, user=user)

    @property
    def private(self) -> bool:
        return self.group is None


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:20]

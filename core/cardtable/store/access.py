"""The operator's rules for what gets in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class AccessPolicy:
    """Chats and users are written `platform:id`. With no `allowed_chats`, every chat is."""

    prefix: str = "!"
    command_limit: int = 20
    allowed_chats: frozenset[str] = frozenset()
    blocked_users: frozenset[str] = frozenset()

    def allows(self, platform: str, chat: str) -> bool:
        """A group's entry covers its topics, which are `group/topic`."""
        names = {f"{platform}:{chat}", f"{platform}:{chat.rpartition('/')[0]}", f"{platform}:*"}
        return not self.allowed_chats or _any_listed(names, self.allowed_chats)

    def listed(self, platform: str) -> list[str]:
        entries = (entry.partition(":") for entry in self.allowed_chats)
        return [chat for name, _, chat in entries if name.lower() == platform.lower()]

    def allows_private_games(self, platform: str) -> bool:
        return self.allows(platform, "private")

    def blocks(self, platform: str, user: str) -> bool:
        return bool(self.blocked_users) and _any_listed({f"{platform}:{user}"}, self.blocked_users)


def _any_listed(names: set[str], listed: frozenset[str]) -> bool:
    """IRC's names differ in case from how an operator may write them."""
    return not {name.lower() for name in names}.isdisjoint(entry.lower() for entry in listed)

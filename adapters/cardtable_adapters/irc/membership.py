"""The channels that the bot is in, and who else is there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardtable_adapters.irc.events import Person
from cardtable_adapters.irc.network import Network


@dataclass(slots=True)
class _Member:
    person: Person
    ranks: set[str] = field(default_factory=set)
    bot: bool = False


class Membership:
    """A `chat` is a channel's folded name. Channels that the bot has not entered are ignored."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._channels: dict[str, dict[str, _Member]] = {}

    def __contains__(self, chat: str) -> bool:
        return chat in self._channels

    def enter(self, chat: str) -> None:
        self._channels[chat] = {}

    def leave(self, chat: str) -> None:
        self._channels.pop(chat, None)

    def add(self, chat: str, person: Person, flags: str = "") -> None:
        """`flags` are those of a WHO reply."""
        bot = bool(self._network.bot_mode) and self._network.bot_mode in flags
        member = _Member(person, self._network.ranks_in(flags), bot)
        self._channels.get(chat, {})[self._network.fold(person.nick)] = member

    def remove(self, nick: str, chat: str | None = None) -> None:
        for name, members in self._channels.items():
            if chat in (None, name):
                members.pop(self._network.fold(nick), None)

    def change(self, before: Person, after: Person) -> None:
        for members in self._channels.values():
            if member := members.pop(self._network.fold(before.nick), None):
                member.person = after
                members[self._network.fold(after.nick)] = member

    def change_modes(self, chat: str, params: Sequence[str]) -> None:
        for nick, mode, given in self._network.rank_changes(params):
            for member in self._find(nick, chat):
                member.ranks = member.ranks | {mode} if given else member.ranks - {mode}

    def is_operator(self, nick: str, chat: str) -> bool:
        return any(member.ranks & self._network.operator_modes for member in self._find(nick, chat))

    def chats_of(self, nick: str) -> list[str]:
        return [chat for chat in self._channels if self._find(nick, chat)]

    def is_bot(self, nick: str) -> bool:
        return any(member.bot for member in self._find(nick))

    def holder_of(self, nick: str) -> Person | None:
        """Their account is known only once they have been heard from."""
        return next((member.person for member in self._find(nick)), None)

    def _find(self, nick: str, chat: str | None = None) -> list[_Member]:
        channels = self._channels.values() if chat is None else [self._channels.get(chat, {})]
        return [member for members in channels if (member := members.get(self._network.fold(nick)))]

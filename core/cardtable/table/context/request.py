"""The input in hand, and who sent it from where."""

from dataclasses import dataclass
from typing import Self

from cardtable.chat import Message
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.parsing.names import shown_name


@dataclass(frozen=True, slots=True)
class Request:
    """A tick has no chat, and a notice no message or sender. Ask for those only where they must exist."""

    input: Input
    _sender: Chat | None

    @classmethod
    def of(cls, given: Input) -> Self:
        return cls(given, given.sender)

    @property
    def at(self) -> int:
        """When it was queued, which is what a deadline is judged by."""
        return self.input.at

    @property
    def chat(self) -> Chat:
        assert self.input.chat is not None
        return self.input.chat

    @property
    def message(self) -> Message:
        assert self.input.message is not None
        return self.input.message

    @property
    def sender(self) -> Chat:
        assert self._sender is not None
        return self._sender

    def typed_in(self, chat: Chat) -> bool:
        """Whether it is a message or a press in that chat, and not on a page."""
        given = self.input
        return given.message is not None and given.origin == chat.id and not given.visit

    def is_from(self, person: Chat) -> bool:
        return self._sender is not None and self._sender.id == person.id

    @property
    def sender_name(self) -> str:
        return shown_name(self.message.name or self.message.user)

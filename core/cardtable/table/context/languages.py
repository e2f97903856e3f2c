"""Which language each chat and person reads."""

from cardtable.chat.catalogue import languages_of
from cardtable.chat.languages import nearest
from cardtable.plugin import NewerFormat
from cardtable.table.context.request import Request
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import WORDING
from cardtable.table.model.state import Table
from cardtable.table.model.transaction import Slot, Transaction


class Languages:
    """A choice is a record of its own. A game keeps copies for its chats and players, so moves read none."""

    def __init__(self, default: str, table: Table, transaction: Transaction, request: Request) -> None:
        self._default = default
        self._table = table
        self._transaction = transaction
        self._request = request
        self._read: dict[Chat, str] = {}
        #: Those whose choice this input has changed, or brought word of.
        self.changed: list[Chat] = []
        #: The input may end the game, whose last posts are still to be worded.
        self._match_before = table.match

    def of(self, reader: Chat) -> str:
        """A person who has not chosen reads their app's language, or else that of the chat they play from."""
        own = self._own(reader)
        if own or not reader.private:
            return own or self._default
        group = self._group_of(reader)
        return self.of(group) if group else self._default

    def chosen(self, reader: Chat) -> str:
        """Empty if they have made no choice, or if its translation has gone."""
        record = self._transaction.get(_slot(reader))
        if record.get("format", 1) != 1:
            raise NewerFormat("a choice of language")
        return _offered(str(record.get("language", "")))

    def choose(self, reader: Chat, language: str) -> None:
        """Other tables that they are at must then be told to `reread`."""
        self._transaction.put(_slot(reader), {"format": 1, "language": language})
        self.reread(reader)

    def reread(self, reader: Chat) -> None:
        self.changed.append(reader)
        self._read.pop(reader, None)
        if self._table.match:
            self._table.match.languages.pop(reader.id, None)

    def keep_copies(self) -> None:
        """Call it only when the game is changing anyway: a refused command changes nothing."""
        if match := self._table.match:
            known = match.languages | {reader.id: language for reader, language in self._read.items()}
            readers = (*self._table.chats, *(player.person for player in match.players))
            match.languages = {each.id: known[each.id] for each in readers if each and each.id in known}

    def _own(self, reader: Chat) -> str:
        match = self._table.match or self._match_before
        if match and reader.id in match.languages:
            return match.languages[reader.id]
        if reader not in self._read:
            code = self.chosen(reader)
            if not code and self._request.is_from(reader):
                code = _offered(self._request.message.language)
            self._read[reader] = code
        return self._read[reader]

    def _group_of(self, person: Chat) -> Chat | None:
        match = self._table.match or self._match_before
        if match and (seat := match.seat_of(person)) is not None:
            chats = (chat for chat in self._table.chats if chat.id == match.players[seat].chat)
            return next((chat for chat in chats if not chat.private), None)
        return (
            self._request.chat if self._request.is_from(person) and not self._request.chat.private else None
        )


def _offered(code: str) -> str:
    return (code and nearest(code, languages_of(WORDING))) or ""


def _slot(reader: Chat) -> Slot:
    return Slot("player", reader.id, "language")

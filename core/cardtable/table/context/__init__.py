"""All that a handler works with, for one input. A leaf function takes only the part that it needs."""

from cardtable.plugin import NewerFormat, Refusal
from cardtable.plugin.chance import commitment
from cardtable.plugin.registry import AnyGame
from cardtable.plugin.words import Words
from cardtable.table.context.languages import Languages
from cardtable.table.context.output import Output
from cardtable.table.context.request import Request
from cardtable.table.context.running_game import RunningGame
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import TableConfig
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Match, Table
from cardtable.table.model.transaction import Transaction
from cardtable.table.parsing.names import PlayerFinder

__all__ = ["Context", "Output", "Request", "RunningGame"]


class Context:
    """Handlers change `table` and `transaction` in place. A `Refusal` or an error undoes all of it."""

    request: Request
    output: Output
    languages: Languages

    def __init__(
        self, config: TableConfig, table: Table, saved: str, transaction: Transaction, now: int
    ) -> None:
        self.config = config
        self.table = table
        self.transaction = transaction
        self.now = now
        self._saved = saved
        self._running: RunningGame | None = None
        match = table.match
        if match and (match.game not in config.games or match.version > config.games[match.game].version):
            raise NewerFormat(f"the game {match.game!r} with rules {match.version} is not installed")

    def take(self, next_input: Input) -> None:
        """Turns to the table's next input."""
        self._match_before, self._recaps_before = self.table.match, len(self.transaction.recaps)
        self.request = Request.of(next_input)
        self.output = Output(self.config, self.table)
        self.languages = Languages(self.config.language, self.table, self.transaction, self.request)

    @property
    def match(self) -> Match:
        """The lobby or the game in progress. With neither, the command is refused."""
        if self.table.match is None:
            where = "private" if self.request.chat.private else "group"
            raise Refusal(f"table.no_game.{'over' if self.table.last else where}")
        return self.table.match

    @property
    def last_match(self) -> Match | None:
        """The table's match, or the one that this input has just ended."""
        return self.table.match or self._match_before

    @property
    def opened(self) -> bool:
        """Whether this input has opened the table's match."""
        return self.table.match is not None and self.table.match is not self._match_before

    @property
    def game_tag(self) -> str:
        """Tells the buttons and messages of `last_match` from those of other games."""
        return commitment(match.secret)[:8] if (match := self.last_match) else ""

    @property
    def hand_ended(self) -> bool:
        """Whether this input has finished a hand."""
        return len(self.transaction.recaps) > self._recaps_before

    @property
    def game(self) -> AnyGame:
        return self.config.rules_of(self.table.match or self.match)

    @property
    def game_if_any(self) -> AnyGame | None:
        return self.game if self.table.match else None

    @property
    def playing(self) -> bool:
        """Whether a game has begun here, paused or not."""
        return self.table.match is not None and self.table.match.status == "playing"

    @property
    def running(self) -> RunningGame:
        """The game's own state, which is loaded only when it is first needed."""
        match = self.table.match or self.match
        if self._running is None or self._running.match is not match:
            self._running = RunningGame(self.game, match, self._saved)
        return self._running

    def save(self) -> str:
        if not self.playing:
            return ""
        return self._running.save() if self._running else self._saved

    def player_finder(self, words: Words | None = None) -> PlayerFinder:
        """Finds the players that the message names or mentions."""
        request, match = self.request, self.match
        mentioned = [
            (each.text, seat)
            for each in request.message.mentions
            if (seat := match.seat_of(Chat.of_user(request.chat.platform, each.user))) is not None
        ]
        return PlayerFinder([player.name for player in match.players], mentioned, words)

    def pass_on(self, table: str) -> None:
        """Leaves the input, and its answer, to another table."""
        self.transaction.notify(table, self.request.input)
        self.output.passed_on = True

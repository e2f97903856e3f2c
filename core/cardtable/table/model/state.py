"""What is stored for a table, beside the game's own state. Times are milliseconds on Redis's clock."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import JsonValue

from cardtable.chat import Line
from cardtable.plugin import Level, Value
from cardtable.table.model.board import Board, Nudge
from cardtable.table.model.chat import Chat, digest
from cardtable.table.model.pages import Page
from cardtable.table.model.stored_text import StoredText

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_MOST_BARRED = 200


@dataclass(slots=True)
class Player:
    """A computer player has a `level`. It has no `person`, and nor has someone who was forgotten."""

    given_name: str
    name: str = ""
    person: Chat | None = None
    level: Level | None = None
    #: The chat that they play from. Their clock starts when the prompt reaches it.
    chat: str = ""
    entry: dict[str, JsonValue] = field(default_factory=dict)
    badge: str = ""
    misses: int = 0
    gone: bool = False
    released: bool = False
    unreachable: bool = False
    advised: bool = False
    #: They sit at other tables too, so their private posts say which one this is.
    busy_elsewhere: bool = False
    #: How to become reachable, in their adapter's words.
    advice: str = ""
    #: Their last move came from their private chat, so that is where they follow the game.
    in_private: bool = False
    #: When they stepped away, and for how long the game has been paused or waiting since.
    away_since: int | None = None
    stood_still: int = 0
    #: When they sat down, if that was after the start.
    entered: int = 0
    #: The words after `join` that `entry` was read from, in a game with no careers.
    asked_for: str = ""

    @property
    def away(self) -> bool:
        return self.away_since is not None


@dataclass(slots=True)
class Clock:
    """Deliveries are stamped with `number`, so that those of an earlier prompt are never mistaken."""

    number: int
    issued: int
    length: int
    reminders_sent: int = 0
    nudged: bool = False
    #: How much later than `issued + length` it was last known to end, for late delivery and outages.
    delay: int = 0
    #: It was started afresh after an outage of unknown length, which happens only once in a turn.
    restarted: bool = False
    #: When the prompt was last repeated after an outage.
    repeated: int = 0
    #: Seats whose command failed by our fault in this turn.
    excused: list[int] = field(default_factory=list)

    @property
    def ends(self) -> int:
        return self.issued + self.length + self.delay


@dataclass(slots=True)
class LogPosition:
    """How far the streams of chance and the log have got."""

    deals: int = 0
    battles: int = 0
    seal: str = ""


@dataclass(slots=True)
class Match:
    """One game, from its lobby to its end."""

    game: str
    version: int
    options: dict[str, Value]
    secret: str
    host: Chat | None
    host_name: str
    opened_in: str
    status: Literal["lobby", "playing"] = "lobby"
    solo: bool = False
    players: list[Player] = field(default_factory=list)
    luck: dict[str, str] = field(default_factory=dict)
    admissions: int = 0
    seed: str = ""
    trail: LogPosition = field(default_factory=LogPosition)
    decisions: int = 0
    #: Where wording with several lines starts, and how far each has got, so that games differ.
    first_line: int = 0
    said: dict[str, int] = field(default_factory=dict)
    #: The game's number for the prompt that the table's `turn` stands for.
    asked: int | None = None
    clock: Clock | None = None
    paused: bool = False
    #: When to look at the lobby's, the pause's or the turn's clock.
    look_at: int | None = None
    computers_at: int | None = None
    #: The languages of its chats and players, by id, once they have been looked up. Empty for none.
    languages: dict[str, str] = field(default_factory=dict)
    #: What the chat or topic that opened it is called, if its platform says.
    place: str = ""
    #: The chats from which someone has moved.
    played_from: list[str] = field(default_factory=list)
    #: Digests that stand for people who have no seat here and may not take one.
    barred: list[str] = field(default_factory=list)
    #: Nobody is there to play, so no clock runs.
    waiting: bool = False
    #: Since when it has been paused or waiting.
    still_since: int | None = None
    #: The secrets that took over from `secret`, each after the store went back in time.
    later_secrets: list[str] = field(default_factory=list)
    #: The host has gone, and nobody has been there to take over.
    host_left: bool = False
    #: Its chat has another game open, at the other pace.
    shares_chat: bool = False

    def seat_of(self, person: Chat | None) -> int | None:
        for seat, player in enumerate(self.players):
            if player.person and person and player.person.id == person.id:
                return seat
        return None

    @property
    def slow(self) -> bool:
        return self.options["pace"] == "slow"

    @property
    def allows_away(self) -> bool:
        """A game that began before there was such an option has no being away."""
        return not self.slow and bool(self.options.get("away"))

    def bar(self, person: Chat) -> None:
        self.barred = [*self.barred[-_MOST_BARRED:], digest("barred", person.id)]

    def bars(self, person: Chat) -> bool:
        return digest("barred", person.id) in self.barred


@dataclass(frozen=True, slots=True)
class LastGame:
    """For `again` and `proof`. `secret` is empty with `proof=off`, and `log` if the game never began."""

    game: str
    options: dict[str, Value]
    solo: bool = False
    log: str = ""
    secret: str = ""
    #: The last answer to each of the game's `look` commands. Format 1 has `looks`.
    looks: dict[str, tuple[Line, ...]] = field(default_factory=dict)
    answers: dict[str, StoredText] = field(default_factory=dict)
    later_secrets: tuple[str, ...] = ()
    #: What its buttons carry as their `game`.
    tag: str = ""
    ended: int = 0

    @property
    def began(self) -> bool:
        """A lobby that closed has the log of the game before it."""
        return bool(self.log) and self.log.startswith(self.tag)


@dataclass(frozen=True, slots=True)
class Follower:
    """Someone who asked to be told when the chat's next lobby opens."""

    person: Chat
    name: str


@dataclass(slots=True)
class Table:
    id: str
    chats: list[Chat] = field(default_factory=list)
    match: Match | None = None
    last: LastGame | None = None
    #: These only ever go up, so that no button or delivery of an earlier game fits a later one.
    turn: int = 0
    clocks: int = 0
    #: The table that this chat's commands are passed on to.
    linked_to: str | None = None
    #: For a private chat: the table that `table N` picked, and until when `forget` may be confirmed.
    picked: str | None = None
    forget_until: int = 0
    #: The platforms whose adapters can edit a message, and those of them that have pop-ups.
    editing: list[str] = field(default_factory=list)
    popups: list[str] = field(default_factory=list)
    #: By chat.
    boards: dict[str, Board] = field(default_factory=dict)
    nudges: list[Nudge] = field(default_factory=list)
    #: The browser pages that are open on it, and what the keys in their links are made from.
    pages: list[Page] = field(default_factory=list)
    page_secret: str = ""
    #: By game, the last one that began.
    played: dict[str, LastGame] = field(default_factory=dict)
    followers: list[Follower] = field(default_factory=list)
    #: On a group's own table: the id of its table for a game at the other pace, and when a command that
    #: opens one was last passed on to it.
    second: str | None = None
    second_at: int = 0
    #: By id, people with no seat whose names it still holds, each with their seat in `last` if they had one.
    names_kept: dict[str, int | None] = field(default_factory=dict)

    @property
    def deadline(self) -> int | None:
        times = (self.match.look_at, self.match.computers_at) if self.match else ()
        return min((time for time in times if time is not None), default=None)

    def has_board(self, platform: str) -> bool:
        """Whether the game is shown on that platform as one message that is edited."""
        return platform in self.editing and bool(self.match and self.match.options.get("board", True))

    @property
    def sibling(self) -> str | None:
        """The id of its chat's other table, if there is one."""
        return self.second or next((c.id for c in self.chats if second_table_id(c.id) == self.id), None)

    def is_home(self, chat: Chat) -> bool:
        """Whether it is that chat's table, where any other chat is a guest."""
        return self.id in (chat.id, second_table_id(chat.id))

    def finished(self, tag: str) -> LastGame | None:
        """The game that a button under a result belongs to, if it is still remembered."""
        known = (*self.played.values(), *([self.last] if self.last else ()))
        return next((game for game in known if tag and tag in (game.tag, game.log[:8])), None)

    def has_chat(self, chat: Chat) -> bool:
        return any(known.id == chat.id for known in self.chats)


def second_table_id(chat: str) -> str:
    return digest("second table", chat)

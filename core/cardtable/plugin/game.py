"""What a game is. docs/plugins.md walks through one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from pydantic import JsonValue, TypeAdapter

from cardtable.plugin.careers import Careers, Entry
from cardtable.plugin.chance import Chance, Stream
from cardtable.plugin.events import Standing, State, Step
from cardtable.plugin.moves import Command, Move, Offer, Players, Prompt, Refusal
from cardtable.plugin.options import Option, Options
from cardtable.plugin.page import Picker
from cardtable.plugin.phrases import Phrase
from cardtable.plugin.scene import Scene

View = TypeVar("View")
Level: TypeAlias = Literal["easy", "strong"]


@dataclass(frozen=True, slots=True)
class Seats:
    least: int
    most: int
    start_when_full: bool = False


@dataclass(frozen=True, slots=True)
class Entrant:
    computer: bool = False
    entry: Entry = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Hint:
    """The strong computer player's move, and words that name it and give its reason."""

    move: Move
    words: Phrase


@dataclass(frozen=True, slots=True)
class Export:
    """The text of a file, the end of its name (such as ".phhs"), and how many hands it holds."""

    text: str
    suffix: str
    hands: int


class Game(ABC, Generic[State, View]):
    """Pure rules: no clock, no I/O and no chance but what is passed in. No method changes its arguments.

    Seats keep the numbers that `begin` gave them. Only `view` reads secrets on behalf of a viewer:
    everything that is shown, offered or decided is worked out from a view.

    The catalogue needs `title`, `pitch` (the game in three lines), `rules` and `help.<command>`.
    """

    name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    #: Raise it when a saved state or a log would mean something else. `load` is told the old number.
    version: ClassVar[int] = 1
    #: Packages that hold an `en.toml`. A later one overrides an earlier one.
    wording: ClassVar[tuple[str, ...]]
    commands: ClassVar[tuple[Command, ...]]
    options: ClassVar[tuple[Option, ...]] = ()
    pace: ClassVar[Literal["live", "slow"]] = "live"
    #: What the preset `quick` sets, and what `play` sets on top of that.
    quick: ClassVar[Options] = {}
    solo: ClassVar[Options] = {}
    #: More words that may follow the game's name, such as `cash`, and the options that each stands for.
    shorthands: ClassVar[Mapping[str, Options]] = {}
    #: The words that may follow `rules`. `explain` answers them.
    topics: ClassVar[tuple[str, ...]] = ()
    #: Whether it has `export`.
    exports: ClassVar[bool] = False
    #: The command that a bare number in reply to a prompt is given to.
    number_command: ClassVar[str | None] = None
    #: Whether scripted hands that name no game are this game's.
    default_for_replay: ClassVar[bool] = False
    careers: ClassVar[Careers | None] = None
    #: A dataclass or model that pydantic can turn into JSON and back.
    state_type: type[State]

    # Setting up

    def for_version(self, version: int) -> "Game[Any, Any]":
        """The rules by which a table or a proof of this `version` is played.

        A proof verifies only if the answer's own `version` is the one asked for.
        """
        return self

    def defaults(self, chosen: Options) -> Options:
        """Defaults that depend on other options, such as a cash game's stack. They outrank the presets."""
        return {}

    @abstractmethod
    def seats(self, options: Options) -> Seats: ...

    def check_options(self, options: Options) -> None:
        """Raises `Refusal` for options that are each in range but do not fit together."""

    def usual_length(self, options: Options) -> Phrase | None:
        return None

    def voices(self, options: Options) -> tuple[str, ...]:
        """Catalogue prefixes to try, in order, before a bare key."""
        return ()

    def read_entry(self, options: Options, text: str, *, late: bool = False) -> Entry:
        """What the text after `join` asks for, such as a buy-in, in a game without careers.

        Raises `Refusal`. If the game has begun it is `late`, and `enter` has the last word.
        """
        return {}

    @abstractmethod
    def begin(self, options: Options, entrants: Sequence[Entrant], chance: Chance) -> Step[State]: ...

    # Playing

    @abstractmethod
    def prompt(self, state: State) -> Prompt | None:
        """Whom the game waits for. None means that it is over, and no seats that it lacks players."""

    @abstractmethod
    def play(self, state: State, seat: int, move: Move, chance: Chance) -> Step[State]:
        """Makes a move for any seat, in turn or not, or raises `Refusal` for a reason that is public."""

    @abstractmethod
    def remove(self, state: State, seat: int, chance: Chance) -> Step[State]:
        """A player with no standing yet leaves, is kicked or is disqualified, and is never prompted again."""

    @abstractmethod
    def finish(self, state: State, *, early: bool) -> Step[State]:
        """Returns the stakes and ranks by stack. It is not `early` when only computer players are left."""

    def change_entry(self, state: State, seat: int, entry: Entry) -> Step[State]:
        """A seated player joins again after the start."""
        raise Refusal("join.already")

    @abstractmethod
    def standings(self, state: State) -> Sequence[Standing | None]:
        """For each seat, where it finished, or None while it is still in."""

    @abstractmethod
    def hands_played(self, state: State) -> int: ...

    # Coming and going

    def entry_open(self, state: State) -> bool:
        """Whether someone may still `enter`."""
        return False

    def enter(self, state: State, seat: int, entrant: Entrant, chance: Chance) -> Step[State]:
        """Someone joins after the start, and plays from the next hand. Raises `Refusal`.

        A newcomer's `seat` is the next number. In a cash game it may be a seat that has a standing: the
        player's own from before, or for a computer player one that another has left.
        """
        raise Refusal("join.closed")

    def set_away(self, state: State, seat: int, away: bool, chance: Chance) -> Step[State]:
        """A player with no standing steps away or is back. The table says so, and makes their safe moves."""
        return Step(state)

    def is_cash(self, options: Options) -> bool:
        """A cash game has `nets` and no places. A standing there only says that a player has gone."""
        return False

    def nets(self, state: State) -> Sequence[int]:
        """For each seat of a cash game, what it has won or lost. They add up to zero."""
        return ()

    # Seeing

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What `seat` may know, or with None what everyone may know."""

    @abstractmethod
    def offers(self, public: View, seat: int) -> Sequence[Offer]:
        """The legal moves of `seat`."""

    def advance_offers(self, own: View, seat: int) -> Sequence[Offer]:
        """The moves that a waiting player may set in advance, which a page shows as tick boxes."""
        return ()

    def picker(self, public: View, seat: int) -> Picker | None:
        """Menus from which a page lets a prompted seat build its move."""
        return None

    @abstractmethod
    def read_move(
        self, public: View, seat: int, command: str, text: str, players: Players
    ) -> tuple[Move, str]:
        """The move that a command and the text after it mean, and the flavour text left over.

        The table relays the flavour if the move is accepted and has a public event. Raises `Refusal`.
        """

    @abstractmethod
    def ask(self, public: View) -> Phrase:
        """The words of the prompt, which mention whoever it waits for."""

    @abstractmethod
    def describe_table(self, public: View) -> tuple[Phrase, Scene | None]:
        """The answer to `status`."""

    @abstractmethod
    def describe_hand(self, own: View, seat: int) -> tuple[Phrase, Scene | None]:
        """The answer to `cards` and the private reminder, in under 200 characters, cards first."""

    def look(self, public: View, command: str, text: str) -> Phrase:
        """The answer to one of the game's `look` commands. Raises `Refusal`.

        The answer to no text at the end of a game is kept, and given until the next one.
        """
        raise NotImplementedError(f"{self.name} has no answer to {command}")

    def explain(self, topic: str) -> tuple[Phrase, Scene | None]:
        """The answer to `rules` with one of the `topics`."""
        raise NotImplementedError(f"{self.name} has no topic {topic}")

    def export(self, states: Iterable[State], seat: int, names: Sequence[str]) -> Export | None:
        """The finished hands that `seat` played, with no card that it did not see, or None for no hands.

        `states` has the state after every step of the game so far, and `names` a name for every seat.
        """
        return None

    # Deciding

    @abstractmethod
    def safe_move(self, own: View, seat: int) -> Move:
        """The move that is made when the clock runs out."""

    @abstractmethod
    def computer_move(self, own: View, seat: int, level: Level, chance: Stream) -> Move:
        """A legal move for a prompted seat, found in a bounded number of steps."""

    def ask_briefly(self, public: View) -> Phrase | None:
        """Stands for `ask` where the table is shown beside it, if `ask` repeats the stacks or cards."""
        return None

    def hint(self, own: View, seat: int, chance: Stream) -> Hint | None:
        """Advice for a prompted seat, or None if the game has none."""
        return None

    # Keeping

    def save(self, state: State) -> str:
        return self._codec.dump_json(state, exclude_defaults=True).decode()

    def load(self, saved: str, version: int) -> State:
        return self._codec.validate_json(saved)

    def replay(self, hand: Mapping[str, JsonValue]) -> list[int]:
        """The stacks after a scripted hand. Raises `Refusal`, or `ValueError` if it is malformed."""
        raise ValueError(f"{self.name} has no format for scripted hands")

    @cached_property
    def _codec(self) -> TypeAdapter[State]:
        return TypeAdapter(self.state_type)

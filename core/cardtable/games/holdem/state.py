"""A game as it is saved, and a step while it is being worked out."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from cardtable.games.holdem.betting import CardRoomBetting
from cardtable.games.holdem.hand import Hand
from cardtable.games.holdem.options import Structure
from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.habits import Habits
from cardtable.plugin import Event, Fact, Phrase, Standing, Step, Tally

#: A tournament that would end waits for `rebuys`, and a cash game that cannot deal is `waiting`.
Phase: TypeAlias = Literal["betting", "rebuys", "waiting", "over"]
Ending: TypeAlias = Literal["won", "broke", "left", "ranked"]

_UNKNOWN = Habits()


@dataclass(frozen=True, slots=True)
class Player:
    computer: bool = False
    #: All their buy-ins, and all that they have taken from the table.
    bought: int = 0
    taken: int = 0
    #: The stack with which they last left a cash game.
    left_with: int = 0
    #: Chips that join their stack at the next deal.
    incoming: int = 0
    rebuys: int = 0
    away: bool = False
    #: They left while all in, and go when the hand ends.
    leaving: bool = False
    #: Orders those who have no chips in a tournament: the higher, the better the place. They may yet rebuy.
    exit: tuple[int, int] | None = None
    ending: Ending | None = None
    #: The place of a player who had chips when the tournament ended.
    place: int = 0
    habits: Habits = _UNKNOWN


@dataclass(slots=True)
class State:
    """Only `hand` is ever changed in place. A view is a state too, with the secrets taken out."""

    structure: Structure
    players: tuple[Player, ...]
    #: The hand in progress, or else the last one. Its betting holds the stacks.
    hand: Hand
    #: The hand that ended last, with any before it that the blinds played out in the same step.
    finished: tuple[Hand, ...] = ()
    phase: Phase = "betting"
    prompt_number: int = 0

    def copy(self) -> "State":
        return replace(self, hand=self.hand.copy())

    def seen_by(self, viewer: int | None) -> "State":
        finished = tuple([hand.seen_by(viewer) for hand in self.finished])
        return replace(self, hand=self.hand.seen_by(viewer), finished=finished)

    @property
    def betting(self) -> CardRoomBetting:
        return self.hand.betting

    @property
    def hands_played(self) -> int:
        return self.finished[-1].number if self.finished else 0

    @property
    def seated(self) -> list[int]:
        """Who is still at the table, with chips or without."""
        return [seat for seat, player in enumerate(self.players) if not player.ending]

    @property
    def entry_open(self) -> bool:
        return self.phase != "over" and (self.structure.cash or self.hands_played < self.structure.late)

    @property
    def asked(self) -> tuple[int, ...]:
        if self.phase == "rebuys":
            return tuple([seat for seat in self.seated if self.players[seat].exit])
        return tuple(self.betting.waiting[:1])

    @property
    def question(self) -> tuple[object, ...]:
        """What is being asked. One player's answer does not change a question that is put to several."""
        betting = self.betting
        return self.phase, self.hand.number, betting.cycle, betting.turn, betting.price

    def is_playing(self, seat: int) -> bool:
        """Whether `seat` holds cards in a hand that is in progress."""
        return self.phase == "betting" and seat in self.betting.in_hand

    def is_broke(self, seat: int) -> bool:
        return not (self.players[seat].ending or self.chips(seat) or self.is_playing(seat))

    def chips(self, seat: int) -> int:
        """What `seat` has behind, with what is to come at the next deal."""
        return self.betting.stacks[seat] + self.players[seat].incoming

    def net(self, seat: int) -> int:
        """What `seat` has won or lost in finished hands."""
        player, betting = self.players[seat], self.betting
        staked = betting.stakes[seat] + (betting.dead if seat == self.hand.big_blind else 0)
        return self.chips(seat) + staked + player.taken - player.bought

    def standing(self, seat: int) -> Standing | None:
        """Worked out afresh, as a late entry or a rebuy moves down those who are already out."""
        own = self.players[seat]
        if own.ending is None:
            return None
        if own.exit is None:
            return Standing(own.place, own.ending)
        ahead = sum(other.exit is None or other.exit >= own.exit for other in self.players)
        return Standing(ahead, own.ending)

    def change(self, seat: int, **fields: Any) -> None:
        self.players = (
            *self.players[:seat],
            replace(self.players[seat], **fields),
            *self.players[seat + 1 :],
        )


@dataclass(slots=True)
class Progress:
    """One step in the making. Its `state` is a copy, which the rules change as they go."""

    variant: Variant
    state: State
    events: list[Event] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    recaps: list[Phrase] = field(default_factory=list)

    def tell(self, key: str, /, **facts: Fact) -> None:
        self.events.append(Event(None, Phrase(key, facts)))

    def withdraw_offers(self) -> None:
        """For when this step goes on to a point at which its buttons so far would not work."""
        self.events = [replace(event, offers=()) for event in self.events]

    def step(self) -> Step[State]:
        return Step(self.state, self.events, self.tallies, recaps=self.recaps)

"""A game as it is saved, and a move while it is being worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from cardtable.games.betting import Betting
from cardtable.games.betting.copying import copy_with
from cardtable.games.blackjack.cards import Dice, Hand
from cardtable.games.blackjack.house import House
from cardtable.plugin import Event, Fact, Phrase, Step, Tally

Phase: TypeAlias = Literal["first_bets", "hits", "second_bets", "eating", "banter", "over"]
BETTING_PHASES = ("first_bets", "second_bets")
_MOST_BOLDNESS = 5


class Place(NamedTuple):
    place: int
    how: Literal["won", "broke", "left", "ranked"]


class Meal(NamedTuple):
    """A player who is out, the `winners` who may eat them, and those of them who have said `eat`."""

    loser: int
    winners: tuple[int, ...]
    asked: bool = False
    hungry: tuple[int, ...] = ()


class Unshown(NamedTuple):
    """A hand that won because all the others folded, and that its owner may still show."""

    seat: int
    hand: Hand
    round: int


@dataclass(slots=True)
class State:
    """`hands`, `eaten` and `places` have an entry for every seat. The other tuples hold seat numbers.

    Everything but `betting` is immutable, so that a copy is cheap. A view is a state too, with the
    secrets taken out.
    """

    house: House
    betting: Betting
    order: tuple[int, ...]
    hands: tuple[Hand, ...]
    eaten: tuple[int, ...]
    places: tuple[Place | None, ...]
    computers: tuple[int, ...] = ()
    phase: Phase = "first_bets"
    rounds_played: int = 0
    prompt_number: int = 0
    #: Who is still to hit, to answer about a meal, or to banter.
    waiting: tuple[int, ...] = ()
    #: Whose hands have been turned up since the last deal.
    revealed: tuple[int, ...] = ()
    unshown: Unshown | None = None
    #: Who showed a natural in mid-round, and is paid for it when the round ends.
    bonus_due: int | None = None
    meals: tuple[Meal, ...] = ()
    #: Who has left. One who was all in has no place until the round ends.
    gone: tuple[int, ...] = ()
    #: Who let the banter clock run out, and has not spoken since.
    quiet: tuple[int, ...] = ()
    #: Eaten players who have been told that they are heard only in banter.
    hushed: tuple[int, ...] = ()
    #: Who has joined since the last deal.
    newcomers: tuple[int, ...] = ()
    away: tuple[int, ...] = ()
    #: By seat: how many more raises than other bets they have made lately. It is replaced, never changed.
    boldness: dict[int, int] = field(default_factory=dict)

    @classmethod
    def seated(cls, house: House, stacks: Sequence[int]) -> "State":
        """Before the first deal, with the seats in order."""
        seats = len(stacks)
        betting = Betting.deal_in(stacks, ())
        return cls(house, betting, tuple(range(seats)), (Hand(),) * seats, (0,) * seats, (None,) * seats)

    def copy(self, betting: Betting) -> "State":
        return copy_with(self, betting=betting)

    def seen_by(self, viewer: int | None) -> "State":
        view = self.copy(self.betting.seen_by(viewer))
        view.hands = tuple(
            [
                hand if seat == viewer or seat in self.revealed else hand.face_down()
                for seat, hand in enumerate(self.hands)
            ]
        )
        if self.unshown and self.unshown.seat != viewer:
            view.unshown = self.unshown._replace(hand=self.unshown.hand.face_down())
        return view

    @property
    def in_round(self) -> bool:
        """Whether cards are out and the pots are still to be paid."""
        return self.phase == "hits" or self.phase in BETTING_PHASES

    @property
    def round(self) -> int:
        """The number of the round in progress, or between rounds of the last one."""
        return self.rounds_played + self.in_round

    @property
    def players(self) -> list[int]:
        """Who is still in the game, in playing order."""
        return [seat for seat in self.order if self.places[seat] is None]

    @property
    def entry_open(self) -> bool:
        return self.phase != "over" and self.rounds_played < self.house.late

    @property
    def asked(self) -> tuple[int, ...]:
        if self.phase in BETTING_PHASES:
            return tuple(self.betting.waiting[:1])
        at_once = self.phase == "eating" or (self.phase == "banter" and self.house.banter == "open")
        return self.waiting if at_once else self.waiting[:1]

    @property
    def question(self) -> tuple[object, ...]:
        """What is being asked. One player's answer does not change a question that is put to several."""
        about: object = self.asked
        if self.phase == "hits":
            about = (about, self.hands[self.waiting[0]].hits)
        elif self.phase == "eating":
            about = self.meals[0].loser
        elif self.phase == "banter" and self.house.banter == "open":
            about = None
        return self.rounds_played, self.phase, about

    def is_in(self, seat: int) -> bool:
        return self.places[seat] is None

    def put(self, seat: int, place: Place) -> None:
        self.places = (*self.places[:seat], place, *self.places[seat + 1 :])

    def note_bet(self, seat: int, *, raised: bool) -> None:
        level = min(_MOST_BOLDNESS, self.boldness.get(seat, 0) + (1 if raised else -1))
        self.boldness = {other: bold for other, bold in {**self.boldness, seat: level}.items() if bold > 0}

    def stop_waiting_for(self, seat: int) -> None:
        self.waiting = without(self.waiting, seat)


def without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([other for other in seats if other != seat])


@dataclass(slots=True)
class Dealing:
    """One step in the making. Its `state` is a copy, which the rules change as they go."""

    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    recaps: list[Phrase] = field(default_factory=list)
    #: Whether this step came to banter and found nobody to ask.
    banter_skipped: bool = False

    def tell(self, key: str, /, **facts: Fact) -> None:
        self.events.append(Event(None, Phrase(key, facts)))

    def step(self) -> Step[State]:
        return Step(self.state, self.events, self.tallies, recaps=self.recaps)

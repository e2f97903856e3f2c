"""The state of a tournament. A view is the same, less the cards and advance moves of others."""

from dataclasses import dataclass, field

from cardtable.games.betting.copying import copy_with
from cardtable.games.poker.habits import Habits
from cardtable.games.pokermon.battle import Fighter
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.plugin import Seat, Standing


@dataclass(frozen=True, slots=True)
class Structure:
    first_blinds: tuple[int, int]
    double_every: int
    jokers: bool = False
    #: A newcomer may enter during this many hands, and gets `stack`.
    late: int = 0
    stack: int = 0

    def blinds(self, hand_number: int) -> tuple[int, int]:
        """The small and the big blind of a hand, counted from 1 (K3)."""
        doublings = (hand_number - 1) // self.double_every
        return self.first_blinds[0] << doublings, self.first_blinds[1] << doublings


@dataclass(frozen=True, slots=True)
class Player:
    pokemon: Fighter
    computer: bool = False
    standing: Standing | None = None
    #: They left while all in, and go when the hand ends (T4).
    leaving: bool = False
    #: After their first move or battle they cannot change their Pokémon.
    settled_in: bool = False
    battles: int = 0
    knock_outs: int = 0
    habits: Habits = field(default_factory=Habits)


@dataclass(frozen=True, slots=True)
class Battle:
    """Pairs are (challenger, target). `fighters` are as the battle found them."""

    seats: tuple[int, int]
    fighters: tuple[Fighter, Fighter]
    orders: tuple[str, ...] = ()
    rolls: tuple[int, ...] = ()

    @property
    def turn(self) -> int:
        """The seat whose orders are due."""
        return self.seats[len(self.orders)]

    @property
    def trainers(self) -> tuple[Seat, Seat]:
        return Seat(self.seats[0]), Seat(self.seats[1])

    @property
    def seen(self) -> str | None:
        """The challenger's orders, once the target's are due."""
        return self.orders[0] if self.orders else None

    @property
    def sides(self) -> tuple[Fighter, Fighter]:
        """The Pokémon whose orders are due, and its foe."""
        return self.fighters[::-1] if self.orders else self.fighters


@dataclass(slots=True)
class Tournament:
    structure: Structure
    players: list[Player]
    #: Its betting holds the stacks, also between hands.
    hand: Hand
    big_blind: int
    hand_number: int = 1
    hands_completed: int = 0
    battles_fought: int = 0
    #: The battle that is waiting for orders.
    battle: Battle | None = None
    last_battle: Battle | None = None
    prompt_number: int = 1

    def with_hand(self, hand: Hand) -> "Tournament":
        return copy_with(self, players=self.players[:], hand=hand)

    @property
    def edition(self) -> int:
        """Of the rules that it began with. It is the game's `version` of that time."""
        return self.players[0].pokemon.edition

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if not player.computer]

    @property
    def stacks(self) -> list[int]:
        return self.hand.betting.stacks

    @property
    def blinds(self) -> tuple[int, int]:
        return self.structure.blinds(self.hand_number)

    @property
    def playing(self) -> list[int]:
        """The seats that are still in the tournament."""
        return [seat for seat, player in enumerate(self.players) if player.standing is None]

    @property
    def turn(self) -> int | None:
        """Whom the tournament waits for. None means that it is over."""
        if self.battle:
            return self.battle.turn
        challenge = self.hand.open_challenge
        return challenge.target if challenge else self.hand.betting.turn

    @property
    def invited(self) -> bool:
        """Whether it waits for the answer to a challenge that may be refused."""
        return self.battle is None and self.hand.open_challenge is not None

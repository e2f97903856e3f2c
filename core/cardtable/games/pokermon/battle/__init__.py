"""The one-round Pokémon battle that settles a challenge. docs/battles.md gives its rules.

Add this package to a game's `wording`: every phrase and refusal here has a key under `battle.`.
Orders pass in and out as one canonical string, which is safe to store, to show and to type again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardtable.games.pokermon.battle.fighter import Fighter, fresh
from cardtable.games.pokermon.battle.species import Species, species_by_id
from cardtable.plugin import Fact, Phrase, Stream

__all__ = [
    "Fighter", "Outcome", "Pick", "Result", "Species", "advantage", "best_moves", "calc", "can_knock_out",
    "computer_orders", "dex", "fight", "find_species", "fresh", "read_orders", "read_partial_orders",
    "read_pokemon", "retell", "species_by_id", "suggested_orders", "unsupported_abilities", "well_supported",
]  # fmt: skip

Outcome: TypeAlias = Literal["win", "lose", "draw", "ko", "koed", "double_ko"]


@dataclass(frozen=True, slots=True)
class Pick:
    """A good move against one foe. `damage` is for one use, with no critical hit."""

    name: str
    damage: int
    accuracy: int


@dataclass(frozen=True, slots=True)
class Result:
    """Pairs are (challenger, target), and `outcome` is the challenger's. A fallen Pokémon has 0 HP.

    `report` is a line an action, then the scores and HP. `sums` is a line for each attack's terms.
    `rolls` is all that `retell` needs to give the same result again.
    """

    outcome: Outcome
    hp: tuple[int, int]
    scores: tuple[int, int]
    report: tuple[Phrase, ...]
    sums: tuple[Phrase, ...]
    rolls: tuple[int, ...]


def find_species(text: str) -> Species:
    """The species that all of `text` names. Raises `Refusal` with the nearest name."""
    raise NotImplementedError


def read_pokemon(text: str) -> tuple[Species, str | None]:
    """A species and its nature, if one is given before or after it: "charizard modest" gives "modest"."""
    raise NotImplementedError


def well_supported() -> tuple[Species, ...]:
    """Fully evolved species of like strength, none legendary, with no unsupported ability."""
    raise NotImplementedError


def unsupported_abilities(fighter: Fighter) -> tuple[str, ...]:
    """The names of the abilities that it has, but which do nothing yet."""
    raise NotImplementedError


def read_orders(text: str, fighter: Fighter, foe: Fighter, *, challenger: bool) -> tuple[str, str]:
    """The canonical orders and the flavour text after them. Raises `Refusal`."""
    raise NotImplementedError


def read_partial_orders(text: str, fighter: Fighter) -> tuple[str, ...] | None:
    """The names of the 0, 1 or 2 moves in `text`, or None if it holds more: then use `read_orders`.

    Raises `Refusal` for a bad move. Joining names with " ~ " gives text that reads back.
    """
    raise NotImplementedError


def best_moves(fighter: Fighter, foe: Fighter) -> tuple[Pick, ...]:
    """One to four good attacks, best first."""
    raise NotImplementedError


def suggested_orders(fighter: Fighter, foe: Fighter) -> str:
    """Sound orders with no substitutions and no chance in them, for a prompt's line to copy."""
    raise NotImplementedError


def can_knock_out(fighter: Fighter, foe: Fighter) -> bool:
    """Whether `fighter` could knock `foe` out in one round, with luck."""
    raise NotImplementedError


def computer_orders(fighter: Fighter, foe: Fighter, chance: Stream, *, against: str | None = None) -> str:
    """Canonical orders. A target passes the challenger's orders as `against`."""
    raise NotImplementedError


def advantage(fighter: Fighter, foe: Fighter) -> float:
    """A rough chance, from 0 to 1, that `fighter` wins."""
    raise NotImplementedError


def fight(
    fighters: tuple[Fighter, Fighter],
    orders: tuple[str, str],
    chance: Stream,
    trainers: tuple[Fact, Fact] | None = None,
) -> Result:
    """Fights a round. `trainers`, such as two `Seat`s, tell two of one species apart in the report."""
    raise NotImplementedError


def retell(
    fighters: tuple[Fighter, Fighter],
    orders: tuple[str, str],
    rolls: Sequence[int],
    trainers: tuple[Fact, Fact] | None = None,
) -> Result:
    """The same result again from its `rolls`, so that a game need not store phrases to give the sums."""
    raise NotImplementedError


def dex(text: str) -> Phrase:
    """The answer to `dex NAME`, for a species, a move, an ability or a nature. Raises `Refusal`."""
    raise NotImplementedError


def calc(text: str) -> Phrase:
    """The answer to `calc ATTACKER, MOVE, DEFENDER`. Raises `Refusal`."""
    raise NotImplementedError

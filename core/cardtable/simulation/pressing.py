"""Turns a line of command, or a pressed button, into a move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.plugin import Move, Offer, Quote, Refusal, Sampler
from cardtable.plugin.registry import AnyGame

DEEPEST_MENU = 8


@dataclass(frozen=True, slots=True)
class SeatNumbers:
    """Players who have no names, and are known by their seat numbers from 1."""

    count: int

    def find(self, text: str) -> tuple[int, str]:
        word, _, rest = text.strip().partition(" ")
        if word not in [str(seat + 1) for seat in range(self.count)]:
            raise Refusal("simulation.no_such_seat", given=Quote(word))
        return int(word) - 1, rest


def read_line(game: AnyGame, public: Any, seat: int, line: str, seats: int) -> Move:
    """The move that `seat` means by a command with no prefix. Raises `Refusal`."""
    word, _, text = line.partition(" ")
    for command in game.commands:
        if command.kind.endswith("move") and word in (command.name, *command.aliases):
            return game.read_move(public, seat, command.name, text, SeatNumbers(seats))[0]
    raise LookupError(f"{line!r} does not start with one of the moves of {game.name}")


def press_any(
    game: AnyGame, public: Any, seat: int, offers: Sequence[Offer], seats: int, sampler: Sampler
) -> Move:
    """Presses one of the buttons at random, and goes on through any menus that open."""
    for _ in range(DEEPEST_MENU):
        offer = sampler.choice(offers)
        try:
            return read_line(game, public, seat, offer.command, seats)
        except Refusal as menu:
            if not (offer.opens_menu and menu.offers):
                raise
            offers = menu.offers
    raise LookupError(f"the menus behind {offer.command!r} are more than {DEEPEST_MENU} deep")

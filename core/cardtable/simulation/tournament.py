"""Seeded games between players of chosen styles, with the seats rotated from game to game."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from cardtable.plugin import Chance, Options, Standing
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.seating import admit
from cardtable.simulation.styles import STYLES, Style, choose

#: A cash game has no end and no places, so it is played for this long and ranked by net.
_HANDS_OF_A_CASH_GAME = 100
_GROUP = re.compile(r"\s*([a-z]+)\s*(?::\s*([0-9]{1,3})\s*)?")


@dataclass(frozen=True, slots=True)
class Outcome:
    """`styles` and `standings` go by seat. A game that is not `finished` was stopped and ranked by stack."""

    styles: tuple[Style, ...]
    standings: tuple[Standing, ...]
    hands: int
    moves: int
    finished: bool

    @property
    def winner(self) -> Style | None:
        """None if the game was stopped, or if first place is shared."""
        first = [style for style, end in zip(self.styles, self.standings, strict=True) if end.place == 1]
        return first[0] if self.finished and len(first) == 1 else None


def read_lineup(game: AnyGame, options: Options, text: str) -> list[Style]:
    """The players that a text such as "strong,easy:4" lists. Raises `ValueError`."""
    lineup: list[Style] = []
    for part in text.lower().split(","):
        group = _GROUP.fullmatch(part)
        style = next((style for style in STYLES if group and style == group[1]), None)
        if group is None or style is None:
            raise ValueError(
                f"{part.strip()[:40]!r} is not a player. Give {', '.join(STYLES)}, "
                "with commas between and a count after a colon, as in strong,easy:4"
            )
        lineup += [style] * int(group[2] or 1)
    seats = game.seats(options)
    if not seats.least <= len(lineup) <= seats.most:
        span = f"{seats.least} to {seats.most}" if seats.least < seats.most else seats.least
        raise ValueError(f"{game.name} takes {span} players with these options, not {len(lineup)}")
    return lineup


def play_game(
    game: AnyGame, options: Options, lineup: Sequence[Style], *, seed: int, number: int, most_moves: int
) -> Outcome:
    """Game `number` of a tournament. It does not depend on the games before it."""
    shift = -number % len(lineup)
    styles = (*lineup[shift:], *lineup[:shift])
    secret = hashlib.sha256(f"simulation/{seed}/{number}".encode()).digest()
    chance = Chance(secret)
    state = game.begin(options, admit(game, options, [True] * len(styles), secret), chance).state
    moves = 0
    most_hands = _HANDS_OF_A_CASH_GAME if game.is_cash(options) else inf
    while (prompt := game.prompt(state)) and moves < most_moves and game.hands_played(state) < most_hands:
        seat = prompt.seats[0]
        move = choose(game, state, seat, styles[seat], chance.computer(moves))
        state = game.play(state, seat, move, chance).state
        moves += 1
    finished = prompt is None or game.hands_played(state) >= most_hands
    if prompt:
        state = game.finish(state, early=True).state
    standings = tuple(standing for standing in game.standings(state) if standing)
    if game.is_cash(options):
        nets = game.nets(state)
        standings = tuple(
            Standing(1 + sum(other > net for other in nets), "up" if net > 0 else "down" if net else "even")
            for net in nets
        )
    return Outcome(styles, standings, game.hands_played(state), moves, finished)

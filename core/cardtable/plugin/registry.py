"""Finds the installed games."""

from collections.abc import Callable
from importlib.metadata import entry_points
from typing import Any, TypeAlias

from cardtable.plugin.game import Game

AnyGame: TypeAlias = Game[Any, Any]


def load_games(vet: Callable[[AnyGame], None] = lambda _: None) -> tuple[dict[str, AnyGame], dict[str, str]]:
    """The games that load and pass `vet`, and why each of the others does not, both by name."""
    games: dict[str, AnyGame] = {}
    faults: dict[str, str] = {}
    for point in sorted(entry_points(group="cardtable.games"), key=lambda point: point.name):
        try:
            game = point.load()()
            if not isinstance(game, Game) or game.name != point.name:
                raise TypeError(f"{point.value} is not a Game named {point.name!r}")
            vet(game)
            games[point.name] = game
        except (Exception, SystemExit) as error:
            faults[point.name] = f"{type(error).__name__}: {error}"
    return games, faults

"""Options and entrants, as a lobby would give them to a game."""

from collections.abc import Iterable, Sequence

from cardtable.plugin import Entrant, Options, Quote, Refusal, Stream
from cardtable.plugin.options import fill_options, parse_options
from cardtable.plugin.registry import AnyGame


def with_defaults(game: AnyGame, chosen: Options) -> Options:
    """Any of a table's own options, such as `pace`, are kept too."""
    return {**fill_options(game, chosen), **chosen}


def read_options(game: AnyGame, words: Iterable[str]) -> Options:
    """The options that a command line gives. Raises `ValueError` for a word that is none, or `Refusal`."""
    try:
        return parse_options(game, words)
    except Refusal as refusal:
        if refusal.phrase.key != "option.unknown" or not isinstance(
            word := refusal.phrase.facts["given"], Quote
        ):
            raise
        forms = ", ".join(["quick", *game.shorthands, *(f"{option.name}=…" for option in game.options)])
        raise ValueError(f"{word.text!r} is not an option of {game.name}. It takes: {forms}") from None


def admit(game: AnyGame, options: Options, computers: Sequence[bool], seed: bytes) -> list[Entrant]:
    """An entrant for each seat, with whatever a bare `join` gives a newcomer."""
    if game.careers is None:
        return [Entrant(computer) for computer in computers]
    chance = Stream(seed, "admissions")
    return [
        Entrant(computer, game.careers.admit({}, "", options, "simulated", chance).entry)
        for computer in computers
    ]

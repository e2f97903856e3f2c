"""Options and entrants, as a lobby would give them to a game."""

from collections.abc import Iterable, Sequence

from cardtable.plugin import Entrant, Options, Stream, Value
from cardtable.plugin.registry import AnyGame


def with_defaults(game: AnyGame, chosen: Options) -> Options:
    return {**{option.name: option.default for option in game.options}, **chosen}


def read_options(game: AnyGame, words: Iterable[str]) -> Options:
    """The options that `quick` and `name=value` words give. Raises `ValueError` or `Refusal`."""
    known = {option.name: option for option in game.options}
    preset: Options = {}
    chosen: dict[str, Value] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if word.lower() == "quick":
            preset = game.quick
        elif equals and name.lower() in known:
            chosen[name.lower()] = known[name.lower()].read(text)
        else:
            forms = ", ".join(["quick", *(f"{name}=…" for name in known)])
            raise ValueError(f"{word!r} is not an option of {game.name}. It takes: {forms}")
    options = with_defaults(game, {**preset, **chosen})
    game.check_options(options)
    return options


def admit(game: AnyGame, options: Options, computers: Sequence[bool], seed: bytes) -> list[Entrant]:
    """An entrant for each seat, with whatever a bare `join` gives a newcomer."""
    if game.careers is None:
        return [Entrant(computer) for computer in computers]
    chance = Stream(seed, "admissions")
    return [
        Entrant(computer, game.careers.admit({}, "", options, "simulated", chance).entry)
        for computer in computers
    ]

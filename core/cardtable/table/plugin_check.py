"""Tries what every chat asks of a game before it is played, so that a broken plug-in harms no other."""

from cardtable.chat.catalogue import languages_of, load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import phrase
from cardtable.plugin.registry import AnyGame, load_games
from cardtable.plugin.wording_files import tables
from cardtable.table.parsing.options import with_defaults


def load_vetted_games() -> tuple[dict[str, AnyGame], dict[str, str]]:
    """The installed games that a table can host, and why each of the others cannot be, both by name."""
    return load_games(vet)


def vet(game: AnyGame) -> None:
    """Raises an error that says what is wrong."""
    # Our own translations are checked by the tests, and reading them all would slow every start.
    foreign = [package for package in game.wording if not package.startswith("cardtable.")]
    for package in foreign:
        if not tables(package, "en", added=False):
            raise LookupError(f"its package {package} has no en.toml")
    for language in {"en", *(each for package in foreign for each in languages_of(package))}:
        renderer = Renderer(load_catalogue(game.wording, language))
        for key in ("title", "pitch", "rules", *(f"help.{command.name}" for command in game.commands)):
            if key not in renderer.catalogue:
                raise LookupError(f"its wording has no `{key}`")
            renderer.lines(phrase(key))
        for preset in ({}, game.quick):
            options = with_defaults(game, preset)
            game.seats(options)
            renderer.lines(game.usual_length(options) or "")

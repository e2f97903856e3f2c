"""Tries what every chat asks of a game before it is played, so that a broken plug-in harms no other."""

from importlib.resources import files

from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.parsing.options import with_defaults


def vet(game: AnyGame) -> None:
    """Raises an error that says what is wrong."""
    names = (file.name for package in game.wording for file in files(package).iterdir())
    for language in {"en", *(name.partition(".")[0] for name in names if name.endswith(".toml"))}:
        voice = Renderer(load_catalogue(game.wording, language))
        for key in ("title", "pitch", "rules", *(f"help.{command.name}" for command in game.commands)):
            if key not in voice.catalogue:
                raise LookupError(f"its wording has no `{key}`")
            voice.lines(phrase(key))
        for preset in ({}, game.quick):
            options = with_defaults(game, preset)
            game.seats(options)
            voice.lines(game.usual_length(options) or "")

"""A game's refusals in plain words, where there is no chat and the players have no names."""

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Options, Refusal, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.seating import with_defaults

_MOST_SEATS = 100


def nameless_voice(game: AnyGame, options: Options) -> Renderer:
    """Calls the players "seat 0", "seat 1" and so on, as a script does."""
    voice = Renderer(load_catalogue(("cardtable.simulation", *game.wording)), voices=game.voices(options))
    voice.names = [voice.text(phrase("simulation.seat", number=seat)) for seat in range(_MOST_SEATS)]
    return voice


def explain(game: AnyGame, refusal: Refusal) -> str:
    """One line, led by any notes that the game added to say where it happened."""
    lines = nameless_voice(game, with_defaults(game, {})).lines(refusal.phrase)
    return ": ".join([*getattr(refusal, "__notes__", ()), plain_text(lines, prefix="").replace("\n", " ")])

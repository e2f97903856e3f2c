"""The list of commands for a platform's menu, or for completion."""

from collections.abc import Iterable

from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.config import WORDING

_PREFIX = "table.menu."


def command_menu(games: Iterable[AnyGame], language: str) -> list[tuple[str, str]]:
    """Each command, with a sentence about it."""
    voice = Renderer(load_catalogue((WORDING,), language))
    menu = {
        key.removeprefix(_PREFIX): voice.text(phrase(key))
        for key in voice.catalogue
        if key.startswith(_PREFIX)
    }
    for game in games:
        voice = Renderer(load_catalogue(game.wording, language))
        for command in game.commands:
            sentence = voice.text(phrase(f"help.{command.name}")).partition("\n")[0].partition(". ")[0]
            menu.setdefault(command.name, sentence.rstrip("."))
    return list(menu.items())

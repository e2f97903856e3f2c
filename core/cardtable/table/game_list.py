"""The installed games, as the front page offers them."""

from collections.abc import Iterable

from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.config import WORDING


def game_list(games: Iterable[AnyGame], language: str) -> list[dict[str, str]]:
    """`preset` is what to add to `new` for a game of one sitting."""
    listed = []
    for game in games:
        renderer = Renderer(load_catalogue((WORDING, *game.wording), language))
        listed.append(
            {
                "name": game.name,
                "title": renderer.text(phrase("title")),
                "pitch": " ".join(renderer.text(phrase("pitch")).split("\n")[:2]),
                "preset": "quick" if game.quick else "",
            }
        )
    return listed

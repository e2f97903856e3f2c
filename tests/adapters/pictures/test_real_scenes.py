from itertools import islice

import pytest

from cardtable.games.blackjack import Blackjack
from cardtable.games.pokermon import Pokermon
from cardtable_adapters.pictures.canvas import Canvas
from cardtable_adapters.pictures.table import png
from tests.support.scenes import pictures_of

NAMES = ["Ann", "Александра", "山田太郎", "🎉", "<b>_*[x", "Bob", "Nguyễn", "Νίκος", "Zoë"]


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        (Blackjack(), 2, ["quick"]),
        (Blackjack(), 8, ["quick"]),
        (Pokermon(), 2, ["quick", "jokers=on"]),
        (Pokermon(), 9, ["quick", "seats=9", "jokers=on"]),
    ],
)
def test_a_real_games_pictures_cut_no_words_and_use_no_tiny_print(monkeypatch, game, seats, options):
    written = set()
    monkeypatch.setattr(Canvas, "write", lambda self, words, *_: written.add(words))
    monkeypatch.setattr(Canvas, "png", lambda self: b"")
    pictures = list(pictures_of(game, NAMES[:seats], options, style="caller"))
    for kind in ("event", "status", "hand"):
        own = [picture for its, picture in pictures if its == kind]
        for picture in (*islice(own, 0, None, len(own) // 8 + 1), own[-1]):
            png(picture)

    assert {"Ann", "Александра"} <= {words.text for words in written}
    assert [words for words in written if "…" in words.text] == []
    assert [words for words in written if words.size < 10 and words.text != "JOKER"] == []

import asyncio
import threading
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageColor
from structlog.testing import capture_logs

from cardtable.chat import Gauge, Picture, PictureRow, PictureSeat
from cardtable_adapters import pictures
from cardtable_adapters.pictures import colours, lettering
from cardtable_adapters.pictures.canvas import Canvas
from cardtable_adapters.pictures.table import WIDTH, png

ANN = PictureSeat(1, "Ann", "$7,450", ("A♠", "K♠"), "Flush", "winner", Gauge("Pikachu", 64, 90))
BOB = PictureSeat(2, "Bob", "$2,550", ("?", "?"), "", "folded", Gauge("Snorlax", 125, 125))
TABLE = Picture("Showdown", (ANN, BOB), ("10♠", "4♠", "Q♠", "🃏", "2♦"), "Pot $2,900")
LONG = "Wide words, and then " + "W" * 40 + " and more " * 40


def opened(picture):
    return Image.open(BytesIO(png(picture)))


def with_ann(**changes):
    return replace(TABLE, seats=(replace(ANN, **changes), BOB))


def test_a_full_table_is_a_small_png():
    seats = tuple(replace(ANN, number=n, name=f"Player {n}") for n in range(1, 10))
    drawn = asyncio.run(pictures.draw(replace(TABLE, seats=seats)))
    image = Image.open(BytesIO(drawn))
    assert (image.format, image.width) == ("PNG", 900)
    assert image.height < 2 * image.width + 200
    assert len(drawn) < 120_000


def test_everything_described_is_shown():
    variants = [
        TABLE,
        replace(TABLE, title="Flop"),
        replace(TABLE, caption="Pot $2,901"),
        replace(TABLE, cards=TABLE.cards[:4]),
        replace(TABLE, rows=(PictureRow("Pair", ("A♠", "A♥", "2♣")),)),
        replace(TABLE, rows=(PictureRow("Pair", ("A♠", "A♥", "2♣"), spare=1),)),
        replace(TABLE, rows=(PictureRow("Pair", ("A♠", "A♥", "2♣"), "Two of a rank"),)),
        with_ann(number=3),
        with_ann(name="Amy"),
        with_ann(stack="$7,451"),
        with_ann(cards=("A♠", "K♣")),
        with_ann(note="Pair"),
        with_ann(gauge=Gauge("Raichu", 64, 90)),
        with_ann(gauge=Gauge("Pikachu", 63, 90)),
    ]
    assert len({png(picture) for picture in variants}) == len(variants)


def test_every_face_looks_different_in_a_hand_and_at_a_seat():
    faces = ["A♠", "A♣", "A♥", "A♦", "10♥", "A", "10", "🃏", "?", "Duke", "+4"]
    assert len({png(Picture("", cards=(face,))) for face in faces}) == len(faces)
    assert len({png(Picture("", (replace(ANN, cards=(face,)),))) for face in faces}) == len(faces)


def test_moods_differ_in_shape_and_not_only_in_colour(monkeypatch):
    emblems = []
    monkeypatch.setattr(Canvas, "emblem", lambda self, name, *_: emblems[-1].add(name))
    for mood in ("playing", "turn", "winner", "folded", "out"):
        emblems.append(set())
        png(Picture("", (PictureSeat(1, "Ann", "$5", mood=mood),)))
    assert all(one != other for one, other in combinations(emblems, 2))


def test_a_gauge_is_filled_in_proportion():
    def green(value):
        image = opened(Picture("", (PictureSeat(1, "Ann", "$5", gauge=Gauge("", value, 100)),)))
        wanted = ImageColor.getrgb(colours.GREEN)
        counts = image.convert("RGB").getcolors()
        return sum(n for n, rgb in counts if all(abs(a - b) < 12 for a, b in zip(rgb, wanted, strict=True)))

    assert green(60) / green(100) == pytest.approx(0.6, abs=0.03)
    assert green(0) == 0
    assert green(500) == green(100)


@pytest.mark.parametrize("label", ["Muk", "Decidueye-Hisui", "Tauros-Paldea-Combat", "Necrozma-Dawn-Wings"])
def test_a_gauges_label_is_written_once_and_whole(monkeypatch, label):
    written = []
    monkeypatch.setattr(Canvas, "write", lambda self, words, *_: written.append(words.text))
    png(with_ann(gauge=Gauge(label, 5, 10)))
    assert written.count(label) == 1


@pytest.mark.parametrize("cards", [0, 2, 4, 5, 11, 22, 200])
def test_long_text_and_long_hands_never_overlap_or_leave_the_felt(monkeypatch, cards):
    boxes = []
    panel = Canvas.panel

    def note_words(self, words, at, colour, align="left"):
        left = at[0] - words.width * {"left": 0, "centre": 0.5, "right": 1}[align]
        if colour != colours.INK:
            boxes.append((left, at[1] - words.size / 2, left + words.width, at[1] + words.size / 2))

    def note_panel(self, box, radius, colour):
        panel(self, box, radius, colour)
        if colour in (colours.PAPER, colours.TRACK):
            boxes.append((box.left, box.top, box.right, box.top + box.height))

    monkeypatch.setattr(Canvas, "write", note_words)
    monkeypatch.setattr(Canvas, "panel", note_panel)
    hand = ("Duke",) * cards
    crowded = PictureSeat(1, "W" * 32, "$1,000,000,000", hand, LONG, "turn", Gauge(LONG, 99999, 99999))
    image = opened(Picture(LONG, (crowded, replace(crowded, number=2, cards=hand[:3])), hand, LONG))

    bottom = image.height / lettering.PIXELS_A_POINT
    assert len(boxes) > 20
    assert all(box[0] > 8 and box[1] > 8 and box[2] < WIDTH - 8 and box[3] < bottom - 8 for box in boxes)
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (a, b)


@pytest.mark.parametrize(
    "picture",
    [
        Picture(""),
        Picture("\x00\n\ud800", cards=("", " ", "♠", "🐉", "\n", "A♠\ufe0f", LONG)),
        with_ann(name="", stack="", gauge=Gauge("", 0, 0)),
        with_ann(number=1000, gauge=Gauge("HP", -5, 10), cards=("",) * 4),
        with_ann(gauge=Gauge("HP", 10**30, 10**30), cards=("K",) * 4),
    ],
)
def test_odd_descriptions_are_still_drawn(picture):
    assert opened(picture).width == 900


def test_a_picture_is_the_same_whatever_was_drawn_before():
    first = png(TABLE)
    png(with_ann(mood="folded"))
    assert png(TABLE) == first


def test_drawing_leaves_the_event_loop_free(monkeypatch):
    monkeypatch.setattr(pictures, "png", lambda picture: threading.current_thread())
    assert asyncio.run(pictures.draw(TABLE)) is not threading.current_thread()


def test_a_failure_gives_no_picture_and_logs_no_card(monkeypatch):
    def fail(picture):
        raise ValueError(f"cannot draw {picture.cards}")

    monkeypatch.setattr(pictures, "png", fail)
    with capture_logs() as logged:
        assert asyncio.run(pictures.draw(Picture("Your cards", cards=("A♠",)))) is None
    assert logged == [{"event": "could not draw a picture", "error": "ValueError", "log_level": "warning"}]

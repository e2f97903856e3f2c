import asyncio

import pytest

from cardtable.chat import Picture, PictureSeat
from cardtable_adapters import pictures
from cardtable_adapters.pictures import lettering
from cardtable_adapters.pictures.canvas import Canvas
from cardtable_adapters.pictures.lettering import Words, wrap
from cardtable_adapters.pictures.spelling import respell
from cardtable_adapters.pictures.table import png


def caption(text, language="fa", name="2 Pints"):
    return respell(Picture("", (PictureSeat(1, name, "$5"),), caption=text, language=language)).caption


def first_pixels(text, rtl):
    mask = Words(text, 20).stencil(rtl=rtl).mask
    return mask.crop((0, 0, 60, mask.height)).histogram()[0] - 60 * mask.height


@pytest.mark.parametrize("piece", ["2 Pints", "K♣ 10♣ 8♠", "$1,800", "+$120", "$25/$50", "$۵٬۹۰۰"])
def test_a_name_cards_and_an_amount_look_in_persian_as_they_do_alone(piece):
    # At the end of a Persian line it stands on the far left.
    assert first_pixels(caption(f"سپس {piece}"), rtl=True) == pytest.approx(first_pixels(piece, False), abs=8)
    assert piece.replace(" ", "\u00a0") in caption(f"سپس {piece}")


def test_a_right_to_left_name_does_not_draw_the_figures_after_it_to_its_left():
    assert caption("محمد 20", "en", "محمد") == "\u2068محمد\u2069 20"


def test_marks_that_come_with_the_text_change_nothing():
    assert caption("\u200fپات \u2066$20\u2069 \u20682 Pints\u2069") == caption("پات $20 2 Pints")


def test_persian_letters_digits_and_the_half_space_are_all_drawn():
    text = "پژمان گلچین کارت\u200cها، چرا؟"
    assert caption(text) == text
    assert "۰۱۲۳۴۵۶۷۸۹" in caption("۰۱۲۳۴۵۶۷۸۹")


def test_an_amount_with_spaces_stays_on_one_line():
    lines = wrap(caption("ставка 1\u00a0200\u00a0$", "ru"), 75, 13, 2)
    assert [line.text.split("\u00a0") for line in lines] == [["ставка"], ["1", "200", "$"]]


def test_a_persian_seat_starts_on_the_right_and_its_cards_keep_their_order(monkeypatch):
    painted = {}

    def note(self, stencil, at, colour):
        painted[stencil] = at[0]

    monkeypatch.setattr(Canvas, "_paint", note)
    png(Picture("", (PictureSeat(1, "Ann", "$5", ("A♠", "K♠")),), language="fa"))
    name = painted[Words("\u2068Ann\u2069", 17).stencil(rtl=True)]
    ace, king = (painted[Words(rank, 32 * 0.6).stencil(rtl=True)] for rank in "AK")
    assert ace < king < name


def test_without_shaping_there_is_no_persian_picture(monkeypatch):
    monkeypatch.setattr(lettering, "SHAPES_TEXT", False)
    assert asyncio.run(pictures.draw(Picture("دست", language="fa"))) is None

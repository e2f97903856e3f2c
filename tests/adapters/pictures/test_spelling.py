import pytest

from cardtable.chat import Picture, PictureSeat
from cardtable_adapters.pictures import lettering, spelling
from cardtable_adapters.pictures.lettering import fit, wrap


def shown(name):
    return spelling.respell(Picture("", (PictureSeat(3, name, "$5"),))).seats[0].name


@pytest.mark.parametrize("name", ["Ann", "X", "42", "Zoë", "Александра", "Νίκος", "Nguyễn", "<b>_*[x"])
def test_a_name_that_the_font_has_is_kept(name):
    assert shown(name) == name


@pytest.mark.parametrize("name", ["山田太郎", "प्रिया", "김민수", "🎉🐉", "山田 (2)", "山田x", "\u200b", ""])
def test_a_name_that_cannot_be_drawn_becomes_its_seat(name):
    assert shown(name) == "Seat 3"


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ann 🎉", "Ann"),
        ("𝓐𝓷𝓷", "Ann"),
        ("Ａｎｎ", "Ann"),
        ("山田 太郎 Taro", "… Taro"),
        ("Zoe\u0308", "Zoë"),
    ],
)
def test_what_can_be_drawn_of_a_name_is_kept(name, drawn):
    assert shown(name) == drawn


def test_a_player_has_the_same_stand_in_all_over_the_picture():
    seats = (PictureSeat(1, "山田", "$100"), PictureSeat(2, "山田太郎", "$0", note="eaten by 山田"))
    picture = spelling.respell(Picture("山田 wins", seats, caption="山田太郎 is out"))
    assert picture.title == "Seat 1 wins"
    assert picture.caption == "Seat 2 is out"
    assert picture.seats[1].note == "eaten by Seat 1"


def test_without_shaping_a_right_to_left_name_is_not_drawn_backwards(monkeypatch):
    monkeypatch.setattr(lettering, "SHAPES_TEXT", False)
    spelling._spell.cache_clear()
    try:
        assert shown("محمد") == shown("שרה") == "Seat 3"
    finally:
        spelling._spell.cache_clear()


def test_text_shrinks_before_it_is_cut():
    assert fit("Ann", 100, 17, 13) == lettering.Words("Ann", 17)
    smaller = fit("Konstantinos", 100, 17, 13)
    assert smaller.text == "Konstantinos"
    assert 13 <= smaller.size < 17
    cut = fit("Konstantinos Papadopoulos", 100, 17, 13)
    assert cut.text.startswith("Konst")
    assert cut.text.endswith("…")
    assert cut.width <= 100


def test_lines_break_between_words_and_drop_a_dot_at_the_break():
    assert [line.text for line in wrap("Full house · wins $2,900", 90, 13, 3)] == [
        "Full house",
        "wins $2,900",
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a wild straight · wins $13,346", ["a wild straight", "wins $13,346"]),
        ("Board K♣ 4♣ 8♠: a pair of eights", ["Board K♣ 4♣ 8♠:", "a pair of eights"]),
    ],
)
def test_lines_break_at_a_pause_where_they_can(text, lines):
    assert [line.text for line in wrap(text, 160, 13, 3)] == lines


def test_the_font_is_shipped_with_its_licence():
    assert "Permission is hereby granted" in lettering.FONT_FILE.with_name("LICENSE.txt").read_text()

from dataclasses import replace

import pytest

from cardtable.chat import Picture, PictureSeat, Span, plain_text
from cardtable_adapters.pictures import with_legend
from tests.support.terminal import your_turn


def post_of(*names):
    seats = tuple(PictureSeat(n + 1, name, "$5") for n, name in enumerate(names))
    return replace(your_turn(), picture=Picture("Showdown", seats))


def test_names_that_cannot_be_drawn_are_given_before_the_prompt():
    lines = with_legend(post_of("Ann", "山田", "🎉")).lines
    assert plain_text(lines[:3]).splitlines() == [
        "Bob bets $10.",
        "In the picture, Seat 2 is 山田, Seat 3 is 🎉",
        "Ann, $10 to call.",
    ]
    assert Span("name", "山田") in lines[1].spans


@pytest.mark.parametrize("post", [your_turn(), post_of(), post_of("Ann 🎉", "Seat 2", "Александра")])
def test_other_posts_are_left_alone(post):
    assert with_legend(post) is post

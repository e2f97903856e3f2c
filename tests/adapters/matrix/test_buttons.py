import pytest

from cardtable.chat import Button, Post
from cardtable_adapters.matrix.buttons import Asked, reactions


@pytest.mark.parametrize(
    "shown",
    [
        {"Call $4,950 (all in)": "Call $4,950 (all in)", "Fold": "Fold"},
        {
            "Maria's Blackjack, quick": "Blackjack, quick",
            "Maria's Blackjack, classic": "Blackjack, classic",
            "Pokermon, quick": "Pokermon, quick",
        },
        {"Bartholomew-the-first": "Bartholomew-the-first", "Bartholomew-the-last": "Bartholomew-the-last"},
        {label: label for label in ("Bartholomew-the-first: Mew", "Bartholomew-the-last: Mew")},
    ],
    ids=["distinct", "alike", "one word", "alike without their first words"],
)
def test_labels_that_a_phone_would_cut_off_alike_are_shortened_and_keep_their_commands(shown):
    buttons = tuple(Button(label, f"command {number}") for number, label in enumerate(shown))
    assert list(reactions(buttons)) == list(shown.values())
    asked = Asked.by(Post("p", (), buttons=buttons))
    assert [asked.pressed(key).command for key in shown.values()] == [b.command for b in buttons]


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("Raise to $1,200", ["Raise to $1,200"]),
        ("Raise to $12,000", ["Raise… $12,000"]),
        ("Уравнять ставку 12 000 $", ["Уравнят… 12 000 $"]),
        ("افزایش تا ۱۲٬۰۰۰ دلار", ["افزایش… ۱۲٬۰۰۰ دلار"]),
        ("Raise to $12,000,000", []),
    ],
)
def test_a_reaction_shows_its_whole_price_or_is_left_out(label, shown):
    assert list(reactions([Button(label, "bet")])) == shown


def test_two_moves_never_share_a_reaction():
    labels = ["Thunder Punch now (25)", "Thunder Puppy now (25)", "Fold"]
    assert list(reactions(Button(label, label) for label in labels)) == ["Fold"]

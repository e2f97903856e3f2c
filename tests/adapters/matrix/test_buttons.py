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


def test_a_label_whose_price_would_be_cut_off_is_no_reaction():
    labels = ["Raise to $1,200", "Raise to $12,000,000", "Call $4,950 (all in)"]
    assert list(reactions(Button(label, "bet") for label in labels[1:])) == labels[2:]
    assert list(reactions([Button(labels[0], "bet")])) == labels[:1]

import re

import pytest

from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.templates import Slot
from cardtable.plugin import Seat, phrase
from tests.support.blackjack import GAME, Table

CATALOGUE = load_catalogue(GAME.wording)
MOMENTS = [key.removeprefix("stoic.") for key in CATALOGUE if key.startswith("stoic.")]
FOOD = re.compile(
    r"\b(eat(s|en|ing)?|ate|forks?|dinner|diner|dessert|supper|lunch|menu|kitchen|gulp|plate|hungry|napkin)\b",
    re.I,
)
FACTS = {"who": Seat(0), "loser": Seat(1), "players": [Seat(0), Seat(1)], "total": 16}


def mid_round():
    table = Table("K 2", "K 9", "K 8", "K 7", stacks=[50, 50, 50, 5])
    return table.play("Ann bet 3, Bob call, Cy fold, Dee call, Ann hit 4, Ann hit A")


def test_b18_a_prompt_shows_whose_turn_the_pot_the_price_and_the_stacks():
    table = mid_round()
    assert (
        table.question()
        == "Ann, hit or stand? Pot $17.\nAnn $45 (hit 4 A) · Bob $45 · Cy $48 (folded) · Dee all in"
    )
    assert table.everyone("stand").play("Ann bet 6").question().splitlines() == [
        "Bob, your bet: $6 to call. Pot $23.",
        "Ann $39 (hit 4 A) · Bob $45 · Cy $48 (folded) · Dee all in",
    ]


def test_b18_a_prompt_mentions_only_its_player():
    table = mid_round()
    lines = table.voice.lines(GAME.ask(table.public))
    assert [span.text for line in lines for span in line.spans if span.kind == "mention"] == ["Ann"]


def test_b18_status_and_cards_show_the_round_as_it_stands():
    table = mid_round().everyone("stand").play("Ann bet 6")
    assert table.status().splitlines() == [
        "Round 1: last bets",
        "Pot $23 · ante $2",
        "Ann: $39 · ? ? 4 A · bet $6",
        "Bob: $45 · ? ?",
        "Cy: $48 · folded",
        "Dee: $0 · ? ? · all in",
    ]
    assert table.cards("Bob") == "Round 1, your cards: K 9 = 19. Pot $23, $6 to call, you have $45."
    assert table.cards("Cy") == "You folded K 8 = 18 in round 1."


def test_b19_the_stoic_dealer_is_the_default():
    assert GAME.voices(Table("2 2", "2 2").options) == ("stoic",)


@pytest.mark.parametrize("theme", ["eating", "plain"])
@pytest.mark.parametrize("dealer", ["stoic", "teasing"])
def test_b19_each_dealer_has_several_short_lines_for_every_moment_and_uses_all_before_repeating(
    dealer, theme
):
    voice = Table("2 2", "2 2", dealer=dealer, theme=theme).voice
    for moment in MOMENTS:
        key = next(key for prefix in voice.voices if (key := f"{prefix}.{moment}") in CATALOGUE)
        count = len(CATALOGUE[key]["other"])
        said = {voice.lines(phrase(moment, **FACTS), public=True)[0].spans for _ in range(count)}
        assert len(said) == count >= 3, moment
        assert max(sum(len(span.text) for span in spans) for spans in said) <= 95, moment


def test_b19_the_teasing_dealer_may_have_the_winner_for_dessert():
    table = Table("K Q", "K 2", dealer="teasing").play("Ann allin").check_down()
    assert (
        table.told()[-1]
        == "Maria: Bravo, Ann! Did nobody tell you who gets dessert? It's me. It's you. Gulp."
    )


@pytest.mark.parametrize(
    ("holes", "script", "moment"),
    [
        (("K 9", "K 7"), "", "win"),
        (("K 9", "K 8"), "", "close_win"),
        (("K 5", "K 2"), "", "poor_win"),
        (("K 9", "K 9"), "", "split"),
        (("K A", "K 9"), "", "natural"),
        (("K 9", "K 9"), "Ann hit 2", "twenty_one"),
        (("K 9", "K 9"), "Ann hit 5, Ann stand, Bob hit 5", "all_over"),
        (("K 9", "K 9"), "Ann hit 5, Ann stand, Bob stand, Ann bet 1", "paid_when_over"),
    ],
)
def test_b19_her_remark_fits_the_showdown(holes, script, moment):
    table = Table(*holes).everyone("check")
    assert (table.play(script) if script else table).check_down().remarks() == [moment]


def test_b19_her_lines_depend_on_public_facts_only():
    natural, nothing = (Table(hole, "K 9").play("Ann allin, Bob fold") for hole in ("A K", "2 3"))
    assert natural.step.events == nothing.step.events
    assert natural.remarks() == ["won_by_folds"]


@pytest.mark.parametrize("dealer", ["stoic", "teasing"])
def test_b20_with_the_plain_theme_no_line_speaks_of_eating(dealer):
    voices = Table("2 2", "2 2", dealer=dealer, theme="plain").voice.voices
    for key in [
        *MOMENTS,
        *(key for key in CATALOGUE if not key.startswith(("stoic.", "teasing.", "plain."))),
    ]:
        forms = (
            next((CATALOGUE[f"{v}.{key}"] for v in voices if f"{v}.{key}" in CATALOGUE), None)
            or CATALOGUE[key]
        )
        for template in (template for templates in forms.values() for template in templates):
            assert not FOOD.search(words_of(template)), key


def words_of(pieces):
    return " ".join(
        words_of(piece.parts) if hasattr(piece, "parts") else piece.text
        for piece in pieces
        if not isinstance(piece, Slot)
    )


def test_b20_with_the_plain_theme_players_are_knocked_out_and_the_tally_counts_knock_outs():
    table = Table("K 9", "K 9", "K 2", stacks=[50, 50, 5], theme="plain").play("Ann bet 3").check_down()
    assert (
        table.play("Ann pass, Bob claim").told()[-1] == "Cy has no money left. Bob knocks out Cy! Tally: 1."
    )
    assert table.question().splitlines()[1] == "Ann $53 · Bob $53 (1 KO)"


@pytest.mark.parametrize(
    ("hits", "secret"), [("Bob hit K, Bob stand", True), ("Bob hit K, Bob hit K", False)]
)
def test_maria_speaks_of_a_hidden_bust_only_if_it_was_hidden(hits, secret):
    table = Table("K 9", "K 8").everyone("check").play(f"Ann stand, {hits}, Ann bet 5, Bob call")
    lines = [
        event.phrase.facts["line"].key for event in table.step.events if event.phrase.key == "maria.says"
    ]
    assert ("maria.paid_when_over" in lines) == secret


@pytest.mark.parametrize(
    ("hits", "secret"), [("Bob hit K, Bob stand", True), ("Bob hit K, Bob hit K", False)]
)
def test_maria_calls_a_bust_table_bluffers_only_if_every_bust_was_hidden(hits, secret):
    table = Table("K 9", "K 8").everyone("check").play(f"Ann hit K, Ann stand, {hits}, Ann bet 5, Bob call")
    lines = [
        event.phrase.facts["line"].key for event in table.step.events if event.phrase.key == "maria.says"
    ]
    assert ("maria.all_over" in lines) == secret

"""Raised Pokémon, and what counters buy (K31 to K35)."""

import pytest

from cardtable.games.pokermon.battle import fresh, read_orders, species_by_id, starters
from cardtable.games.pokermon.battle.species import every_species
from cardtable.games.pokermon.offers import LONGEST_COMMAND
from cardtable.games.pokermon.trainers import menus
from cardtable.games.pokermon.trainers.careers import fighter_of
from cardtable.games.pokermon.trainers.roster import Pokemon
from cardtable.plugin import Refusal
from tests.support.pokermon import words
from tests.support.pokermon_careers import CAREERS, Career, refusal

CLOSED = "That question is closed"


def trainer(cc=0, uc=0, species="charmander", **counters):
    return Career(format=2, cc=cc, uc=uc, roster=[{"species": species, "raised": True, **counters}])


def earned(ann, text="", table="first"):
    return ann.join(text, table, roster="earned")


def menu(ann, **options):
    with pytest.raises(Refusal) as refused:
        ann.join("choose", **options)
    return [offer.command for offer in refused.value.offers]


def test_an_old_roster_opens_with_all_its_counters():
    roster = [{"species": "eevee", "nature": "timid", "ec": 4, "dc": 4, "mc": 4, "koc": 1}]
    ann = Career(format=1, cc=31, uc=12, roster=roster)
    assert ann.ask("team").splitlines() == [
        "You have 31 CC and 12 UC. !help team explains the counters.",
        "Eevee (Timid): 4/6 EC · 4/5 DC · 4 MC · 1 KOC",
    ]


def test_the_lobbys_menu_has_ones_own_pokemon_first_and_then_others():
    ann = Career(roster=[{"species": "eevee"}, {"species": "mew"}, {"species": "onix", "table": "other"}])
    assert [offer.command for offer in CAREERS.lobby_offers({})] == ["join choose"]
    choices = menu(ann)
    assert (choices[0], len(set(choices))) == ("join eevee", 8)
    assert all(ann.join(choice.removeprefix("join ")).badge not in ("Mew", "Onix") for choice in choices)


def test_k31_an_earned_game_admits_only_raised_pokemon():
    ann = trainer()
    ann.join("pikachu")
    assert refusal(earned, ann, "pikachu").startswith("This table admits only raised Pokémon")
    assert menu(ann, roster="earned") == ["join charmander", "buy"]
    assert earned(ann).badge == "Charmander"
    assert "all of yours are in other tournaments" in refusal(earned, ann, "", "second")


def test_k32_a_bare_join_draws_the_free_first_which_is_also_what_a_computer_brings():
    ann = Career()
    kind = species_by_id(earned(ann).entry["species"])
    assert kind in starters() and kind.first_stage is kind
    ann.leave()
    assert ann.type("buy eevee").startswith("That takes 2 CC.")


def test_k32_the_first_is_free_and_then_they_cost_2_cc_or_4_if_they_never_evolve():
    ann = Career(cc=7)
    assert ann.type("buy tauros") == "Your first raised Pokémon is free. Take Tauros?"
    assert ann.type("buy yes").startswith("Tauros is yours to raise")
    assert ann.type("buy eevee") == "Buy Eevee for 2 CC?"
    assert ann.type("buy yes").endswith("You paid 2 CC.")
    assert ann.type("buy lapras") == "Buy Lapras for 4 CC?"
    assert ann.press("Pay 4 CC").endswith("You paid 4 CC.")
    assert (ann.record["cc"], len(ann.record["roster"])) == (1, 3)


def test_k32_buying_one_of_the_roster_keeps_its_counters():
    ann = Career(roster=[{"species": "eevee", "ec": 3, "mc": 3}])
    ann.type("buy eevee")
    ann.type("buy yes")
    assert ann.record["roster"] == [{"species": "eevee", "ec": 3, "mc": 3, "raised": True}]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("buy mew", "Mew is legendary or mythical"),
        ("buy pikachu", "Only first stages are sold. Pikachu is raised from Pichu."),
        ("buy charmander", "Your Charmander is raised already."),
        ("buy lapras",
         "That takes 4 CC. You have 1 CC and 1 UC to put towards it, which leaves you 2 short."),
        ("buy yes", CLOSED),
        ("teach", "Name the Pokémon and the move"),
        ("teach eevee bite", "You have no Eevee."),
        ("teach charmander ember", "Charmander knows Ember already."),
        ("teach charmander surf", "Charmander can't learn Surf."),
        ("teach charmander rest", "Rest is a recovery"),
        ("teach charmander dig", "That takes 2 MC. You have 0 MC, 0 KOC and 1 UC"),
        ("unlock charmander", "That takes 5 DC."),
    ],
)  # fmt: skip
def test_a_purchase_that_breaks_a_rule_changes_nothing(typed, answer):
    ann = trainer(cc=1, uc=1)
    before = dict(ann.record)
    assert ann.type(typed).startswith(answer)
    assert ann.record == before


def test_k33_in_an_earned_game_it_knows_its_level_moves_and_those_it_was_taught():
    def order(move):
        return read_orders(f"{move} x3", fighter_of(earned(ann).entry), fresh("onix"), challenger=True)[0]

    ann = trainer(mc=3)
    assert order("ember") == "Ember ~ Ember ~ Ember"
    assert refusal(order, "dig").startswith("Charmander hasn't been taught Dig")
    ann.leave()
    assert ann.type("teach Charmander, dig") == "Teach Charmander Dig for 2 MC?"
    assert ann.type("teach yes") == "Charmander learns Dig! You paid 2 MC."
    assert order("dig") == "Dig ~ Dig ~ Dig"
    assert fighter_of(ann.join("charmander").entry).kind.knows("fireblast")


def test_k33_level_moves_are_those_of_its_line_up_to_its_present_stage():
    knows = [species_by_id(stage).raised(()).knows("wingattack") for stage in ("charmeleon", "charizard")]
    assert knows == [False, True]
    assert species_by_id("butterfree").raised(()).knows("bugbite")


def test_k34_its_own_counter_goes_first_then_a_koc_and_then_uc():
    ann = trainer(cc=1, uc=9, mc=1, koc=2, dc=2, ec=7)
    paid = []
    for line in (
        "teach charmander dig",
        "unlock charmander",
        "evolve charmander into charizard",
        "buy eevee",
    ):
        ann.type(line)
        paid.append(ann.press("Pay").partition("You paid ")[2])
    assert paid == ["1 MC and 1 KOC.", "1 KOC and 2 UC.", "2 UC.", "1 CC and 1 UC."]
    assert ann.ask("team", "charizard").splitlines() == [
        "You have 0 CC and 4 UC. !help team explains the counters.",
        "Charizard: 5/5 DC · 0 MC · 0 KOC · raised · has Solar Power",
        "It was taught Dig.",
    ]


def test_k34_a_koc_buys_no_pokemon():
    assert trainer(koc=9).type("buy eevee").startswith("That takes 2 CC.")


def test_a_raised_pokemon_takes_the_place_of_an_unraised_one_of_its_new_stage():
    ann = trainer(ec=9, mc=1)
    ann.battle("charizard", 2)
    ann.type("evolve charmander into charizard")
    assert ann.record["roster"] == [{"species": "charizard", "ec": 9, "dc": 2, "mc": 3, "raised": True}]


def test_k35_a_yes_pays_once_however_often_it_comes():
    ann = trainer(cc=9)
    ann.type("buy eevee")
    yes = ann.offers[0].command
    assert [ann.type(line).startswith(CLOSED) for line in (yes, yes, "buy yes")] == [False, True, True]
    assert ann.record["cc"] == 7


def test_k35_a_button_answers_only_its_own_question():
    ann, bob = trainer(cc=9), trainer(cc=9)
    ann.type("buy eevee")
    old = ann.offers[0].command
    ann.type("buy lapras")
    assert [ann.type(old)[:23], ann.type("teach yes")[:23], bob.type(old)[:23]] == [CLOSED] * 3
    assert ann.type("buy no") == "Nothing was paid."
    assert ann.type("buy yes").startswith(CLOSED)
    assert ann.record["cc"] == bob.record["cc"] == 9


def test_k35_it_asks_again_if_the_price_has_changed():
    ann = trainer(uc=2)
    assert ann.type("buy eevee") == "Buy Eevee for 2 UC?"
    ann.battle("charmander", 1)
    assert ann.type("buy yes") == "Buy Eevee for 1 CC and 1 UC?"


def test_k35_nothing_is_spent_on_a_pokemon_in_a_tournament():
    ann = trainer(mc=2)
    ann.type("teach charmander dig")
    earned(ann)
    assert ann.type("teach yes").startswith("Charmander is in a tournament.")


def test_k35_all_spending_can_be_done_by_buttons_from_team():
    ann = Career(uc=30)
    for labels in (
        ("Buy a", "Charmander", "Take it"),
        ("Charmander", "Teach", "Endure", "Pay 2 UC"),
        ("Charmander", "Unlock", "Pay 5 UC"),
        ("Charmander", "Evolve", "Charmeleon", "Pay 9 UC"),
    ):
        ann.type("team")
        for label in labels:
            ann.press(label)
    assert ann.record == {
        "format": 2,
        "uc": 14,
        "roster": [{"species": "charmeleon", "ec": 9, "dc": 5, "raised": True, "taught": ["endure"]}],
    }


def test_every_button_is_short_enough_for_any_platform():
    for kind in sorted(every_species(), key=lambda kind: -len(kind.id))[:40]:
        pokemon = Pokemon(species=kind.id, raised=True)
        for offer in (*menus.lessons(pokemon), *menus.stages(kind), *menus.for_pokemon(pokemon)):
            assert len(offer.command) <= LONGEST_COMMAND and words(offer.label), offer.command

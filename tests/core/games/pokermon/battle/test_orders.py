import pytest

from cardtable.games.pokermon.battle import fresh, read_orders, read_partial_orders
from cardtable.games.pokermon.battle.orders.orders import orders_in_words
from tests.support.battle import refusal, words

CHARIZARD, VENUSAUR = fresh("charizard"), fresh("venusaur")
PLAIN = "Ember ~ Fly ~ Dig"


def read(text, challenger=True):
    return read_orders(text, CHARIZARD, VENUSAUR, challenger=challenger)


@pytest.mark.parametrize(
    "typed",
    ["Ember ~ Fly ~ Dig", "ember>fly>dig", "EMBER, fly, dig.", "ember/fly/dig", "ember -> fly -> dig",
     "ember fly dig", "ember\nfly\ndig", "ember, fly and dig", "ember then fly then dig", "ember～fly～dig",
     "1. ember 2. fly 3. dig", "ember\u00a0~\u00a0fly ~ dig;", "[Ember] - *Fly* - \"Dig\"!"],
)  # fmt: skip
def test_a1_a_round_takes_three_moves_however_they_are_parted(typed):
    assert read(typed) == (PLAIN, "")


def test_a1_fewer_or_more_moves_are_refused_with_a_line_to_copy():
    assert refusal(read, "") == "Give three moves, as in !orders A ~ B ~ C, or let me choose with !auto."
    assert refusal(read, "ember ~ fly") == (
        "A round takes three moves, and that is two. Try !orders Ember ~ Fly ~ Fly."
    )
    for typed in (
        "ember ~ fly ~ dig ~ ember",
        "ember, fly, dig, ember",
        "ember fly dig x2",
        f"{PLAIN} ~ embr",
    ):
        assert refusal(read, typed) == f"A round takes only three moves. Try !orders {PLAIN}."


def test_move_names_are_read_as_people_type_them():
    assert read("willowisp ~ double edge ~ substitute15")[0] == "Will-O-Wisp ~ Double-Edge ~ Substitute 15"
    assert read("fire blast x3")[0] == "Fire Blast ~ Fire Blast ~ Fire Blast"


@pytest.mark.parametrize("flavour", ["grins", "*cracks its knuckles*", "good luck, if you can"])
def test_flavour_may_follow(flavour):
    assert read(f"{PLAIN} {flavour}") == read(f"{PLAIN}, {flavour}") == (PLAIN, flavour)


def test_a2_two_substitutions_of_two_conditions_read_back_unchanged():
    orders = (
        "Flamethrower ~ Air Slash ~ Flamethrower; if foe uses protective then Dragon Dance; "
        "if my hp < 30 and action 3 then Protect"
    )
    assert read(orders) == read(orders.upper().replace(";", "")) == (orders, "")


def test_a2_a_third_substitution_or_condition_is_refused():
    assert refusal(read, PLAIN + "; if i missed then Fly" * 3) == "You may give at most 2 substitutions."
    assert refusal(read, f"{PLAIN}; if i missed and action 2 and my hp < 9 then Fly") == (
        "A substitution may test at most 2 conditions."
    )


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("hp<30", "my hp < 30"), ("foe's HP is above 50", "foe hp > 50"),
        ("my energy ≤ 80", "my energy <= 80"),
        ("I’m burnt", "i am burned"), ("Venusaur is asleep", "foe is asleep"), ("i missed", "i missed"),
        ("opponent is not paralysed", "foe is not paralyzed"), ("foe has a sub", "foe has substitute"),
        ("action 2", "action 2"), ("foe uses surf", "foe uses Surf"),
        ("foe uses a Water move", "foe uses water"),
        ("foe uses Psychic", "foe uses psychic"), ("foe uses move psychic", "foe uses the move Psychic"),
        ("foe uses mirror move", "foe uses Mirror Move"), ("foe uses an attack", "foe uses damaging"),
    ],
)  # fmt: skip
def test_a3_conditions_are_read_as_people_type_them(typed, canonical):
    orders = f"{PLAIN}; if {canonical} then Protect"
    assert read(f"{PLAIN}; if {typed}, then use protect") == read(orders) == (orders, "")


def test_a3_only_the_challenger_may_test_the_foes_move():
    assert read(f"{PLAIN}; if foe is asleep then Fly", challenger=False)[1] == ""
    answer = refusal(read, f"{PLAIN}; if foe uses water then Fly", challenger=False)
    assert answer.startswith("Only the challenger may test the foe's move, as foe uses water does.")


@pytest.mark.parametrize(
    ("third", "answer"),
    [
        ("flamethrowr",
         "I don't know a move called flamethrowr. The nearest that Charizard can use is Flamethrower."),
        ("thunder pnuch",
         "I don't know a move called thunder pnuch. The nearest that Charizard can use is Thunder Punch."),
        ("surf", "Charizard can't learn Surf. The nearest that it can use is Flamethrower."),
        ("roost", "Roost is a recovery, and those are against the rules. Charizard could use Protect."),
        ("chill", "Chill is against the rules. You could use Protect."),
        ("attract",
         "Attract is not supported. It depends on gender, and Pokémon have none here. "
         "Charizard could use Confide."),
        ("fly + dig",
         "Combinations such as fly + dig are not supported. Use one move an action, such as Fly."),
        ("substitute 30", "Substitute comes in sizes 15, 20 or 25."),
        ("dig; if foe uses surff then fly", "I can't test surff. The nearest condition is foe uses Surf."),
        ("dig; if my hp < 30% then fly", "I can't test my hp < 30%. The nearest condition is my hp < 30."),
        ("dig; if i missed then surf",
         "Charizard can't learn Surf. The nearest that it can use is Flamethrower."),
    ],
)  # fmt: skip
def test_a5_bad_orders_get_the_reason_and_the_nearest_legal_choice(third, answer):
    assert refusal(read, f"ember ~ fly ~ {third}") == answer


@pytest.mark.parametrize("clause", ["iff i missed then fly", "if i missed fly", "when foe is asleep: fly"])
def test_a5_a_garbled_substitution_is_never_taken_for_flavour(clause):
    assert refusal(read, f"{PLAIN}; {clause}").endswith("Write it like if my hp < 30 then Protect.")


@pytest.mark.parametrize("tail", ["else fly", ", otherwise use fly", "or dig", "; or else dig"])
def test_a5_an_else_is_never_dropped_in_silence(tail):
    orders = f"{PLAIN}; if i missed then Protect"
    assert refusal(read, f"{orders} {tail}").endswith(f"is used. Try !orders {orders}.")
    assert read(f"{PLAIN} or else!") == (PLAIN, "or else!")


def test_a5_draining_attacks_and_struggle_are_legal():
    orders = "Giga Drain ~ Leech Seed ~ Struggle"
    assert read_orders(orders, VENUSAUR, CHARIZARD, challenger=False) == (orders, "")


def test_orders_can_be_built_a_move_at_a_time():
    partial = [read_partial_orders(text, CHARIZARD) for text in ("", "ember ~", "ember ~ fly", PLAIN)]
    assert partial == [(), ("Ember",), ("Ember", "Fly"), None]


@pytest.mark.parametrize(
    "condition",
    [
        "action 2", "my hp < 30", "foe energy >= 5", "i missed", "foe missed", "i have no substitute",
        "foe has substitute", "i am burned", "foe is not asleep", "foe uses Surf",
        "foe uses the move Psychic", "foe uses protective and action 1",
    ],
)  # fmt: skip
def test_in_english_the_table_reads_orders_as_they_are_typed(condition):
    orders = f"Surf ~ Surf ~ Surf; if {condition} then Protect; if i missed then Dig"
    assert words(orders_in_words(orders)) == orders

import re

import pytest

from cardtable.games.pokermon.battle import best_moves, fresh
from cardtable.games.pokermon.offers import LONGEST_COMMAND
from cardtable.plugin import FACE_DOWN, Gauge, Move, Refusal
from tests.support.pokermon import ANN, ATTACK, BOB, CAT, GAME, IDLE, Table, words

PICKS = best_moves(fresh("charizard"), fresh("venusaur"))
ONE, TWO, THREE, FOUR = (pick.name for pick in PICKS)


@pytest.fixture
def battle():
    return Table(5000, 5000, species=("charizard", "venusaur")).play("challenge 2")


def test_a_betting_prompt_has_the_price_the_pot_the_stack_and_the_board():
    table = Table(5000, 5000).play("call", "check", "bet 60")
    assert words(GAME.ask(table.public)) == (
        "Ann, your move: $60 to call · pot $160 · you have $4,950 · board 2♣ 3♦ 7♣"
    )


def test_a_bare_challenge_asks_for_its_target():
    table = Table(5000, 5000, 400, hp={BOB: 77}).play("allin")
    assert [(offer.command, words(offer.label)) for offer in table.refused("challenge").offers] == [
        ("challenge 2", "Bob: Snorlax, 77 HP"),
        ("challenge 3", "Cat: Snorlax, 130 HP, may refuse"),
    ]


def test_a_battle_prompt_has_hp_four_moves_with_damage_a_line_to_copy_and_auto(battle):
    question = words(GAME.ask(battle.public))
    assert "Your Charizard (100/100 HP) against Venusaur (100/100 HP)." in question
    for number, pick in enumerate(PICKS, 1):
        assert f"({number}) {pick.name} {pick.damage}" in question
    line = re.search(r"!(orders .*)", question)[1]
    assert battle.read(ANN, line) == battle.read(ANN, "orders suggested")
    assert battle.commands == ["pick 1", "pick 2", "pick 3", "pick 4", "orders suggested", "auto"]


@pytest.mark.parametrize(("hp", "warned"), [(130, False), (20, True)])
def test_a_battle_prompt_warns_when_a_knock_out_is_possible(hp, warned):
    table = Table(5000, 5000, species=("snorlax", "magikarp"), hp={ANN: hp}).play("challenge 2")
    assert ("Your Snorlax could be knocked out" in words(GAME.ask(table.public))) == warned


def test_three_taps_give_the_orders(battle):
    second = battle.refused("pick 2")
    assert words(second.phrase) == f"So far: {TWO}. And your second move?"
    third = battle.refused(second.offers[0].command).offers
    assert [offer.command for offer in third] == [f"orders 2~1~{number}" for number in range(1, 5)]
    assert battle.play(third[3].command).said == [f"Ann orders Charizard: {TWO} ~ {ONE} ~ {FOUR}"]


@pytest.mark.parametrize("typed", ["orders", "orders 2", "orders dragon dance, will o wisp"])
def test_too_few_moves_get_a_whole_line_to_type_where_there_are_no_buttons(battle, typed):
    (hint,) = (words(offer.hint) for offer in battle.refused(typed).offers if offer.hint)
    assert battle.play(hint.partition("!")[2]).turn == BOB


def test_three_bare_numbers_answer_a_battle_prompt(battle):
    assert battle.play(f"{GAME.number_command} 2 1 4").said == [
        f"Ann orders Charizard: {TWO} ~ {ONE} ~ {FOUR}"
    ]


def test_a_menu_that_follows_typed_moves_keeps_them_and_stays_short(battle):
    offers = battle.refused("orders dragon dance, will o wisp").offers
    assert max(len(offer.command.encode()) for offer in offers) <= LONGEST_COMMAND
    assert battle.read(ANN, offers[0].command).detail == f"Dragon Dance ~ Will-O-Wisp ~ {ONE}"


@pytest.mark.parametrize(
    "typed", ["1 2 3", "123", "1~2~3", "1 > 2 > 3", "1, 2, 3.", "1/2/3", f"1 ~ {TWO} ~ 3"]
)
def test_moves_may_be_given_by_their_numbers(battle, typed):
    assert battle.read(ANN, f"orders {typed}") == Move("orders", detail=f"{ONE} ~ {TWO} ~ {THREE}")


def test_numbers_in_a_substitution_are_not_moves(battle):
    assert battle.read(
        ANN, "orders 1 ~ Substitute 15 ~ 1; if my hp < 9 and action 3 then Protect"
    ).detail == (f"{ONE} ~ Substitute 15 ~ {ONE}; if my hp < 9 and action 3 then Protect")


def test_bad_orders_change_nothing_and_get_the_reason(battle):
    assert battle.refusal("orders 1 5 1") == "There's no move 5 in the list. Give 1 to 4, or a move's name."
    assert "Flamethrower" in battle.refusal("orders Flamethrowr ~ 1 ~ 1")
    with pytest.raises(Refusal):
        GAME.play(battle.state, ANN, Move("orders", detail="Surf ~ Surf ~ Surf"), battle.chance)


def test_a1_the_challenger_gives_orders_in_public_before_the_target(battle):
    assert battle.refusal("auto", BOB) == "The hand is waiting for battle orders from Ann."
    assert GAME.safe_move(battle.public, ANN) == Move("auto")
    assert battle.play("auto").said[0].startswith("Ann orders Charizard: ")
    assert battle.turn == BOB


def test_a13_the_sums_of_the_last_battle_are_there_on_request():
    table = Table(5000, 5000, 5000)
    with pytest.raises(Refusal, match=r"battle_sums\.none"):
        GAME.look(table.public, "sums", "")
    table.play("challenge 2", ATTACK, IDLE)
    damage = re.findall(r"= (\d+) damage", words(GAME.look(table.public, "sums", "")))
    assert (len(damage), sum(map(int, damage))) == (3, 130 - table.hp[BOB])


def test_status_shows_stacks_hp_and_card_backs():
    table = Table(5000, 5000, 300, 5000, hp={BOB: 60}).play("allin", "fold")
    text, scene = GAME.describe_table(table.public)
    assert words(text).splitlines() == [
        "Hand 1 · blinds $25/$50, doubling in 5 hands",
        "Pot $375",
        "1. Ann $4,975 (Snorlax 130/130): bet $25, to move",
        "2. Bob $4,950 (Snorlax 60/130): bet $50",
        "3. Cat $0 (Snorlax 130/130): dealer, bet $300, all in",
        "4. Dan $5,000 (Snorlax 130/130): folded",
    ]
    assert [seat.mood for seat in scene.seats] == ["turn", "playing", "playing", "folded"]
    assert (scene.seats[BOB].gauge, scene.seats[BOB].cards) == (Gauge("Snorlax", 60, 130), (FACE_DOWN,) * 2)


def test_a_showdown_is_drawn_with_the_shown_cards_the_pot_and_hp_bars():
    table = Table(5000, 5000, 5000, hp={CAT: 60}).play("fold").check_down()
    (scene,) = (event.scene for event in table.step.events if event.scene and event.audience is None)
    assert (words(scene.title), words(scene.caption), len(scene.cards)) == (
        "Hand 1 · showdown",
        "Pot $100",
        5,
    )
    assert [(seat.mood, words(seat.cards), words(seat.note), seat.gauge.value) for seat in scene.seats] == [
        ("winner", "A♠ A♥", "a pair of aces · wins $100", 130),
        ("playing", "K♠ K♥", "a pair of kings", 130),
        ("folded", "", "", 70),
    ]


def test_the_end_is_drawn_in_order_of_place_and_shows_no_folded_card():
    table = Table(5000, 5000).remove(ANN)
    (scene,) = (event.scene for event in table.step.events if event.scene)
    assert [(seat.seat, seat.mood, list(seat.cards)) for seat in scene.seats] == [
        (BOB, "winner", []),
        (ANN, "out", []),
    ]


def test_cards_gives_the_hand_the_board_and_the_price():
    table = Table(5000, 5000).play("call", "check", "bet 60")
    assert words(GAME.describe_hand(GAME.view(table.state, ANN), ANN)[0]) == (
        "Hand 1: you hold A♠ A♥ · board 2♣ 3♦ 7♣ · a pair of aces\nPot $160 · $60 to call · you have $4,950"
    )


def test_the_menu_of_targets_gives_each_match_up_and_the_risk_of_a_knock_out():
    table = Table(5000, 5000, 5000, species=("magikarp", "machamp"), hp={CAT: 70})
    menu = table.refused("challenge")
    assert words(menu.phrase).splitlines()[1:] == [
        "Your Snorlax (70/130 HP) would face:",
        "1. Ann's Magikarp (80/80 HP): you deal about 24 a move and take 10",
        "2. Bob's Machamp (100/100 HP): you deal about 23 a move and take 32 · ⚠ you could be knocked out",
    ]
    assert [offer.tone for offer in menu.offers] == ["plain", "danger"]


def test_the_target_is_told_the_stake(battle):
    question = words(GAME.ask(battle.play("orders 1 2 1").public))
    assert "At stake: deal more damage than Ann, or fold this hand." in question


def test_the_winner_is_told_what_a_free_check_is():
    table = Table(5000, 5000, 5000).play("challenge 1", ATTACK, IDLE)
    assert "!check counts as a call but costs nothing" in words(GAME.ask(table.public))


def test_a_hurt_pokemons_hp_stands_beside_its_trainers_stack():
    table = Table(5000, 5000, hp={ANN: 60})
    for said in (GAME.ask(table.public), GAME.describe_hand(GAME.view(table.state, ANN), ANN)[0]):
        assert words(said).endswith("you have $4,975 · Snorlax 60/130 HP")


def test_the_report_is_short_and_kept_and_the_dice_are_there_on_request():
    table = Table(5000, 5000, 5000).play("challenge 1", ATTACK, IDLE)
    _, report, verdict = table.step.events
    assert (report.keep, verdict.keep, len(words(report.phrase).splitlines())) == (True, True, 4)
    assert "Dice:" not in words(report.phrase) and "Dice:" in words(GAME.look(table.public, "sums", ""))
    hp = [beat.gauges[ANN] for beat in report.playback.beats]
    assert 130 > hp[0] > hp[1] > hp[2] == hp[3] == table.hp[ANN]


def test_each_deal_begins_a_new_hand():
    events = Table(5000, 5000).play("fold").step.events
    assert [words(event.phrase)[:7] for event in events if event.new_hand] == ["Hand 2."]


@pytest.mark.parametrize(
    "typed", ["{0}\n{1}\n{0}", "1. {0}\n2. {1}\n3. {0}", "1\n2\n1", "\n{0} ~ {1} ~ {0};", "1 2 1"]
)
def test_orders_may_run_over_several_lines(battle, typed):
    line = f"orders {typed.format(ONE, TWO)}\nif my hp < 30 then Protect"
    assert battle.read(ANN, line).detail == f"{ONE} ~ {TWO} ~ {ONE}; if my hp < 30 then Protect"


def test_no_button_or_example_repeats_a_move_that_would_fail():
    table = Table(5000, 5000, species=("tinkaton", "togekiss")).play("challenge 2")
    menu = table.refused("pick 1")
    assert "Gigaton Hammer" in words(menu.phrase)
    assert [offer.command for offer in menu.offers] == ["pick 1~2", "pick 1~3", "pick 1~4"]
    assert words(menu.offers[0].hint).endswith("Gigaton Hammer ~ 2 ~ 1")


def test_all_that_a_pages_picker_lists_can_be_ordered(battle):
    picker = GAME.picker(battle.public, ANN)
    assert GAME.picker(battle.public, BOB) is None and picker.picks[0].text == ONE
    for pick in picker.picks:
        assert words(pick.detail) and battle.read(ANN, f"orders {picker.joint.join([pick.text] * 3)}")
    for condition in picker.conditions:
        for value in (
            [pick.text for pick in condition.values if words(pick.label)] or condition.bounds or [""]
        ):
            rule = picker.rule.format(conditions=condition.text.format(value), pick=ONE)
            assert words(condition.label) and battle.read(ANN, f"orders 1 1 1{rule}").detail.endswith(rule)


def test_nine_seats_and_a_battle_prompt_leave_room_for_events_in_a_caption():
    hole = "As Ah, Ks Kh, Qs Qh, Js Jh, Ts Th, 9s 9h, 6s 6h, 5s 5h, Ad Ac"
    table = Table(*[5000] * 9, hole=hole, hp={ANN: 20}).play(*["call"] * 6, "challenge 1", "auto")
    assert len(words(GAME.describe_table(table.public)[0]) + words(GAME.ask(table.public))) < 750

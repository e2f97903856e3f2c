import pytest

from cardtable.games.pokermon.battle import Fighter, fresh, unsupported_abilities
from cardtable.games.pokermon.battle.editions import FIRST
from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.showdown import table
from tests.support.battle import CRITICAL, LUCKY, bout, dummy, outcomes, real, spent


def test_all_of_a_pokemons_abilities_work_at_once():
    assert bout("Bullet Punch ~ Fury Cutter", me=real("scizor", hp=30), foe=dummy()).dealt == [11, 13]


def test_exactly_the_healing_abilities_are_off():
    off = {name for name, _ in table("abilities").values()} & {
        ability.name for ability in map(ability_by_id, table("abilities")) if ability.standing == "off"
    }
    assert off == {
        "Cheek Pouch", "Dry Skin", "Earth Eater", "Hospitality", "Ice Body", "Poison Heal", "Rain Dish",
        "Regenerator", "Volt Absorb", "Water Absorb", "Grassy Surge", "Seed Sower", "Triage", "Healer",
        "Hydration", "Natural Cure", "Shed Skin",
    }  # fmt: skip
    assert bout("Surf", foe=dummy("waterabsorb")).dealt == [9]


def test_an_ability_that_an_edition_does_not_support_is_named():
    assert unsupported_abilities(Fighter("mimikyu", 90, edition=FIRST)) == ("Disguise",)
    assert unsupported_abilities(fresh("mimikyu")) == ()


@pytest.mark.parametrize(
    ("ability", "move"),
    [("blaze", "Ember"), ("overgrow", "Leafage"), ("swarm", "Fury Cutter"), ("torrent", "Bubble")],
)
def test_a_pinch_ability_adds_2_for_its_type_below_a_third_of_hp(ability, move):
    assert bout(f"{move} ~ Pound", me=dummy(ability, hp=36)).dealt == [6, 4]
    assert bout(move, me=dummy(ability, hp=30, max_hp=90)).dealt == [4]


@pytest.mark.parametrize(
    ("me", "mine", "theirs", "dealt"),
    [
        (dummy("adaptability", "Water"), "Surf ~ Pound", "", [14, 4]),
        (dummy("analytic"), "Pound ~ Pound", "Quick Attack", [6, 4]),
        (dummy("ironfist"), "Mach Punch ~ Pound", "", [6, 4]),
        (dummy("reckless"), "Wave Crash ~ Pound ~ Jump Kick", "", [14, 4, 12]),
        (dummy("sheerforce"), "Ember ~ Pound", "", [6, 4]),
        (dummy("sandforce"), "Rock Throw ~ Rock Throw ~ Pound", "Sandstorm", [5, 7, 4]),
        (dummy("guts"), "Pound ~ Pound ~ Ember", "Will-O-Wisp", [4, 7, 4]),
        (dummy("hustle"), "Pound ~ Ember", "", [7, 4]),
        (dummy("technician"), "Swift ~ Slash ~ Bullet Seed", "", [9, 7, 14]),
        (dummy("hugepower"), "Pound ~ Ember", "", [7, 4]),
        (dummy("purepower"), "Pound", "", [7]),
        (dummy("toughclaws strongjaw"), "Pound ~ Bite ~ Ember", "", [6, 11, 4]),
        (real("mew", abilities="protean"), "Surf ~ Ember ~ Surf", "", [12, 4, 12]),
        (dummy("pixilate", "Fairy"), "Pound", "", [9]),
        (dummy("contrary"), "Overheat ~ Overheat", "", [13, 17]),
    ],
)
def test_attacking_abilities_add_to_the_sum(me, mine, theirs, dealt):
    assert bout(mine, theirs, me=me).dealt == dealt


@pytest.mark.parametrize(
    ("foe", "mine", "dealt"),
    [
        (dummy("sturdy"), "Pound ~ Surf", [3, 8]),
        (dummy("filter", "Fire"), "Surf ~ Pound", [11, 4]),
        (dummy("solidrock", "Fire"), "Surf ~ Pound", [11, 4]),
        (dummy("thickfat", "Grass"), "Flamethrower ~ Ice Beam ~ Sludge Bomb", [9, 9, 14]),
        (dummy("thickfat", "Water", "Ice"), "Ice Beam", [3]),
        (dummy("multiscale"), "Surf ~ Surf ~ Strength", [5, 5, 4]),
        (dummy("multiscale", hp=109), "Surf", [9]),
        (dummy("levitate"), "Earthquake ~ Bulldoze ~ Earth Power", [9]),
        (dummy("levitate"), "Fissure ~ Magnitude ~ Dig", []),
        (dummy("furcoat"), "Strength ~ Surf", [5, 9]),
    ],
)
def test_defending_abilities_take_from_the_sum(foe, mine, dealt):
    assert bout(mine, foe=foe, dice=LUCKY).dealt == dealt


def test_sheer_force_loses_the_secondary_effect():
    assert bout("Ember", me=dummy("sheerforce"), dice=LUCKY).foe.status == ""


def test_hustle_has_four_fifths_of_the_accuracy():
    assert outcomes(bout("Pound ~ Pound ~ Surf", me=dummy("hustle"), dice={100: [80, 81]}).me) == [
        "hit",
        "missed",
        "hit",
    ]


def test_snipers_critical_hits_add_5():
    assert bout("Pound", me=dummy("sniper"), dice=CRITICAL).dealt == [9]


def test_flash_fire_is_immune_to_fire_and_then_adds_3_to_its_own():
    fought = bout("Ember ~ Ember ~ Ember", "Ember ~ Ember", me=dummy("flashfire"))
    assert (fought.dealt, fought.taken) == ([4, 7, 7], [])


def test_pressure_makes_the_foes_moves_cost_2_more():
    assert spent(bout("Pound ~ Agility ~ Surf", foe=dummy("pressure")).me) == 5 + 9 + 9


@pytest.mark.parametrize("ability", ["roughskin", "ironbarbs"])
def test_rough_skin_returns_a_quarter_of_contact_damage(ability):
    assert bout("Megahorn ~ Surf", foe=dummy(ability)).me.hp == 110 - 3


def test_intimidate_lowers_attack_on_entry_unless_an_ability_answers_it():
    stages = [
        bout(me=dummy("intimidate"), foe=dummy(ability)).foe.stages["atk"]
        for ability in ("", "innerfocus", "clearbody", "defiant", "guarddog")
    ]
    assert stages == [-1, 0, 0, 1, 1]


def test_mold_breaker_ignores_defences_but_not_what_answers_a_hit():
    fought = bout(
        "Earthquake ~ Strength ~ Glare",
        me=dummy("moldbreaker"),
        foe=dummy("levitate roughskin limber synchronize"),
    )
    assert (fought.dealt, fought.me.hp, fought.foe.status, fought.me.status) == ([10, 8], 108, "par", "par")


def test_magic_bounce_sends_a_status_move_back_once():
    fought = bout("Toxic", me=dummy("magicbounce"), foe=dummy("magicbounce"))
    assert (fought.me.status, fought.foe.status, fought.foe.score) == ("tox", "", 3)


def test_stance_change_attacks_as_a_blade_and_guards_as_a_shield():
    fought = bout("Splash ~ Splash ~ Peck", "Surf ~ Surf ~ Surf", me=real("aegislash", stats={"spe": 200}))
    assert (fought.dealt, fought.taken) == ([6], [8, 8, 12])

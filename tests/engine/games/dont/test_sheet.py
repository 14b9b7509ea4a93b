import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.common.fifth.setups import card, d20s, give, hp
from tests.engine.games.dont.setups import fight, hero
from tests.table import Table


@pytest.mark.parametrize(
    ("level", "rank"), [(1, 2), (4, 2), (5, 3), (9, 4), (13, 5), (16, 5), (17, 6), (20, 6)]
)
def test_rank_is_the_proficiency_bonus(level, rank):
    table = hero(f"level {level}")
    assert (table.field("Ash", "Rank"), hp(table, "Ash")) == (str(rank), rank * 13)


@pytest.mark.parametrize(
    ("stats", "maximum"),
    [
        ("", 26),
        ("wizard", 26),
        ("barbarian", 38),
        ("class fighter", 32),
        ("ranger", 32),
        ("paladin, level 5", 48),
        ("class barbarian + fighter", 26),
    ],
)
def test_hp_is_rank_times_con_with_a_bonus_for_one_hardy_class(stats, maximum):
    assert hero(stats).field("Ash", "HP") == f"{maximum}/{maximum}"


def test_hp_follows_con_and_rank_and_keeps_wounds():
    table = hero("level 4").harm("Ash", 6)
    assert table.on("Ash", c.LevelUp, []).field("Ash", "HP") == "33/39"
    assert table.set("Ash", con=14).field("Ash", "HP") == "36/42"


def test_swapping_con_changes_hp():
    assert hero().on("Ash", c.Choose, key="Swap scores", value="Str and Con").field("Ash", "HP") == "28/28"


def test_creation_rolls_only_the_scores():
    table = Table("dont").create("Ash", dice=[5, 4, 4, 1] * 6)
    assert table.status("Ash") == "HP 26/26 · AC 12 · Injuries 0"


def test_a_class_brings_saves_skills_and_a_kit_but_keeps_a_chosen_weapon():
    table = hero("fighter, weapon warhammer")
    assert (table["Ash"].main_hand, table.field("Ash", "AC")) == ("Warhammer", "18")
    rolls = [
        table.check("Ash", what, [10]).rolls[0].total for what in ("athletics", "con save", "int", "medicine")
    ]
    assert rolls == [14, 13, 10, 11]
    assert d20s(table.check("Ash", "stealth")) == "2d20kl1"


def test_an_untrained_weapon_adds_no_rank():
    table = give(hero("wizard"), "Longsword")
    assert "Longsword +2" in card(table, "Ash")
    assert "Longsword +4" in card(table.set("Ash", training="martial"), "Ash")


def test_a_spell_is_recorded_as_an_attack():
    table = fight(
        give(hero("wizard").set("Ash", int=16), "Fire bolt", stats="damage 1d10, spell, ranged, fire")
    )
    assert [roll.total for roll in table.cast("Ash", "fire bolt", "Dummy", [10, 7]).rolls] == [15, 7]
    assert table["Ash"].main_hand == "Quarterstaff"


def test_another_spell_is_announced_with_the_save_dc():
    assert "casts Sleep (save DC 11)" in hero("cleric").cast("Ash", "Sleep", dice=[]).text


def test_inspiration_buys_advantage_once():
    table = hero("inspiration 1")
    assert d20s(table.check("Ash", "str", how=("inspiration",))) == "2d20kh1"
    with pytest.raises(Refusal, match="no inspiration"):
        table.check("Ash", "str", how=("inspiration",))
    assert d20s(table.check("Ash", "str")) == "1d20"


def test_great_weapon_fighting_is_reported_as_missing():
    topic = next(topic for topic in hero().game.content.topics() if topic.name == "Great Weapon Fighting")
    assert "missing" in topic.text


def load(table):
    return table.game.items.load(table["Ash"])


def test_the_carry_limit_is_strength_and_going_over_encumbers():
    table = hero()
    assert load(table) == "Carry 3/14"
    assert load(give(table, "Torch", count=11)) == "Carry 14/14"
    assert (load(give(table, "Torch")), table.field("Ash", "Speed")) == ("Carry 15/14 · encumbered", "20")


@pytest.mark.parametrize(
    ("item", "stats", "place", "slots"),
    [
        ("500 gp", "", None, 0),
        ("Signet ring", "", None, 0),
        ("Backpack", "", None, 0),
        ("Barrel", "", None, 0),
        ("Robes", "", "worn", 0),
        ("Robes", "", None, 1),
        ("Ring of warmth", "tiny, magic", None, 0),
        ("Ring of warmth", "tiny, magic", "worn", 1),
        ("Cloak of shade", "clothes, magic", "worn", 1),
        ("Elven mail", "ac 13, magic", "worn", 1),  # the leather that it replaces
        ("Shield", "", "off hand", 1),
    ],
)
def test_what_counts_against_the_limit(item, stats, place, slots):
    assert load(give(hero(), item, place=place, stats=stats)) == f"Carry {3 + slots}/14"


def test_worn_armour_counts_without_training():
    assert load(give(hero("wizard"), "Leather armour")) == "Carry 4/14"


def test_a_bundle_is_one_item_and_never_runs_out():
    table = fight(give(hero("weapon shortbow"), "Arrows", count=40)).attack("Ash")
    assert (load(table), table["Ash"].count("Arrows")) == ("Carry 4/14", 41)


def test_rations_cannot_be_bundled():
    table = hero().on("Ash", c.RemoveItem, item="Rations", count=2)
    with pytest.raises(Refusal, match="cannot be bundled"):
        give(table, "Rations", stats="bundle")


def test_the_sheet_says_what_armour_gives_and_costs():
    assert "Chain mail 16\n↳ disadvantage to hide\nShield +2" in card(hero("fighter"), "Ash")
    assert "Chain mail 16\n↳ untrained" in card(give(hero("wizard"), "Chain mail", place="worn"), "Ash")


def test_a_wizard_is_not_told_to_swap_away_its_intelligence():
    assert "Swap" not in card(Table("dont").create("Ash", "8 10 10 18 10 10, wizard"), "Ash")
    assert "Str and Int" in card(Table("dont").create("Ash", "8 10 10 18 10 10, fighter"), "Ash")

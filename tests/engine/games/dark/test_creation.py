import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.dark.setups import alone

NAMES = "Strength Agility Constitution Intelligence Wisdom Instinct Willpower Charisma Blood Shadow"
FLAT = "6 6 6 6 6 6 5 5 5 5"


def scores(table):
    return [int(table.field("Ash", name)) for name in NAMES.split()]


def sheet(table):
    return {section.title: " · ".join(section.lines) for section in table.game.sheets.describe(table["Ash"])}


def test_ten_attributes_stand_in_three_groups():
    shown = sheet(alone("breaker"))
    assert shown["Body"] == "Strength 9 · Agility 4 · Constitution 8"
    assert shown["Mind"] == "Intelligence 3 · Wisdom 4 · Instinct 6"
    assert shown["Essence"] == "Willpower 7 · Charisma 6 · Blood 8 · Shadow 2"


@pytest.mark.parametrize("build", ["", "wanderer", "breaker", "shadow fighter", "hexer"])
def test_every_build_is_legal_and_armed(build):
    table = alone(build)
    assert sum(scores(table)) == 57
    ranks = [table.field("Ash", name) for name in ("Blood Rage", "Shadow Fighting", "Instinct Fighting")]
    assert sorted(ranks) == ["0", "0", "1"]
    assert table["Ash"].equipped("weapon") and table["Ash"].equipped("armour")
    assert "ask the GM" not in table.text


def test_the_breaker_has_six_dice_with_or_without_blood_rage():
    table = alone("The Breaker")
    assert scores(table) == [9, 4, 8, 3, 4, 6, 7, 6, 8, 2]
    assert "Strength + Constitution 6d6" in sheet(table)["Fighting"]
    assert "Strength + Blood 6d6" in sheet(table)["Fighting"]
    table.set("Ash", Blood_Rage=0)
    assert "Blood" not in sheet(table)["Fighting"]
    assert table.status("Ash") == "Exhaustion 0 · Pool 6/6"


@pytest.mark.parametrize(
    ("ranks", "best"),
    [
        ({"Shadow_Fighting": 0}, "Strength + Agility 4d6"),
        ({"Shadow_Fighting": 0, "Instinct_Fighting": 1}, "Agility + Instinct 5d6"),
        ({}, "Agility + Shadow 6d6"),
    ],
)
def test_the_shadow_fighters_pool_grows_with_technique(ranks, best):
    table = alone("the shadow fighter").set("Ash", **ranks)
    assert scores(table) == [5, 8, 4, 6, 5, 8, 5, 4, 3, 9]
    assert best in sheet(table)["Fighting"]
    assert table.field("Ash", "Pool") == best[-3]


@pytest.mark.parametrize(
    ("folk", "expected"),
    [
        ("fog people", [6, 6, 6, 6, 6, 6, 6, 5, 5, 5]),
        ("fenfolk", [6, 6, 6, 6, 6, 7, 5, 5, 5, 5]),
        ("mountainfolk", [6, 6, 7, 6, 6, 6, 5, 5, 5, 5]),
        ("havenfolk", [6, 6, 6, 6, 6, 6, 5, 5, 6, 5]),
        ("hollowfolk", [6, 6, 6, 6, 6, 6, 5, 5, 5, 6]),
    ],
)
def test_a_folk_adds_one_to_its_attribute(folk, expected):
    assert scores(alone(f"{folk}, {FLAT}")) == expected
    assert scores(alone(FLAT).on("Ash", c.Choose, key="Folk", value=folk)) == expected


def test_a_finished_sheet_is_taken_as_typed():
    assert scores(alone("havenfolk, 9 4 8 3 4 6 7 6 8 2")) == [9, 4, 8, 3, 4, 6, 7, 6, 8, 2]


def test_a_few_typed_scores_leave_the_rest_to_make_up_the_points():
    typed = scores(alone("str 9, con 9, blood 9"))
    assert (typed[0], typed[2], typed[8], sum(typed)) == (9, 9, 9, 57)
    assert all(1 <= each <= 9 for each in typed)


@pytest.mark.parametrize("stats", ["9 9 9 9 9 9 9 9 9 9", "str 12"])
def test_an_illegal_spread_is_pointed_out(stats):
    assert "A new character spreads 56, from 1 to 9 each" in alone(stats).text


def test_points_move_one_at_a_time_and_never_grow():
    table = alone("breaker")
    with pytest.raises(Refusal, match="All 56 points are spent"):
        table.on("Ash", c.Choose, key="Raise", value="Shadow")
    table.on("Ash", c.Choose, key="Lower", value="Charisma")
    assert "Points to spend: 1" in sheet(table)[""]
    with pytest.raises(Refusal, match="no raise called"):
        table.on("Ash", c.Choose, key="Raise", value="Strength")
    table.on("Ash", c.Choose, key="Raise", value="Shadow")
    assert scores(table) == [9, 4, 8, 3, 4, 6, 7, 5, 8, 3]


def test_stats_reach_the_menus_and_the_fields():
    table = alone("havenfolk, blood rage, casting blood, weapon spear, shield, armour 2, exhaustion 1")
    expected = {"Blood Rage": "1", "Instinct Fighting": "0", "Casting": "Blood", "Armour tier": "2"}
    assert {name: table.field("Ash", name) for name in expected} == expected
    assert (table["Ash"].main_hand, table["Ash"].off_hand) == ("Spear", "Shield")
    assert not table["Ash"].item("Sword")
    assert table.status("Ash").startswith("Exhaustion 1")


def test_leaving_the_folk_that_gave_a_source_changes_the_casting_pair():
    table = alone("havenfolk, casting blood").on("Ash", c.Choose, key="Folk", value="Fenfolk")
    assert table.field("Ash", "Casting") == "Instinct"


def test_the_state_field_fells_kills_and_revives():
    table = alone("breaker")
    assert table.set("Ash", State="out").status("Ash") == "Exhaustion 6 · Pool 0/6 · out"
    assert table.set("Ash", status="dead").status("Ash").endswith("dead")
    assert table.set("Ash", State="alive").status("Ash") == "Exhaustion 5 · Pool 1/6"


def test_the_default_characters_technique_gives_its_best_pool():
    # Agility 8 + Instinct 9 is 17, and Agility 8 + Constitution 7 is 15.
    assert alone("").status("Ash") == "Exhaustion 0 · Pool 6/6"
    assert alone("instinct fighting 0").status("Ash") == "Exhaustion 0 · Pool 5/5"


def test_the_hexers_potion_is_stronger_than_the_staff_that_it_must_beat():
    table = alone("hexer").cast("Ash", "Doom", dc=3, how=("potion",), dice=[5, 2, 2, 2, 2, 2])
    assert "Doom works" in table.text

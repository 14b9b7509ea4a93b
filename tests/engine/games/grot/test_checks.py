import pytest

from engine.model import commands as c
from engine.model.house import CustomContent
from engine.refusal import Refusal
from tests.engine.games.grot.setups import fight, hero, instruct


def result(table):
    return table.rolls[-1].total, table.rolls[-1].outcome


@pytest.mark.parametrize(
    ("natural", "dc", "outcome"),
    [(8, 10, "success"), (7, 10, "failure"), (13, 15, "success"), (20, 30, "wild success"), (8, None, "")],
)
def test_a_check_is_a_d20_and_an_attribute(natural, dc, outcome):
    assert result(hero().check("Ash", "str", [natural], dc=dc)) == (natural + 2, outcome)


def test_a_natural_1_fails_whatever_the_total():
    assert result(hero().check("Ash", "dex", [1], dc=2)) == (4, "failure, and things go bad")


def test_advantage_and_the_gms_effects_change_a_check():
    assert result(hero().check("Ash", "str", [4, 15], edge=1))[0] == 17
    assert result(hero().afflict("Ash", "cursed", edge=-1, bonus="-2").check("Ash", "str", [4, 15]))[0] == 4


@pytest.mark.parametrize("what", ["wis", "str+dex", "", "dex+luck"])
def test_an_unknown_check_is_refused(what):
    with pytest.raises(Refusal):
        hero().check("Ash", what)


@pytest.mark.parametrize(
    ("what", "how", "total"),
    [("stealth", (), 17), ("lockpicking", (), 17), ("dex", ("thievish",), 17), ("per+thieving", (), 15)],
)
def test_a_thief_adds_a_d6_to_thievish_checks(what, how, total):
    assert result(hero("thief").check("Ash", what, [10, 4], how=how))[0] == total


def test_nobody_else_and_no_other_check_gets_the_thiefs_die():
    assert result(hero().check("Ash", "stealth", [10]))[0] == 13
    assert result(hero("thief").check("Ash", "dex", [10]))[0] == 13


def test_a_wizard_adds_1_to_knowledge():
    assert result(hero("wizard").check("Ash", "knowledge", [10]))[0] == 12
    assert result(hero("wizard").check("Ash", "int", [10]))[0] == 11


def test_heavy_armour_hampers_stealth_and_spells_only():
    table = hero("wizard, heavy")
    assert result(table.check("Ash", "stealth", [18, 5]))[0] == 8
    assert result(table.cast("Ash", "Rising Damp", dice=[18, 5]))[0] == 7
    assert result(table.check("Ash", "acrobatics", [18]))[0] == 21


def test_a_thief_rerolls_one_failed_check_a_day():
    table = hero("thief").check("Ash", "stealth", [2, 4], dc=15)
    assert result(table.take("Ash", "Reroll", [8])) == (15, "success")
    assert not table.check("Ash", "str", [2], dc=15).offers("Ash")
    assert table.rest("Ash", "night").check("Ash", "str", [2], dc=15).offers("Ash") == ["Reroll Strength"]


def test_no_reroll_follows_a_success_an_attack_or_another_package():
    assert not hero("thief").check("Ash", "str", [8], dc=10).offers("Ash")
    assert not fight("thief").attack("Ash", dice=[2]).offers("Ash")
    assert not hero().check("Ash", "str", [2], dc=10).offers("Ash")


def test_a_rerolled_save_takes_back_a_death():
    table = instruct(hero("thief"), "reroll", "ask").harm("Ash", 10).harm("Ash", 4, [2], save="dex", dc=15)
    assert table.field("Ash", "state") == "dead"
    assert table.take("Ash", "Reroll", [12]).field("Ash", "hp") == "1/10"


def test_save_me_rerolls_only_a_save_that_would_fell():
    table = hero("thief").harm("Ash", 4, [2], save="dex", dc=15)
    assert table.field("Ash", "reroll used") == "no"
    table.harm("Ash", 6, [2, 12], save="dex", dc=15)
    assert table.status("Ash") == "HP 6/10 · Negations 1/1" and table.field("Ash", "reroll used") == "yes"


def test_the_order_always_rerolls_known_failures_only():
    table = instruct(hero("thief"), "reroll", "always")
    assert table.check("Ash", "str", [3]).offers("Ash") == ["Reroll Strength"]
    assert table.harm("Ash", 6, [2, 12], save="dex", dc=15, half=True).field("Ash", "hp") == "7/10"


def test_a_spell_is_a_d20_and_intelligence_and_the_wizards_1():
    table = hero("wizard").cast("Ash", "rising", dice=[13], dc=15)
    assert result(table) == (15, "success") and table.rolls[0].label == "Ash casts Rising Damp"
    assert result(table.cast("Ash", "Summon Soup", dice=[13])) == (15, "")


def test_a_spell_needs_a_grimoire_but_no_package():
    table = hero()
    with pytest.raises(Refusal, match="no grimoire"):
        table.cast("Ash", "Curdle")
    table.on("Ash", c.AddItem, item="Grimoire of Bees")
    assert result(table.cast("Ash", "bees", dice=[13]))[0] == 14


def test_the_failure_range_grows_with_every_cast_until_a_nights_rest():
    table = hero("wizard").cast("Ash", "Rising Damp", dice=[2], dc=4)
    assert result(table)[1] == "success"
    assert result(table.cast("Ash", "Rising Damp", dice=[3], dc=15))[1] == "failure"
    assert result(table.cast("Ash", "Rising Damp", dice=[3], dc=4))[1].endswith("misfire")
    assert table.field("Ash", "failure range") == "4"
    assert result(table.check("Ash", "int", [3], dc=4))[1] == "success"
    assert table.rest("Ash", "night").field("Ash", "failure range") == "1"


def test_a_rerolled_spell_is_still_one_cast():
    table = hero("thief").on("Ash", c.AddItem, item="Grimoire").set("Ash", failure_range=3)
    table.cast("Ash", "Curdle", dice=[3], dc=5).take("Ash", "Reroll", [4])
    assert result(table) == (5, "success") and table.field("Ash", "failure range") == "4"


def test_a_monsters_failure_range_is_for_the_gm():
    table = fight(first="Brute").cast("Brute", "Curdle", dice=[9])
    assert [event.aside[:15] for event in table.events if "steady" in getattr(event, "text", "")] == [
        "Failure range 2"
    ]


def test_a_servers_spell_comes_as_a_grimoire():
    table = hero(pieces=[CustomContent("spell", "Bees", "text It hums, angrily.")])
    table.on("Ash", c.AddItem, item="grimoire of bees")
    assert table["Ash"].item("Grimoire of Bees").note == "It hums, angrily"
    assert table.game.commands.spells(table.scene, table.id("Ash")) == ["Bees"]


def odds(table, what, dc):
    return table.game.commands.chances(table.scene, table.id("Ash"), what, dc)


def test_odds_count_natural_rolls():
    assert odds(hero(), "str", 15).success == pytest.approx(8 / 20)
    assert odds(hero(), "str", 30).success == pytest.approx(1 / 20)
    assert odds(hero("heavy"), "stealth", 14).success == pytest.approx(1 / 4)
    assert odds(hero("thief"), "stealth", 15).success == pytest.approx(12.5 / 20)
    spell = odds(hero("wizard").set("Ash", failure_range=5), "Rising Damp", 3)
    assert spell.success == pytest.approx(15 / 20) and spell.lines == (("Misfire", pytest.approx(5 / 20)),)


@pytest.mark.parametrize(("bonus", "faces"), [("2", 10), ("1d4", 10.5), ("-1d4", 5.5)])
def test_odds_count_the_gms_effects(bonus, faces):
    assert odds(hero().afflict("Ash", "blessed", bonus=bonus), "str", 15).success == pytest.approx(faces / 20)


def test_odds_of_an_attack_use_the_weapon_in_hand():
    assert odds(hero(), "attack", 15).success == pytest.approx(9 / 20)  # +2 Str, +1 Warrior
    assert odds(hero("thief, bow"), "attack", 10).success == pytest.approx(14 / 20)  # +3 Dex


def test_a_spell_check_is_sent_to_cast():
    with pytest.raises(Refusal, match="failure range"):
        hero("wizard").on("Ash", c.Check, what="spell")


def test_a_spellbook_is_a_grimoire():
    table = hero().on("Ash", c.AddItem, item="Spellbook")
    assert "Ash improvises Zap" in table.on("Ash", c.Cast, spell="Zap", dice=[10]).text

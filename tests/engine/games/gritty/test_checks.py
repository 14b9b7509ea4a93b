import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.common.fifth.setups import d20s, give
from tests.engine.games.gritty.setups import hero


def test_a_check_adds_no_proficiency_and_meeting_the_number_succeeds():
    table = hero()
    assert table.check("Ash", "str", [10], dc=12).rolls[0].outcome == "success"
    assert table.check("Ash", "strength", [9], dc=12).rolls[0].outcome == "failure"


@pytest.mark.parametrize(
    ("what", "save", "total"), [("str", True, 13), ("wis", True, 11), ("dex save", False, 12)]
)
def test_a_save_adds_proficiency_only_if_marked(what, save, total):
    assert hero().check("Ash", what, [10], save=save).rolls[0].total == total


def test_natural_rolls_mean_nothing_on_checks():
    table = hero()
    assert table.check("Ash", "cha", [20], dc=20).rolls[0].outcome == "failure"
    assert table.check("Ash", "str", [1], dc=3, save=True).rolls[0].outcome == "success"


def test_edges_do_not_stack_and_cancel_out():
    table = hero().afflict("Ash", "inspired", edge=1)
    assert table.check("Ash", "int", [4, 17], edge=1).rolls[0].total == 17
    assert d20s(table.afflict("Ash", "poisoned").check("Ash", "int", edge=1)) == "1d20"


def test_an_unknown_check_lists_the_real_ones():
    with pytest.raises(Refusal, match=r"Choose from .*Strength"):
        hero().check("Ash", "luck")


@pytest.mark.parametrize(
    ("skill", "label", "total"),
    [
        ("perception", "Wisdom (Perception)", 11),
        ("athletics", "Strength (Athletics)", 12),
        ("Arc", "Intelligence (Arcana)", 10),
    ],
)
def test_a_skill_from_5e_is_a_plain_check_of_its_ability(skill, label, total):
    (roll,) = hero().check("Ash", skill, [10]).rolls
    assert (roll.label, roll.total) == (f"Ash's {label}", total)


def test_stealth_is_hiding_and_padded_armour_hampers_it():
    assert d20s(hero().check("Ash", "stealth")) == "2d20kl1"


def test_odds_follow_conditions():
    table = hero().afflict("Ash", "poisoned")
    assert table.game.commands.chances(table.scene, table.id("Ash"), "str", 12).notation == "2d20kl1+2"


def test_a_tribe_answers_every_prompt():
    table = hero()
    lines = table.scene.draw("tribe").text.splitlines()
    prompts = ["Settlement", "Theology", "Gods and spirits", "Prayer", "Common rite", "Festival"]
    assert [line.partition(":")[0] for line in lines] == prompts
    assert lines[2].count(";") == 2 and "{" not in "".join(lines)
    assert all(each.house for each in table.game.content.tables())


def petition(table, dice, detail=""):
    return table.on("Ash", c.Do, dice, ability="petition", detail=detail)


def test_a_petition_takes_what_is_named():
    table = petition(hero(), [], "quarterstaff")
    assert not table["Ash"].item("Quarterstaff") and "GM rules" in table.text
    assert "takes my singing voice" in petition(table, [], "my singing voice").text


def test_a_god_draws_from_what_is_precious():
    table = petition(give(hero(), "Amber bead"), [2])
    assert [item.name for item in table["Ash"].items] == ["Quarterstaff", "Padded armour"]


def test_nothing_answers_one_with_nothing_precious():
    table = petition(hero().on("Ash", c.RemoveItem, item="Padded"), [])
    assert "Nothing answers" in table.text and table["Ash"].item("Quarterstaff")

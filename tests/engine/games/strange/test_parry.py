import msgspec
import pytest

from engine.model import commands as c
from engine.model.codec import decode_creature
from engine.model.house import CustomContent
from engine.refusal import Refusal

CURTAIN = "Grit: Curtain of Iron"


def asking(table):
    return table.run(c.SetOrder(who=table.id("Ash"), kind="curtain", order="ask"))


def test_jacinda_deflects_the_satyrs_blow(table):
    table.create("Jacinda", "fighter, ac 15").start().add("Satyr").begin(first="Satyr")
    table.attack("Satyr", "Jacinda", [14, 3])  # 18 against 15, for 5
    assert table.status("Jacinda") == "HP 10/15 · Grit 3/3"
    assert table.offers("Jacinda") == [f"{CURTAIN} (5 damage, needs 4+)"]
    (roll,) = table.take("Jacinda", CURTAIN, [4]).rolls
    assert (roll.terms[0].dice, roll.total, roll.outcome) == ("1d8", 19, "deflected")
    assert table.status("Jacinda") == "HP 15/15 · Grit 2/3"


def test_a_parry_that_only_equals_the_attack_fails_and_costs_its_die(duel):
    table = duel(first="Brute").attack("Brute", dice=[15, 5]).take("Ash", CURTAIN, [3])
    assert (table.status("Ash"), table.offers("Ash")) == ("HP 10/15 · Grit 2/3", [])


def test_no_parry_is_offered_that_could_not_work(duel):
    assert duel(first="Brute").attack("Brute", dice=[19, 5]).offers("Ash")  # 22 against 15 + 8
    assert not duel(first="Brute").attack("Brute", dice=[20, 5]).offers("Ash")
    assert not duel("rogue", first="Brute").attack("Brute", dice=[12, 5]).offers("Ash")
    assert not duel().harm("Ash", 3).offers("Ash")


def test_of_two_blows_the_first_can_be_parried_but_then_not_the_second(duel):
    table = duel(first="Brute 1", count=2).attack("Brute 1", dice=[12, 4]).attack("Brute 2", dice=[12, 6])
    table.take("Ash", CURTAIN, [1], nth=0)
    assert (table.status("Ash"), table.offers("Ash")) == ("HP 9/15 · Grit 2/3", [])


def test_a_late_parry_does_not_use_the_next_rounds_reaction(duel):
    table = duel(first="Brute").attack("Brute", dice=[12, 4]).take("Ash", CURTAIN, [1])
    table.done("Ash").attack("Brute", dice=[12, 4]).take("Ash", CURTAIN, [1])
    assert table.status("Ash") == "HP 15/15 · Grit 1/3"


def test_a_heal_between_blows_stands_when_the_first_is_parried(duel):
    table = duel(first="Brute 1", count=2).attack("Brute 1", dice=[12, 4]).heal("Ash", 3)
    table.attack("Brute 2", dice=[12, 6]).take("Ash", CURTAIN, [1], nth=0)
    assert table.field("Ash", "HP") == "9/15"


def test_the_last_die_parries_the_blow_whose_wound_blocked_it(duel):
    table = asking(duel("grit 1/3", first="Brute")).attack("Brute", dice=[12, 15])
    assert table.status("Ash") == "HP 0/15 · Grit 0/3 · Wounds 1 · knocked out"
    assert table.take("Ash", CURTAIN, [1]).status("Ash") == "HP 15/15 · Grit 0/3"


def test_a_parry_takes_back_a_death(duel):
    table = asking(duel("body 1", first="Brute 1", count=2))
    table.attack("Brute 1", dice=[12, 15]).attack("Brute 2", "Ash", [12, 2])
    assert (table.status("Ash").endswith("dead"), len(table.offers("Ash"))) == (True, 1)
    assert table.take("Ash", CURTAIN, [1]).status("Ash") == "HP 13/15 · Grit 2/3"


@pytest.mark.parametrize(
    ("die", "status"), [(3, "HP 15/15 · Grit 2/3"), (2, "HP 0/15 · Grit 1/3 · Wounds 1 · knocked out")]
)
def test_save_me_tries_to_parry_a_blow_that_would_knock_out(duel, die, status):
    assert duel(first="Brute").attack("Brute", dice=[14, 15, die]).status("Ash") == status


def test_save_me_parries_an_earlier_blow_to_survive_a_trap(duel):
    table = duel(first="Brute").attack("Brute", dice=[12, 8])
    assert table.harm("Ash", 9, [1]).status("Ash") == "HP 6/15 · Grit 2/3"


def test_save_me_keeps_the_die_when_the_trap_is_too_much_anyway(duel):
    table = duel(first="Brute").attack("Brute", dice=[12, 8])
    assert table.harm("Ash", 15, []).status("Ash") == "HP 0/15 · Grit 2/3 · Wounds 1 · knocked out"


def test_a_higher_limit_lets_one_parry_take_a_second_die(duel):
    table = duel("grit limit 2", first="Brute").attack("Brute", dice=[20, 5]).take("Ash", CURTAIN, [4])
    assert table.offers("Ash") == [f"{CURTAIN} (5 damage, needs 5+)"]
    assert table.take("Ash", CURTAIN, [5]).status("Ash") == "HP 15/15 · Grit 1/3"


def test_a_parry_survives_saving_and_lapses_when_the_player_acts(duel):
    table = duel(first="Brute").attack("Brute", dice=[12, 4])
    assert decode_creature(table.game, msgspec.json.encode(table["Ash"])) == table["Ash"]
    offer = table["Ash"].offers[0].id
    with pytest.raises(Refusal, match="no longer open"):
        table.done("Ash").on("Ash", c.Take, offer=offer)


def test_a_servers_manoeuvre_adds_to_ac(duel):
    table = duel(
        "manoeuvres Duck", first="Brute", pieces=[CustomContent("manoeuvre", "Duck", "adds AC, bonus 2")]
    )
    assert table.attack("Brute", dice=[14, 5]).take("Ash", "Grit: Duck", [1]).field("Ash", "HP") == "15/15"


def test_a_monsters_parry_gives_away_no_ac(duel):
    table = duel(foe="grit 1, manoeuvres Curtain of Iron").attack("Ash", dice=[9, 1])
    assert table.offers("Brute") == [f"{CURTAIN} (4 damage)"]
    (roll,) = table.take("Brute", CURTAIN, [3]).rolls
    assert (roll.total, roll.outcome, table.field("Brute", "HP")) == (3, "deflected", "10/10")


def test_a_parrys_button_counts_damage_added_to_the_blow(duel):
    table = duel("rogue", foe="hp 30, grit 1, manoeuvres Curtain of Iron").attack("Ash", dice=[8, 3])
    assert table.take("Ash", "Grit: Twist", [5]).offers("Brute") == ["Grit: Curtain of Iron (11 damage)"]

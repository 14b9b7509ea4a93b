import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.common.fifth.setups import hp
from tests.engine.games.dont.setups import fight, hero, injuries, party


def test_at_0_hp_one_stays_awake_and_is_injured_by_the_fall_by_damage_and_by_each_turn():
    table = fight().harm("Ash", 26)
    assert (table.status("Ash"), table.up) == ("HP 0/26 · AC 12 · Injuries 1", ["Ash"])
    assert injuries(table.harm("Ash", 1)) == 2
    assert injuries(table.attack("Ash", dice=[2])) == 3


def test_the_books_huge_blow():
    table = hero("hp 5/26").harm("Ash", 27)
    assert (hp(table, "Ash"), injuries(table)) == (0, 3)


@pytest.mark.parametrize(("past", "expected"), [(9, 1), (10, 2), (19, 2), (25, 3)])
def test_each_full_10_past_0_adds_an_injury(past, expected):
    table = hero().harm("Ash", 26 + past)
    assert (injuries(table), table.field("Ash", "State")) == (expected, "alive")


def test_going_past_0_by_the_maximum_kills():
    assert hero("hp 5/26").harm("Ash", 31).field("Ash", "State") == "dead"


def test_a_bite_and_its_poison_are_one_injury():
    table = fight(hero("hp 0/26"), "Flying Snake", first="Flying Snake").attack(
        "Flying Snake", dice=[15, 1, 1, 1]
    )
    assert injuries(table) == 1


def test_monsters_drop_at_0():
    assert fight().harm("Dummy", 50).status("Dummy") == "HP 0/50 · AC 12 · dead"


def test_voiding_the_blow_takes_back_the_turns_injury_too():
    table = fight().harm("Ash", 26).done("Ash")
    assert injuries(table.on("Ash", c.Void, entry=table["Ash"].ledger[0].id)) == 0


def test_injuries_lower_every_d20_result_and_the_save_dc():
    table = fight(hero("cleric, injuries 3"))
    assert table.field("Ash", "Save DC") == "8"
    assert table.check("Ash", "int", [10]).rolls[0].total == 7
    assert table.check("Ash", "wis", [10], save=True).rolls[0].total == 10
    assert table.attack("Ash", dice=[10]).rolls[0].total == 11


def test_natural_rolls_are_read_on_the_die():
    assert fight(hero("injuries 9")).attack("Ash", dice=[20, 1, 1]).rolls[0].outcome == "critical hit"
    assert fight(hero("injuries 1")).set("Dummy", ac=5).attack("Ash", dice=[2, 1]).rolls[0].outcome == "hit"


def test_ten_injuries_kill_and_the_gm_can_take_that_back():
    table = fight(hero("injuries 8")).harm("Ash", 26).done("Ash")
    assert table.field("Ash", "State") == "dead"
    assert table.set("Ash", state="alive").status("Ash") == "HP 1/26 · AC 12 · Injuries 9"


def test_stabilizing_oneself_is_dc_10_medicine_and_saves_the_turns_injury():
    table = fight(hero("skills medicine")).harm("Ash", 26).act("Ash", "stabilize", dice=[8])
    assert (table.rolls[0].total, hp(table, "Ash"), injuries(table)) == (10, 1, 1)


def test_failing_to_stabilize_an_ally_costs_only_the_action():
    table = fight(party("Ash", "Bryn")).harm("Bryn", 26).act("Ash", "stabilize", dice=[8])
    assert (hp(table, "Bryn"), injuries(table, "Bryn"), table.up) == (0, 1, ["Bryn"])


def test_stabilize_works_outside_a_fight_and_only_at_0_hp():
    table = hero().harm("Ash", 26).on("Ash", c.Do, [10], ability="stabilize")
    assert hp(table, "Ash") == 1
    with pytest.raises(Refusal, match="nothing to stabilize"):
        table.on("Ash", c.Do, ability="stabilize")


def test_one_who_misses_a_turn_at_0_hp_tries_to_stabilize():
    assert hp(fight().harm("Ash", 26).run(c.Lapse(), [15]), "Ash") == 1

import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.dark.setups import alone, duel, exhaustion, faces, order, restart

RAGER = "breaker, blood rage 2"
TRICKSTER = "the shadow fighter, shadow fighting 2"
MASTER = "the shadow fighter, shadow fighting 3"


def buttons(table, name="Ash"):
    return table.offers(name)


# Blood Rage


def test_rage_buys_one_success_on_a_check_once():
    table = alone(RAGER).check("Ash", "str+con", dice=faces(2, 6), dc=3).take("Ash", "Rage", dice=[])
    assert "brings the roll to 3: a success" in table.text
    assert (exhaustion(table), buttons(table)) == (1, [])


@pytest.mark.parametrize(("stats", "successes"), [(RAGER, 1), (RAGER, 3), ("breaker", 2)])
def test_rage_is_offered_only_at_rank_two_and_where_it_would_help(stats, successes):
    assert not buttons(alone(stats).check("Ash", "str+con", dice=faces(successes, 6), dc=3))


def test_rage_on_a_save_takes_back_the_harm_that_felled_the_rager():
    table = order(alone(RAGER), "blood rage", "ask").harm("Ash", 6, dice=faces(1, 6), save="str+con", dc=2)
    assert table.take("Ash", "Rage").status("Ash") == "Exhaustion 1 · Pool 5/6"


@pytest.mark.parametrize(
    ("tired", "amount", "half", "expected"),
    [(0, 6, False, 1), (0, 6, True, 4), (0, 5, False, 5), (5, 2, False, 7), (0, 10, True, 10)],
)
def test_save_me_rages_on_a_save_only_to_stay_standing(tired, amount, half, expected):
    table = alone(f"{RAGER}, exhaustion {tired}")
    table.harm("Ash", amount, dice=faces(1, 6 - tired), save="str+con", dc=2, half=half)
    assert exhaustion(table) == expected


def test_rage_turns_a_miss_into_a_felling_blow():
    table = duel(RAGER, "pool 2").attack("Ash", dice=faces(1, 6) + faces(1, 2))
    table.take("Ash", "Rage", dice=[])
    assert exhaustion(table) == 1 and table.status("Ghoul") == "Exhaustion 2 · Pool 0/2 · out"


def test_rage_makes_a_hit_heavier_by_one():
    table = duel(RAGER, "pool 6").attack("Ash", dice=faces(2, 6) + faces(0, 6)).take("Ash", "Rage")
    assert (exhaustion(table), exhaustion(table, "Ghoul")) == (1, 4)
    assert table.fight.tallies[table.id("Ash")].dealt == 4


def test_the_target_can_answer_a_hit_that_rage_has_made_deadly():
    table = duel(RAGER, "pool 4, shadow fighting 3").attack("Ash", dice=faces(2, 6) + faces(0, 4))
    assert exhaustion(table.take("Ash", "Rage"), "Ghoul") == 0


def test_rage_costs_nothing_once_the_foe_is_down():
    table = duel(RAGER).attack("Ash", dice=faces(1, 6) + faces(1, 4)).harm("Ghoul", 4)
    with pytest.raises(Refusal, match="moment has passed"):
        table.take("Ash", "Rage")


@pytest.mark.parametrize(("tired", "dealt"), [(0, 2), (5, 0)])
def test_the_order_to_rage_always_spares_the_last_die(tired, dealt):
    table = order(duel(f"{RAGER}, exhaustion {tired}"), "blood rage", "always")
    assert exhaustion(table.attack("Ash", dice=faces(1, 6 - tired) + faces(1, 4)), "Ghoul") == dealt


def test_rage_in_defence_turns_a_narrow_hit_aside():
    table = duel(RAGER, "pool 4, weapon 2", first="Ghoul").attack("Ghoul", dice=faces(2, 4) + faces(1, 6))
    assert exhaustion(table) == 2
    assert exhaustion(table.take("Ash", "Rage")) == 1


def test_the_helpless_have_no_defence_to_rage_on():
    table = duel(f"{RAGER}, exhaustion 6", first="Ghoul").attack("Ghoul", "Ash", dice=faces(1, 4))
    assert (exhaustion(table), buttons(table)) == (8, [])


def test_a_master_halves_one_hit_a_fight_rounding_up():
    table = duel("breaker, blood rage 3", "pool 5, weapon 1", first="Ghoul")
    table.attack("Ghoul", dice=faces(5, 5) + faces(0, 6))
    assert table.take("Ash", "Halve 5").status("Ash") == "Exhaustion 3 · Pool 3/6 · Halvings 0/1"
    table.done("Ash").attack("Ghoul", dice=faces(2, 5) + faces(0, 3))
    assert (exhaustion(table), buttons(table)) == (5, [])
    assert table.gm(c.End).field("Ash", "Halvings") == "1/1"


# Shadow Fighting


def test_vanishing_costs_a_net_success_and_bars_melee_until_the_next_turn():
    table = duel(TRICKSTER, "pool 6").attack("Ash", dice=faces(3, 6) + faces(0, 6)).take("Ash", "Vanish")
    assert exhaustion(table, "Ghoul") == 3
    assert not table.scene.engaged(table.id("Ash"))
    with pytest.raises(Refusal, match="has vanished"):
        table.attack("Ghoul", "Ash")
    assert table.gm(c.PlayMonsters, dice=[]).effects("Ash") == []


def test_an_arrow_finds_the_vanished():
    table = duel(TRICKSTER, "pool 6, ranged").attack("Ash", how=("vanish",), dice=faces(1, 6) + faces(0, 6))
    assert exhaustion(table, "Ghoul") == 0
    assert exhaustion(table.attack("Ghoul", dice=faces(1, 6) + faces(0, 6))) == 2


def test_cover_adds_a_die_to_one_defence():
    table = duel(TRICKSTER, "pool 6").attack("Ash", dice=faces(2, 6) + faces(0, 6)).take("Ash", "Take cover")
    table.attack("Ghoul", dice=faces(0, 4) + faces(0, 7))
    assert (table.rolls[1].terms[0].dice, table.effects("Ash")) == ("7d6", [])


def test_darkness_takes_a_die_from_one_roll():
    table = duel(TRICKSTER, "pool 6").attack("Ash", dice=faces(2, 6) + faces(0, 6)).take("Ash", "Darken")
    table.attack("Ghoul", dice=faces(0, 3) + faces(0, 6))
    assert (table.rolls[0].terms[0].dice, table.effects("Ghoul")) == ("3d6", [])


def test_spending_the_last_success_gives_up_the_hit_and_the_other_tricks():
    table = duel(TRICKSTER).attack("Ash", dice=faces(1, 6) + faces(0, 4))
    table.take("Ash", "Vanish (gives up the hit)")
    assert (exhaustion(table, "Ghoul"), buttons(table)) == (0, [])


def test_no_trick_is_offered_that_would_stand_the_foe_up_again():
    assert not buttons(duel(TRICKSTER).attack("Ash", dice=faces(3, 6) + faces(0, 4)))


@pytest.mark.parametrize(("successes", "bought"), [(1, []), (2, ["vanished"])])
def test_a_standing_order_spends_only_a_spare_success(successes, bought):
    table = order(duel(TRICKSTER), "spare success", "vanish")
    table.attack("Ash", dice=faces(successes, 6) + faces(0, 4))
    assert (table.effects("Ash"), exhaustion(table, "Ghoul")) == (bought, 2)


def test_a_trick_needs_rank_two():
    with pytest.raises(Refusal, match="needs Shadow Fighting 2"):
        duel("the shadow fighter").attack("Ash", how=("vanish",))


# Hard orders of events


def mobbed(stats=MASTER):
    """The first of two ghouls has hit for 3."""
    table = duel(stats, "pool 4, weapon 1", first="Ghoul 1", count=2)
    return table.attack("Ghoul 1", dice=faces(3, 4) + faces(0, 6))


def test_the_first_of_two_blows_can_be_negated_and_only_one_a_fight():
    table = mobbed().attack("Ghoul 2", dice=faces(2, 4) + faces(0, 3)).take("Ash", "Negate 3")
    assert table.status("Ash") == "Exhaustion 2 · Pool 4/6 · Negations 0/1"
    with pytest.raises(Refusal, match="spent"):
        table.take("Ash", "Negate 2")


def test_a_negation_takes_back_being_out():
    table = order(mobbed(), "negate", "ask").attack("Ghoul 2", dice=faces(3, 4) + faces(0, 3))
    assert table.status("Ash").endswith("out")
    assert table.take("Ash", "Negate").status("Ash") == "Exhaustion 3 · Pool 3/6 · Negations 0/1"


def test_a_heal_between_blows_is_not_banked_by_a_negation():
    table = mobbed().heal("Ash", 2).attack("Ghoul 2", dice=faces(2, 4) + faces(0, 5))
    assert exhaustion(table.take("Ash", "Negate 3")) == 2


def test_a_trap_that_would_fell_spends_the_negation_on_an_earlier_blow():
    table = mobbed().harm("Ash", 4)
    assert table.status("Ash") == "Exhaustion 4 · Pool 2/6 · Negations 0/1"


def test_nothing_is_spent_where_it_could_not_save():
    assert mobbed().harm("Ash", 6).field("Ash", "Negations") == "1/1"


def test_save_me_halves_rather_than_negates_when_either_would_do():
    table = mobbed(f"{MASTER}, blood rage 3").attack("Ghoul 2", dice=faces(3, 4) + faces(0, 3))
    assert table.status("Ash") == "Exhaustion 5 · Pool 1/6 · Halvings 0/1 · Negations 1/1"


def test_a_button_works_after_a_restart_and_only_once():
    table = restart(mobbed())
    button = table["Ash"].offers[0].id
    assert exhaustion(table.on("Ash", c.Take, offer=button)) == 0
    with pytest.raises(Refusal, match="no longer open"):
        table.on("Ash", c.Take, offer=button)


def test_a_negation_lapses_when_its_player_acts():
    assert not buttons(mobbed().done("Ghoul 2").done("Ash"))


def test_a_tricks_button_warns_once_it_would_take_the_last_success():
    table = duel(TRICKSTER, "pool 6").attack("Ash", dice=faces(2, 6) + faces(0, 6))
    assert "Vanish (1 success)" in buttons(table)
    assert "Vanish (gives up the hit)" in buttons(table.take("Ash", "Darken"))

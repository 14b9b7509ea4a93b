import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.common.fifth.setups import d20s, give, hp, instruct
from tests.engine.games.gritty.setups import fight, hero


def armed(weapon, stats="", count=1):
    return fight(give(hero(stats), weapon, place="main hand", count=count))


def totals(table):
    return [roll.total for roll in table.rolls]


def test_a_melee_attack_adds_str_and_proficiency_and_hits_on_the_ac():
    table = fight().attack("Ash", dice=[9, 8])
    assert (totals(table), hp(table, "Dummy"), table.up) == ([12, 10], 40, ["Dummy"])
    assert hp(fight().attack("Ash", dice=[8]), "Dummy") == 50


def test_a_monsters_ac_is_for_the_gm_alone():
    roll = fight().attack("Ash", dice=[2]).rolls[0]
    assert (roll.against, roll.aside) == ("", "AC 12")


def test_a_shot_adds_dex_and_spends_an_arrow():
    table = give(armed("Shortbow"), "Arrows").attack("Ash", dice=[10, 4])
    assert (totals(table), table["Ash"].count("Arrows")) == ([12, 5], 0)
    assert not table.fight.seats[table.id("Ash")].engaged


def test_an_empty_bow_is_refused_by_name_and_otherwise_put_away():
    table = armed("Shortbow")
    with pytest.raises(Refusal, match="no arrows"):
        table.attack("Ash", weapon="Shortbow")
    assert table.attack("Ash", dice=[2])["Ash"].main_hand == "Quarterstaff"


def test_long_range_gives_disadvantage():
    table = fight(hero("sling")).attack("Ash", dice=[18, 3], how=("long range",))
    assert totals(table) == [5]


def test_advantage_never_touches_damage():
    assert totals(fight().attack("Ash", dice=[2, 15, 3], edge=1)) == [18, 5]


def test_a_thrown_spear_uses_dex_and_its_smaller_die():
    table = armed("Spear").attack("Ash", dice=[10, 6], how=("thrown",))
    assert (totals(table), table.rolls[1].terms[0].dice) == ([12, 7], "1d6")


def test_a_thrown_weapon_is_gone_until_picked_up_but_never_lost():
    table = armed("Spear").attack("Ash", dice=[2], how=("thrown",)).done("Dummy")
    with pytest.raises(Refusal, match="must pick it up"):
        table.attack("Ash", weapon="Spear")
    assert "(Spear)" in table.act("Ash", "pick up").attack("Ash", dice=[2], how=("thrown",)).text
    assert table.gm(c.End)["Ash"].count("Spear") == 1


def test_a_staff_cannot_be_thrown():
    with pytest.raises(Refusal, match="Quarterstaff cannot be thrown"):
        fight().attack("Ash", weapon="Quarterstaff", how=("thrown",))


@pytest.mark.parametrize(("dex", "expected"), [(12, [13, 3]), (18, [15, 5])])
def test_finesse_takes_the_better_ability(dex, expected):
    assert totals(armed("Dagger").set("Ash", dex=dex).attack("Ash", dice=[10, 1])) == expected


def test_versatile_needs_the_other_hand_empty():
    assert fight().attack("Ash", dice=[15, 1]).rolls[1].terms[0].dice == "1d8"
    table = fight(give(hero(), "Torch", place="off hand"))
    assert table.attack("Ash", dice=[15, 1]).rolls[1].terms[0].dice == "1d6"


def test_bare_hands_deal_1_plus_str_and_never_less_than_0():
    assert hp(fight().attack("Ash", dice=[15], weapon="unarmed"), "Dummy") == 47
    assert hp(fight().set("Ash", str=4).attack("Ash", dice=[19], weapon="unarmed"), "Dummy") == 50


def test_a_natural_20_hits_and_a_handaxe_rolls_2d6():
    table = armed("Handaxe").set("Dummy", ac=40)
    assert hp(table.attack("Ash", dice=[20, 6, 5]), "Dummy") == 50 - 13


def test_a_natural_1_misses():
    assert fight().set("Dummy", ac=2).attack("Ash", dice=[1]).rolls[0].outcome == "miss"


def two_clubs():
    return armed("Club", count=2).on("Ash", c.Equip, item="Club", place="off hand")


def test_a_second_light_weapon_attacks_without_str_on_its_damage():
    table = two_clubs().attack("Ash", dice=[10, 4])
    assert (totals(table), table.up) == ([13, 6], ["Ash"])
    table.attack("Ash", dice=[10, 4])
    assert (totals(table), table.up) == ([13, 4], ["Dummy"])


def test_the_off_hand_takes_the_bonus_action_and_leaves_the_action():
    table = two_clubs().set("Ash", str=8).attack("Ash", dice=[15, 4], how=("off hand",))
    assert totals(table) == [15, 4]
    with pytest.raises(Refusal, match="once a turn"):
        table.attack("Ash", how=("off hand",))
    assert table.act("Ash", "dodge").up == ["Dummy"]


def test_a_weapon_that_is_not_light_gives_no_second_attack():
    table = fight(give(hero(), "Club", place="off hand"))
    assert table.attack("Ash", dice=[2]).up == ["Dummy"]


def test_a_held_turn_has_only_one_attack():
    with pytest.raises(Refusal, match="already used this turn's action"):
        fight().attack("Ash", dice=[2], keep_turn=True).attack("Ash")


@pytest.mark.parametrize(("way", "face"), [("half cover", 11), ("three-quarters cover", 14)])
def test_cover_adds_to_ac(way, face):
    assert fight().attack("Ash", dice=[face - 1], how=(way,)).rolls[0].outcome == "miss"
    assert fight().attack("Ash", dice=[face, 1], how=(way,)).rolls[0].outcome == "hit"


def beset(stats=""):
    """The Dummy has closed with Ash, who is up."""
    return fight(hero(stats), first="Dummy").attack("Dummy", dice=[2])


def test_moving_away_provokes_and_leaves_the_action():
    table = beset().act("Ash", "move away", dice=[15, 4])
    assert (hp(table, "Ash"), table.up, table.fight.seats[table.id("Ash")].engaged) == (8, ["Ash"], ())


def test_disengaging_provokes_nothing_but_dashing_does():
    assert not beset().act("Ash", "disengage", dice=[]).fight.seats[1].engaged
    assert hp(beset().act("Ash", "dash", dice=[15, 4]), "Ash") == 8


def test_shooting_beside_a_foe_provokes_without_disadvantage_and_only_once_a_round():
    table = beset("sling").attack("Ash", dice=[15, 4, 11, 2], keep_turn=True)
    assert (totals(table), table.rolls[2].terms[0].dice) == ([18, 4, 13, 3], "1d20")
    assert not table.act("Ash", "move away", dice=[]).rolls


def test_a_shooter_who_is_cut_down_does_not_shoot():
    table = beset("sling, hp 3").attack("Ash", dice=[15, 4])
    assert (hp(table, "Ash"), hp(table, "Dummy")) == (-1, 50)


def test_opportunity_attacks_follow_the_standing_order():
    def flees(order, dice):
        return (
            instruct(fight(), "opportunity attack", order)
            .attack("Ash", dice=[2])
            .act("Dummy", "dash", dice=dice)
        )

    assert hp(flees("always", [15, 3]), "Dummy") == 45
    assert not flees("never", []).offers("Ash")
    table = fight()
    instruct(table, "opportunity attack", "ask").attack("Ash", dice=[2]).act("Dummy", "move away", dice=[])
    assert hp(table.take("Ash", "Strike Dummy", dice=[15, 3]), "Dummy") == 45
    assert not table.fight.seats[table.id("Ash")].engaged


def test_the_gms_effects_change_attacks():
    table = fight().afflict("Ash", "blessed", bonus="1d4", edge=1).attack("Ash", dice=[3, 5, 3])
    assert (d20s(table), totals(table)) == ("2d20kh1", [11])


def test_with_its_spear_thrown_a_character_draws_its_best_spare():
    table = fight(give(give(hero("spear"), "Club"), "Mace")).attack("Ash", dice=[1], how=("thrown",))
    assert "draws the Mace" in table.done("Dummy").attack("Ash", dice=[1]).text

import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.common.fifth.setups import DUMMY, d20s, give, hp
from tests.engine.games.dont.setups import fight, hero, party


def totals(table):
    return [roll.total for roll in table.rolls]


def archer(beset=False):
    table = fight(hero("weapon shortbow"), first="Dummy")
    return table.attack("Dummy", dice=[2]) if beset else table.done("Dummy")


def test_long_range_takes_the_rank_away_instead_of_giving_disadvantage():
    assert totals(archer().attack("Ash", dice=[8])) == [11]
    assert totals(archer().attack("Ash", dice=[8], how=("long range",))) == [9]


def test_shooting_beside_a_foe_hinders_and_provokes_nothing():
    assert totals(archer(beset=True).attack("Ash", dice=[8])) == [9]


def test_two_hindrances_fail_even_a_natural_20():
    table = archer(beset=True).attack("Ash", dice=[20], how=("long range",))
    assert (table.rolls[0].outcome, hp(table, "Dummy")) == ("miss (hindered twice)", 50)


def test_advantage_does_not_cancel_hindrance():
    assert totals(archer().attack("Ash", dice=[3, 8], how=("long range",), edge=1)) == [9]


def test_hindrance_takes_nothing_from_a_roll_without_rank():
    table = hero("skills athletics")
    assert [totals(table.check("Ash", what, [10], how=("hindered",))) for what in ("athletics", "str")] == [
        [12],
        [12],
    ]
    assert "automatic failure" in table.check("Ash", "str", [], how=("hindered twice",)).text


def test_a_monster_is_hindered_too():
    table = fight(monster="Goblin", first="Goblin").attack("Goblin", dice=[5], how=("long range",))
    assert "(Shortbow)" in table.text and totals(table) == [5 + 4 - 2]


def test_disadvantage_that_was_not_chosen_stays_disadvantage():
    assert totals(fight().afflict("Ash", "poisoned").attack("Ash", dice=[18, 3])) == [7]


def test_a_thrown_spear_uses_strength():
    assert totals(fight().attack("Ash", dice=[10, 6], how=("thrown",))) == [14, 8]


def paired(stats=""):
    return fight(give(hero(f"weapon handaxe, {stats}"), "Club", place="off hand"))


def test_two_light_weapons_give_an_extra_attack_that_leaves_the_bonus_action():
    table = paired().attack("Ash", dice=[10, 3]).attack("Ash", dice=[10, 3], keep_turn=True)
    assert (totals(table), hp(table, "Dummy")) == ([14, 3], 50 - 5 - 3)
    assert (
        "spends the bonus action" in table.act("Ash", "interact", keep_turn=True).act("Ash", "interact").text
    )


def test_the_extra_attack_keeps_a_negative_modifier():
    assert totals(paired().set("Ash", str=8).attack("Ash", dice=[2]).attack("Ash", dice=[15, 3])) == [16, 2]


def test_the_extra_attack_belongs_to_the_attack_action():
    with pytest.raises(Refusal, match="first weapon before the second"):
        paired().attack("Ash", how=("off hand",))


def test_extra_attack_comes_before_the_second_weapon():
    table = paired("attacks 2")
    used = [table.attack("Ash", dice=[2]).rolls[0].label.split("(")[1] for _ in range(3)]
    assert (used, table.up) == (["Handaxe)", "Handaxe)", "Club)"], ["Dummy"])


def test_restraint_hampers_dex_saves_and_not_dex_checks():
    table = hero().afflict("Ash", "restrained")
    assert [d20s(table.check("Ash", "dex", save=save)) for save in (True, False)] == ["2d20kl1", "1d20"]


def test_a_melee_attack_on_the_paralysed_can_miss_but_a_hit_is_critical():
    assert hp(fight().afflict("Dummy", "paralyzed").attack("Ash", dice=[2, 2]), "Dummy") == 50
    assert hp(fight().afflict("Dummy", "paralyzed").attack("Ash", dice=[2, 10, 3, 4]), "Dummy") == 41


def test_help_aids_an_attack():
    assert d20s(fight(party("Ash", "Bryn")).act("Ash", "help").attack("Bryn")) == "2d20kh1"


def test_a_tie_does_not_escape_a_grapple():
    table = fight().act("Ash", "grapple", dice=[15, 2]).act("Dummy", "escape", dice=[12, 10])
    assert table.effects("Dummy") == ["grappled"]


def test_the_surprised_cannot_react_before_their_turn():
    table = hero().start().add("Dummy", DUMMY).begin([], first="Ash", surprised="Dummy")
    assert (
        not table.attack("Ash", dice=[2], keep_turn=True)
        .act("Ash", "move away", dice=[], keep_turn=True)
        .rolls
    )


def riding():
    """Ash's 15 + 2 beats the Ogre's 2 + 4, and the Ogre is up."""
    return fight(monster="Ogre").act("Ash", "mount", dice=[15, 2])


def test_a_riders_melee_attacks_have_advantage_and_one_hand():
    table = riding().done("Ogre").attack("Ash", dice=[2, 15, 6])
    assert (d20s(table), table.rolls[1].terms[0].dice) == ("2d20kh1", "1d6")


def test_an_unwilling_mount_carries_its_rider_off():
    table = riding().act("Ogre", "dash", dice=[])
    assert table.fight.seats[table.id("Ash")].engaged == (table.id("Ogre"),)


def test_falling_prone_being_shoved_or_an_escape_dismounts():
    assert riding().effects("Ogre") == ["mounted"]
    assert not riding().afflict("Ash", "prone").effects("Ogre")
    assert not riding().act("Ogre", "shove", dice=[15, 2]).effects("Ogre")
    assert not riding().act("Ogre", "escape", dice=[15, 2]).effects("Ogre")
    assert not riding().done("Ogre").act("Ash", "dismount").effects("Ogre")


def test_a_mount_must_be_larger_and_an_unwilling_one_takes_a_free_hand():
    with pytest.raises(Refusal, match="larger than Ash"):
        fight().act("Ash", "mount", "Dummy")
    with pytest.raises(Refusal, match="free hand"):
        fight(hero("fighter"), "Ogre").act("Ash", "mount")


def test_a_readied_attack_takes_the_reaction():
    table = fight().act("Ash", "ready").attack("Ash", dice=[2])
    assert not table.act("Dummy", "move away", dice=[]).rolls


def test_a_magic_weapon_adds_its_bonus_to_both_rolls():
    table = give(hero(), "Biter", place="main hand", stats="damage 1d8, bonus 1")
    assert totals(fight(table).on("Ash", c.Attack, [10, 4])) == [15, 7]

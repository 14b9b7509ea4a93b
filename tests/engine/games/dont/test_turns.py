import pytest
from msgspec.structs import replace

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.common.fifth.setups import DUMMY, d20s, give, hp
from tests.engine.games.dont.setups import fight, hero, party


def one_round(table):
    slots, start = [], table.fight.round
    while table.fight.round == start:
        slots.append(table.up)
        table.gm(c.Skip)
    return slots


def test_the_highest_wisdom_check_leads_with_any_initiative_bonus():
    assert hero().start().add("Dummy", DUMMY).begin([10, 12]).up == ["Dummy"]
    assert hero("initiative +3").start().add("Dummy", DUMMY).begin([10, 12]).up == ["Ash"]
    assert hero().start().add("Dummy", DUMMY).begin([10, 11, 3, 4]).up == ["Dummy"]


def test_up_to_three_characters_go_by_sides():
    table = party("Ash", "Bryn", "Cole").start().add("Rat", count=2).begin([], first="Rat 2")
    assert one_round(table) == [["Rat 1", "Rat 2"], ["Ash", "Bryn", "Cole"]]


def four(rats, first):
    """By their players' names they sit Cole, Ash, Dara, Bryn."""
    table = party("Ash", "Bryn", "Cole", "Dara")
    table.state = replace(table.state, members={1: "kim", 2: "Zoe", 3: "Élan", 4: "pat", 5: "lee"})
    return table.start().add("Rat", count=rats).begin([], first=first)


def test_four_characters_go_round_the_table_by_player_name_all_fight_long():
    table = four(3, "Dara")
    expected = [["Dara"], ["Bryn"], ["Rat 1", "Rat 2", "Rat 3"], ["Cole"], ["Ash"]]
    assert one_round(table) == expected
    table.gm(c.Remove, targets=table.ids("Ash"))
    assert one_round(table) == expected[:-1]


def test_half_of_four_monsters_act_at_the_seat_opposite():
    expected = [["Rat 1", "Rat 2"], ["Cole"], ["Ash"], ["Rat 3", "Rat 4"], ["Dara"], ["Bryn"]]
    assert one_round(four(4, "Rat 1")) == expected


def test_without_players_names_the_characters_names_give_the_order():
    table = party("Dara", "Cole", "Bryn", "Ash").start().add("Rat").begin([], first="Rat")
    assert one_round(table) == [["Rat"], ["Ash"], ["Bryn"], ["Cole"], ["Dara"]]


def test_latecomers_take_their_seats_and_move_nobody():
    table = hero(table=four(1, "Cole"), name="Eld").on("Eld", c.Join).add("Bat")
    assert one_round(table) == [["Cole"], ["Ash"], ["Eld"], ["Dara"], ["Bryn"], ["Rat", "Bat"]]


def test_a_fourth_character_does_not_change_a_fight_by_sides():
    table = hero(table=fight(party("Ash", "Bryn", "Cole")), name="Dara").on("Dara", c.Join)
    assert one_round(table) == [["Ash", "Bryn", "Cole", "Dara"], ["Dummy"]]


def test_the_first_interaction_is_free_and_the_bonus_action_and_action_buy_more():
    table = fight().act("Ash", "interact").act("Ash", "interact")
    assert "spends the bonus action" in table.text and table.up == ["Ash"]
    assert table.act("Ash", "interact").up == ["Dummy"]


def test_drawing_a_weapon_is_an_interaction():
    table = fight(give(hero(), "Mace")).attack("Ash", dice=[2], weapon="Mace", keep_turn=True)
    assert "spends the bonus action" in table.act("Ash", "interact").text


def test_an_object_that_a_foe_attends_is_out_of_reach():
    with pytest.raises(Refusal, match="what Dummy attends"):
        fight().act("Ash", "interact", "Dummy")


def test_a_magic_item_takes_the_action_unless_using_it_destroys_it():
    table = fight(give(give(hero("hp 5/26"), "Potion of healing"), "Wand of sparks", stats="magic"))
    table.on("Ash", c.Do, [3, 4], ability="use item", detail="potion")
    assert (hp(table, "Ash"), table["Ash"].count("Potion of healing"), table.up) == (14, 0, ["Ash"])
    table.on("Ash", c.Do, ability="use item", detail="wand")
    assert (table["Ash"].count("Wand of sparks"), table.up) == (1, ["Dummy"])


def with_ally(monster="Mastiff", stats="", controller=1):
    table = hero().start().add(monster, stats, controller=controller, side="party").add("Dummy", DUMMY)
    return table.begin([], first="Ash")


def test_an_uncommanded_companion_dodges_as_its_masters_turn_ends():
    table = with_ally()
    assert table.up == ["Ash"]
    with pytest.raises(Refusal, match="not Mastiff's turn"):
        table.attack("Mastiff")
    table.attack("Ash", dice=[2])
    assert d20s(table.attack("Dummy", "Mastiff")) == "2d20kl1"


def test_a_command_gives_a_companion_one_turn():
    table = with_ally().act("Ash", "command")
    assert table.up == ["Ash", "Mastiff"]
    table.attack("Mastiff", dice=[2])
    with pytest.raises(Refusal, match="has had its command"):
        table.act("Ash", "command", "Mastiff")
    assert "dodging" not in table.done("Ash").effects("Mastiff")
    assert table.done("Dummy").up == ["Ash"]


def test_a_player_character_cannot_be_commanded_but_an_interaction_helps_one():
    table = fight(party("Ash", "Bryn"))
    with pytest.raises(Refusal, match="player character cannot be commanded"):
        table.act("Ash", "command", "Bryn")
    assert table.act("Ash", "assist").up == ["Ash", "Bryn"]
    assert d20s(table.attack("Bryn")) == "2d20kh1"


def test_an_independent_ally_has_its_own_turn():
    table = with_ally("Knight", "independent yes")
    assert table.up == ["Ash", "Knight"]
    with pytest.raises(Refusal, match="takes no commands"):
        table.act("Ash", "command", "Knight")


def test_a_willing_mount_needs_no_roll_or_hand_and_acts_on_command():
    table = with_ally("Warhorse", controller=0).act("Ash", "mount", dice=[])
    assert table.up == ["Ash"]
    assert table.act("Ash", "command").up == ["Ash", "Warhorse"]
    assert table.attack("Ash", dice=[15, 8]).rolls[1].terms[0].dice == "1d8"


def test_a_willing_mount_moves_to_its_riders_turn():
    table = four(1, "Cole").add("Warhorse", side="party").act("Cole", "mount", "Warhorse")
    assert table.act("Cole", "command").up == ["Cole", "Warhorse"]
    assert one_round(table) == [["Cole", "Warhorse"], ["Ash"], ["Dara"], ["Bryn"], ["Rat"]]


def test_one_whose_stun_is_lifted_during_a_shared_turn_still_has_its_action():
    table = fight(party("Ash", "Bryn"), first="Dummy").afflict("Ash", "stunned").done("Dummy")
    assert table.afflict("Ash", "stunned", remove=True).attack("Ash", dice=[2]).up == ["Bryn"]

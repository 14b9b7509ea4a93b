from collections import Counter
from itertools import product

import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.dark.setups import MAGE, alone, duel, faces

TWO_DICE = "wil 3, int 3"


def odds(table, what, dc=None):
    return table.game.commands.chances(table.scene, table.id("Ash"), what, dc)


def test_a_check_agrees_with_counting_every_roll():
    nets = [sum((face >= 4) - (face == 1) for face in roll) for roll in product(range(1, 7), repeat=4)]
    counted = {successes: times / 6**4 for successes, times in Counter(max(0, net) for net in nets).items()}
    chances = odds(alone("breaker, exhaustion 2"), "str+con", 2)
    assert chances.table == pytest.approx(counted) and chances.target == 2
    assert dict(chances.lines) == pytest.approx({"Fumble": sum(net < 0 for net in nets) / 6**4})


def test_a_spell_gives_its_chance_by_each_extension_and_each_severity_without():
    # Two dice give 2 successes in 9 of 36 rolls, 1 in 12 and none in 15. One more die succeeds half the time.
    assert dict(odds(alone(TWO_DICE), "Doom", 3).lines) == pytest.approx(
        {
            "Works now": 0,
            "Unextended, minor chaos": 9 / 36,
            "Unextended, moderate chaos": 12 / 36,
            "Unextended, major chaos": 15 / 36,
            "Works by extension 1": 9 / 72,
        }
    )


def test_a_blood_fumble_can_cost_the_extension():
    # Of the 15 rolls with no success, 5 are fumbles, which leave one die and so no extension.
    table = alone("havenfolk, casting blood, wil 3, blood 2")
    assert dict(odds(table, "Doom", 1).lines)["Works by extension 1"] == pytest.approx(21 / 36 + 5 / 36)


def test_an_item_counts_once():
    table = alone(TWO_DICE).on("Ash", c.AddItem, item="Wand")
    lines = dict(odds(table, "Doom", 3).lines)
    assert (lines["Works now"], lines["Works by extension 1"]) == pytest.approx((9 / 36, 15 / 36))


def test_a_held_spell_starts_from_its_successes():
    table = duel(TWO_DICE).cast("Ash", "Doom", dc=2, dice=faces(1, 2)).take("Ash", "Hold")
    chances = odds(table, "doom")
    assert chances.table == pytest.approx({1: 1 / 2, 2: 1 / 2})
    assert dict(chances.lines)["Unextended, minor chaos"] == 1


def test_effects_change_the_odds():
    table = alone(TWO_DICE).afflict("Ash", "fevered", edge=-1, bonus="1d2")
    assert odds(table, "casting").table == pytest.approx({1: 1 / 4, 2: 1 / 2, 3: 1 / 4})


def test_a_spell_that_cannot_be_tried_has_no_odds():
    with pytest.raises(Refusal, match="level 5"):
        odds(alone(TWO_DICE), "Ashen Wind")
    with pytest.raises(Refusal, match="successes that it needs"):
        odds(alone(MAGE), "Shadow bolt")


@pytest.mark.parametrize("bonus", ["50d20kh49", "9d20"])
def test_a_bonus_that_would_be_slow_to_work_out_is_refused(bonus):
    with pytest.raises(Refusal, match="too involved"):
        odds(alone(MAGE).afflict("Ash", "blessed", bonus=bonus), "Wither")


@pytest.mark.parametrize(("bonus", "works"), [("+1", 21 / 36), ("-1", 0), ("-1d2", 0), ("1d2-1", 15 / 36)])
def test_a_bonus_or_penalty_moves_a_spells_chance(bonus, works):
    table = alone(TWO_DICE).afflict("Ash", "touched", bonus=bonus)
    assert dict(odds(table, "Doom", 2).lines)["Works now"] == pytest.approx(works)

"""Nothing that players see of the order depends on a hidden creature."""

from tests.engine.games.common.fifth.setups import DUMMY
from tests.table import Table


def opened(game, names=("Ash", "Bryn")):
    table = Table(game)
    for name in names:
        table.create(name, "10 10 10 10 10 10")
    return table.start()


def order(table):
    seats = table.fight.seats
    return [table.state.creatures[who].name for who in sorted(seats, key=lambda who: seats[who].place)]


def test_a_hidden_creature_loses_a_tie_with_no_roll_off():
    table = opened("gritty").add("Lurker", DUMMY, hidden=True).begin([15, 12, 12])
    assert order(table) == ["Ash", "Bryn", "Lurker"]


def test_only_those_in_sight_roll_off_a_tie():
    table = opened("gritty").add("Lurker", DUMMY, hidden=True).begin([12, 12, 12, 3, 9])
    assert order(table) == ["Bryn", "Ash", "Lurker"]


def test_a_hidden_creature_does_not_roll_to_go_first():
    table = opened("dont").add("Lurker", DUMMY, hidden=True).begin([2, 3])
    assert "Bryn goes first." in table.text


def test_hidden_monsters_do_not_earn_the_gm_a_second_chair():
    table = opened("dont", ("Ash", "Bryn", "Cole", "Dee")).add("Thug", DUMMY, count=3)
    table.add("Lurker", DUMMY, hidden=True).begin([], first="Ash")
    assert order(table)[:4] == ["Ash", "Bryn", "Cole", "Dee"]

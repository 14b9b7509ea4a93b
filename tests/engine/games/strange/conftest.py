import pytest

from tests.table import Table


@pytest.fixture
def table():
    """Ash is a level 1 Fighter: Might 3, Agility 2, HP 15, AC 15, three d8s of Grit and a d8 sword."""
    return Table("strange").create("Ash", "fighter", dice=[])


@pytest.fixture
def duel():
    """Ash against Brutes, who have 10 HP and AC 12 and attack at +3 for 1d20."""

    def begin(stats="fighter", *, first="Ash", foe="", count=1, pieces=()):
        table = Table("strange", pieces=pieces).create("Ash", stats, dice=[]).start()
        table.add("Brute", f"hp 10, ac 12, attack +3, damage 1d20, {foe}", count=count)
        return table.begin(dice=[], first=first)

    return begin

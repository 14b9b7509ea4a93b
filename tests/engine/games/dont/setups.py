from tests.engine.games.common.fifth.setups import DUMMY
from tests.table import Table

SCORES = "str 14, dex 12, con 13, int 10, wis 12, cha 8"


def hero(stats="", table=None, name="Ash"):
    """Classless: HP 26, AC 12, a spear at +4 for 1d8+2, and two rations."""
    return (table or Table("dont")).create(name, f"{SCORES}, {stats}", [])


def party(*names):
    table = Table("dont")
    for name in names:
        hero(table=table, name=name)
    return table


def fight(table=None, monster="Dummy", first="Ash"):
    return (table or hero()).start().add(monster, DUMMY * (monster == "Dummy")).begin([], first=first)


def injuries(table, name="Ash"):
    return int(table.field(name, "Injuries"))

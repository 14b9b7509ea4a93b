from tests.engine.games.common.fifth.setups import DUMMY
from tests.table import Table

SCORES = "str 14, dex 12, con 10, int 10, wis 12, cha 8"


def hero(stats="", table=None, name="Ash", **house):
    """HP 12, AC 12, saves in Str and Dex, a quarterstaff at +3 for 1d8+2, and 380 cp."""
    return (table or Table("gritty", **house)).create(name, f"{SCORES}, {stats}", [8, 10, 10, 10, 10])


def pair(stats=""):
    return hero(table=hero(stats), name="Bryn")


def fight(table=None, monster="Dummy", first="Ash", stats=None, count=1):
    """`first` leads, and the rest follow in order of joining."""
    table = (table or hero()).start()
    table.add(monster, DUMMY * (monster == "Dummy") if stats is None else stats, count=count)
    names = [table.state.creatures[who].name for who in table.fight.seats]
    return table.begin(first=[first, *(name for name in names if name != first)])

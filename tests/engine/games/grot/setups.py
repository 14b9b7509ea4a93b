from engine.mentions import for_players
from engine.model import commands as c
from tests.table import Table

ABLE = "str 2, con 1, dex 3, int 1, per 1"


def hero(stats="", **house):
    """Ash has 10 HP and no oddity. Every die is a 1, so the weapons are Jagged and a bow has one reload."""
    table = Table("grot", **house)
    table.random = _Ones()
    return table.create("Ash", f"{ABLE}, hp 10, {stats}")


class _Ones:
    def faces(self, count, sides):
        return [1] * count


def fight(stats="", foe="hp 30", first="Ash", count=1, **house):
    """Against a Brute, or against Brute 1, Brute 2 and so on."""
    return hero(stats, **house).start().add("Brute", foe, count=count).begin(first=first)


def ambush(stats="", order="ask", count=3):
    """Brutes that deal 1d12 are up."""
    table = fight(stats, "hp 30, damage 1d12", first="Brute 1", count=count)
    return instruct(table, "negate", order)


def instruct(table, kind, order):
    return table.on("Ash", c.SetOrder, kind=kind, order=order)


def blow(table, number, damage):
    return table.attack(f"Brute {number}", "Ash", dice=[15, damage])


def carried(table, name="Ash"):
    return {item.name: item.count for item in table[name].items}


def sheet(table, name="Ash"):
    parts = table.game.sheets.describe(table[name])
    return for_players("\n".join(line for part in parts for line in (part.title, *part.lines)))

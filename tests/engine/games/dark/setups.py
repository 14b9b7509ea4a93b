"""People and fights for the Dark Fantasy tests."""

import msgspec
from msgspec.structs import replace

from engine.model.codec import decode_creature
from engine.model.commands import SetOrder
from engine.model.fight import Fight
from tests.table import Table

MAGE = "str 6, agi 6, con 9, int 9, wis 3, ins 3, wil 9, cha 4, blood 4, shadow 4"
"""Fights with 15 / 3 = 5 dice, and casts with 18 / 3 = 6."""


def faces(successes, dice):
    """A roll with so many successes and no 1s."""
    return [5] * successes + [2] * (dice - successes)


def alone(stats, **house):
    return Table("dark", **house).create("Ash", stats, dice=[])


def duel(stats, foe="pool 4", *, first="Ash", count=1, **house):
    """Every build but the Hexer has a weapon and armour of tier 1."""
    table = alone(stats, **house).start().add("Ghoul", foe, count=count)
    return table.begin(dice=[], first=first)


def exhaustion(table, name="Ash"):
    return int(table.field(name, "Exhaustion"))


def order(table, kind, chosen):
    return table.run(SetOrder(who=table.id("Ash"), kind=kind, order=chosen))


def restart(table):
    creatures = {
        who: decode_creature(table.game, msgspec.json.encode(creature))
        for who, creature in table.state.creatures.items()
    }
    fight = table.fight and msgspec.json.decode(msgspec.json.encode(table.fight), type=Fight)
    table.state = replace(table.state, creatures=creatures, fight=fight)
    return table

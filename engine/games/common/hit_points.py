"""For the games whose harm track has `hp` and `maximum`."""

import dataclasses
import re

from engine.model.creature import Creature
from engine.sheet import fields
from engine.sheet.fields import Field

_PRINTED = re.compile(r"([0-9]{1,9})\([0-9]*d[-+0-9]+\)")
_DICE = re.compile(r"([0-9]{0,4})d([1-9][0-9]{0,3})([-+][0-9]{1,5})?")


def health(creature: Creature) -> float:
    share: float = max(0, creature.track.hp) / creature.track.maximum
    return share


def average(count: int, sides: int, added: int) -> int:
    """Rounded down, as stat blocks have it."""
    return max(1, count * (sides + 1) // 2 + added)


def _from_book(typed: str) -> str:
    """`11 (2d8 + 2)` or `2d8+2` as `11/11`, and anything else as it was."""
    text = "".join(typed.lower().replace("−", "-").replace("–", "-").split())
    if printed := _PRINTED.fullmatch(text):
        return f"{printed[1]}/{printed[1]}"
    if dice := _DICE.fullmatch(text):
        maximum = average(int(dice[1] or 1), int(dice[2]), int(dice[3] or 0))
        return f"{maximum}/{maximum}"
    return typed


def field(*aliases: str, low: int = 0) -> Field:
    """A monster's can also be given as a book prints it."""
    plain = fields.gauge("HP", "hp", "maximum", "hit points", *aliases, on="track", low=low, least=1)
    return dataclasses.replace(
        plain,
        set=lambda creature, typed: plain.set(creature, _from_book(typed) if creature.monster else typed),
    )

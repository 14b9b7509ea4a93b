"""What a table's file is made of: entries, and the ranges or weights beside them."""

import re
from typing import Literal, NamedTuple

from engine.uploads.ranges import DICE, looks_like_range
from engine.uploads.weights import WEIGHT

MAX_ROWS = 10_000
ENTRY_HEADINGS = {"entry", "entries", "result", "results", "text", "name", "item", "outcome", "encounter"}
_ROLL_HEADING = re.compile(r"(?:(?:die|dice) )?(?:rolls?|ranges?)|die|dice")
_WEIGHTS = {"weight", "weights", "weighting", "chance", "probability", "frequency", "percent", "odds", "%"}
_AROUND_DICE = {"roll", "rolls", "die", "dice", "result", "range", "total", "on", "a"}


class Listed(NamedTuple):
    line: int
    text: str
    number: str = ""


class Layout(NamedTuple):
    """`numbers` is "unnamed" when no header says whether they are ranges or weights."""

    entries: list[Listed]
    numbers: Literal["", "ranges", "weights", "unnamed"] = ""
    dice: str = ""
    stray: int = 0  # a line above the entries that was taken for a header in unknown words


def dice_in(*headings: str) -> str:
    return next((found[0] for found in map(DICE.search, headings) if found), "")


def heads_rolls(heading: str) -> bool:
    """`Roll`, `d100` or `Roll (2d6)`, but not an entry such as `2d6 wolves`."""
    if dice_in(heading):
        return _AROUND_DICE.issuperset(re.findall(r"\w+", DICE.sub("", heading, count=1)))
    return bool(_ROLL_HEADING.fullmatch(heading))


def heads_weights(name: str) -> bool:
    return name in _WEIGHTS or name.strip("(%) ") in _WEIGHTS


def is_number(cell: str) -> bool:
    return looks_like_range(cell) or bool(WEIGHT.fullmatch(cell))

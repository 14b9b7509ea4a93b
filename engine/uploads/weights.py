"""A table's weights: `3`, `2.5`, `2,5` or `25%`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from engine.refusal import Refusal
from engine.uploads.ranges import MAX_SIDES

WEIGHT = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9})\s*(%?)")
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def read_weights(cells: Sequence[tuple[int, str]]) -> list[int]:
    """From (line, cell), as whole numbers in the same proportions."""
    shares = []
    for line, cell in cells:
        found = WEIGHT.fullmatch(cell)
        if not found:
            cause = f'"{cell[:40]}" is not a weight' if cell else "the weight is missing"
            raise Refusal(f"Line {line}: {cause}. Write a number, such as 3.")
        if _GROUPED.fullmatch(cell):
            raise Refusal(f'Line {line}: "{cell}" could be thousands or a fraction. Write a whole number.')
        if cell.endswith("%") != cells[0][1].endswith("%"):
            raise Refusal(f"Line {line}: give every weight as a percentage, or none of them.")
        shares.append(Fraction(found[1].replace(",", ".")))
    scale = lcm(*(share.denominator for share in shares))
    weights = [int(share * scale) for share in shares]
    if not 0 < sum(weights) <= MAX_SIDES:
        raise Refusal(f"As whole numbers, the weights must add up to between 1 and {MAX_SIDES:,}.")
    return weights

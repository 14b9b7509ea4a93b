"""A table's ranges (`01–05`, `96-00`), and how often its dice land in each."""

import re
from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from engine.refusal import Refusal

MAX_SIDES = 1_000_000
_DIE = r"\d{0,2}d(?:\d{1,5}|%)"
DICE = re.compile(rf"(?<!\w){_DIE}(?: ?\+ ?{_DIE})*(?: ?[-+] ?\d{{1,3}})?(?!\w)")
RANGE = r"([0-9]{1,6})(?:\.0+)?(?:\s*(?:[-‐‑‒–—−]+|to|\.\.)\s*([0-9]{1,6})|(\+))?"
_RANGE = re.compile(rf"'?{RANGE}[.):]?", re.IGNORECASE)
_MONTH = r"(?:jan|feb|m[aäá]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-/. ]+{_MONTH}(?:[-/. ]+\d+)?|{_MONTH}[-/. ]+\d+(?:, \d+)?"
    r"|\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ T][\d:]+)?|\d\d?/\d\d?",
    re.IGNORECASE,
)
_DATE_SERIALS = range(36_526, 73_051)  # how a spreadsheet counts the days of this century
_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66"}


class Span(NamedTuple):
    low: int
    high: int
    line: int
    open_ended: bool = False


def looks_like_range(cell: str) -> bool:
    return bool(_RANGE.fullmatch(cell) or _DATE.fullmatch(cell))


def read_spans(cells: Sequence[tuple[int, str]]) -> list[Span]:
    """From (line, cell), in the order given."""
    spans: list[Span] = []
    for line, cell in cells:
        found = _RANGE.fullmatch(cell)
        if _DATE.fullmatch(cell) or (found and int(found[1]) in _DATE_SERIALS and not found[2]):
            raise Refusal(
                f'Line {line}: "{cell}" looks like a range that a spreadsheet turned into a date. '
                "Format the column as Text and type the range again."
            )
        if not found:
            cause = f'"{cell[:40]}" is not a number or a range' if cell else "the roll is missing"
            raise Refusal(f"Line {line}: {cause}. Write it like 7 or 01-05.")
        low, high = int(found[1]), int(found[2] or found[1])
        if found[2] and not high:
            high = 10 ** max(len(found[2]), len(str(low)))
        if low > high:
            raise Refusal(f'Line {line}: the range "{cell}" runs backwards.')
        spans.append(Span(low, high, line, bool(found[3])))
    # A lone 00, which a spreadsheet saves as 0, is the top face of a die that otherwise ends in nines.
    top = max((span.high for span in spans), default=0) + 1
    if top in (10, 100, 1000):
        return [span if span.high else Span(top, top, span.line) for span in spans]
    return spans


def ways_to_roll(dice: str) -> Counter[int]:
    """How many ways there are to roll each total of some `DICE`."""
    if dice in ("d66", "1d66"):
        return Counter(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7))
    pools = re.findall(r"(\d*)d(\d+)", dice.replace("%", "100"))
    sizes = [int(size) for count, size in pools for _ in range(int(count or 1))]
    if not sizes or not 0 < prod(sizes) <= MAX_SIDES:
        raise Refusal(f"A table cannot be rolled on {dice}: dice need from 1 to {MAX_SIDES:,} ways to fall.")
    shift = re.search(r"[-+]\d+$", dice.replace(" ", ""))
    ways = Counter([int(shift[0]) if shift else 0])
    for size in sizes:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, size + 1):
                ways[total + face] += count
    return ways


def weigh(spans: Sequence[Span], dice: str) -> list[int]:
    """The weight of each of the sorted spans, which must cover every roll once."""
    first, last = spans[0], spans[-1]
    dice = dice or _USUAL_DICE.get((first.low, last.high), "")
    if not dice and first.low > 1:
        raise Refusal(
            f"Line {first.line}: the table starts at {first.low}. Start at 1, or head the column with its "
            "dice, such as 2d8."
        )
    ways = ways_to_roll(dice) if dice else None
    if ways and first.low == 0 and set(ways) == set(range(1, last.high + 2)):
        ways = None  # one die, read from 00 to 99
    lowest, highest = (min(ways), max(ways)) if ways else (first.low, max(span.high for span in spans))
    weights = []
    previous = Span(lowest - 1, lowest - 1, 0)
    for span in spans:
        if span is last and span.open_ended:
            span = span._replace(high=max(highest, span.high))
        for end in (span.low, span.high):
            if ways and end not in ways:
                raise Refusal(f"Line {span.line}: {dice} cannot roll {end}.")
        if span.low <= previous.high:
            raise Refusal(f"Line {span.line}: {span.low} is already covered by line {previous.line}.")
        _refuse_gap(range(previous.high + 1, span.low), ways, span.line)
        faces = range(span.low, span.high + 1)
        weights.append(sum(ways[face] for face in faces) if ways else len(faces))
        previous = span
    _refuse_gap(range(previous.high + 1, highest + 1), ways, last.line)
    return weights


def _refuse_gap(between: range, ways: Counter[int] | None, line: int) -> None:
    if missed := [face for face in between if face in ways] if ways else between:
        rolls = f"{missed[0]} to {missed[-1]}" if len(missed) > 1 else missed[0]
        raise Refusal(f"Line {line}: there is a gap, as no row covers {rolls}.")

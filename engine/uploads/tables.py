"""A server's own random table, from a list or a sheet."""

from collections.abc import Sequence
from itertools import pairwise

from engine.model.tables import Table
from engine.names import tidy
from engine.refusal import Refusal
from engine.uploads.layout import Layout, Listed
from engine.uploads.ranges import read_spans, weigh
from engine.uploads.table_lists import read_list
from engine.uploads.table_sheets import read_sheet
from engine.uploads.text import at, read_text
from engine.uploads.weights import WEIGHT, read_weights

MAX_ENTRY = 1000
_NAME_THE_COLUMN = 'Add a header that says what the numbers are: "roll,entry" or "weight,entry".'


def read_table(name: str, data: bytes) -> Table:
    """Circles depend on the server's other tables, so they are for `refuse_circles`."""
    name, text = tidy(name, "table name"), read_text(data)
    layout = read_sheet(text.split("\n")) or read_list(text, name)
    if not layout.entries:
        raise Refusal("That file has no entries. Put one on each line.")
    rows, weights = [], []
    for entry, weight in _weighed(layout):
        if weight:
            with at(f"Line {entry.line}"):
                rows.append(tidy(entry.text, "table entry", MAX_ENTRY))
            weights.append(weight)
    return Table(name, tuple(rows), tuple(weights) if max(weights) > 1 else ())


def _weighed(layout: Layout) -> list[tuple[Listed, int]]:
    entries = layout.entries
    if not layout.numbers:
        return [(entry, 1) for entry in entries]
    cells = [(entry.line, entry.number) for entry in entries]
    in_doubt = layout.numbers == "unnamed" and all(WEIGHT.fullmatch(cell) for _, cell in cells)
    if layout.numbers == "weights" or (in_doubt and _are_weights(entries)):
        if layout.stray:  # no gap would show that it was an entry
            raise Refusal(f"Line {layout.stray}: this row has no number. {_NAME_THE_COLUMN}")
        return list(zip(entries, read_weights(cells), strict=True))
    try:
        spans = sorted(read_spans(cells))
        by_line = {entry.line: entry for entry in entries}
        return [(by_line[s.line], weight) for s, weight in zip(spans, weigh(spans, layout.dice), strict=True)]
    except Refusal as refusal:
        raise Refusal(f"{refusal.reason} {_NAME_THE_COLUMN}") if in_doubt else refusal from None


def _are_weights(entries: Sequence[Listed]) -> bool:
    """Numbers that only rise, or mostly count up, are taken for rolls, so that a slip in them is refused."""
    if not all(entry.number.removesuffix(".0").isdigit() for entry in entries):
        return True
    numbers = [int(entry.number.removesuffix(".0")) for entry in entries]
    steps = [after - before for before, after in pairwise(numbers)]
    if all(step > 0 for step in steps) or 2 * steps.count(1) > len(steps):
        return False
    if sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers))):
        raise Refusal(f"Line {entries[0].line}: these could be rolls or weights. {_NAME_THE_COLUMN}")
    return True

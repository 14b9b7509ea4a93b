"""A table kept as a sheet: finding its delimiter, its header and its column of numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from engine.refusal import Refusal
from engine.uploads.layout import (
    ENTRY_HEADINGS,
    MAX_ROWS,
    Layout,
    Listed,
    dice_in,
    heads_rolls,
    heads_weights,
    is_number,
)
from engine.uploads.ranges import looks_like_range
from engine.uploads.rows import (
    DELIMITERS,
    Row,
    below,
    fitted,
    heading,
    read_rows,
    top_rows,
    without_total,
)

_MAX_COLUMNS = 50
_LOWS, _HIGHS = {"min", "from", "low", "minimum"}, {"max", "to", "high", "maximum"}
_COUNTING = {"#", "no", "no.", "number", "id"}
_DETAILS = {"description", "details", "effect", "note", "notes"}
_THOUSANDS = re.compile(r"\d{3}(?!\d)")


def read_sheet(lines: list[str]) -> Layout | None:
    """None if the file is not a sheet."""
    tops = {delimiter: top_rows(lines, delimiter) for delimiter in DELIMITERS}
    for delimiter, top in tops.items():
        for place, row in enumerate(top):
            if _is_header(row, top[place + 1 :]) or _is_lone_header(top):
                layout = _headed(row, below(row, read_rows(lines, delimiter), MAX_ROWS), delimiter)
                return layout._replace(dice=layout.dice or _dice_named(top[:place]))
            if any(map(is_number, row.cells)) and len(row.cells) > 1:
                break
    for delimiter, top in tops.items():
        if (column := _number_column(top, delimiter)) is not None:
            return _unheaded(read_rows(lines, delimiter), column, delimiter)
    return None


def _is_header(row: Row, following: Sequence[Row]) -> bool:
    names = [heading(cell) for cell in row.cells[:_MAX_COLUMNS]]
    if sum(map(bool, names)) < 2:
        return False
    numbered = {
        column
        for column, name in enumerate(names)
        if heads_rolls(name) or heads_weights(name) or name in _LOWS or name in _COUNTING
    }
    if any(is_number(later.cell(column)) for later in following for column in numbered):
        return True
    others = {name for column, name in enumerate(names) if name and column not in numbered}
    return bool(others) and others <= ENTRY_HEADINGS | _DETAILS


def _is_lone_header(top: Sequence[Row]) -> bool:
    first = heading(top[0].cell(0))
    return len(top) == 1 and (heads_rolls(first) or heads_weights(first)) and bool(top[0].cell(1))


def _headed(header: Row, rows: Iterable[Row], delimiter: str) -> Layout:
    names = [heading(cell) for cell in header.cells]
    body = [fitted(row, len(names), delimiter) for row in rows]

    def columns(headings: set[str]) -> list[int]:
        return [column for column, name in enumerate(names) if name in headings]

    def entries(*numbers: int) -> list[Listed]:
        order = sorted(columns(set(names) - _COUNTING), key=lambda c: names[c] not in ENTRY_HEADINGS)
        return _entries(body, numbers, [column for column in order if column not in numbers])

    rolls = [c for c, name in enumerate(names) if heads_rolls(name)]
    rolls = [c for c in rolls if any(looks_like_range(row.cell(c)) for row in body)] or rolls
    if len(rolls) > 1:
        raise header.refusal("there is more than one column of rolls. Put the table in one run of rows.")
    if rolls:
        return Layout(entries(rolls[0]), "ranges", dice_in(names[rolls[0]]))
    if columns(_LOWS) and columns(_HIGHS):
        return Layout(entries(columns(_LOWS)[0], columns(_HIGHS)[0]), "ranges")
    if weights := [column for column, name in enumerate(names) if heads_weights(name)]:
        return Layout(entries(weights[0]), "weights")
    counting = columns(_COUNTING | _LOWS)[:1]
    return Layout(entries(*counting), "unnamed" if counting else "")


def _entries(body: Iterable[Row], numbers: Sequence[int], texts: Sequence[int]) -> list[Listed]:
    def joined(row: Row, columns: Sequence[int], between: str) -> str:
        return between.join(filter(None, map(row.cell, columns)))

    if len(texts) > _MAX_COLUMNS:
        raise Refusal(f"A table can have at most {_MAX_COLUMNS} columns of text.")
    return [Listed(row.line, joined(row, texts, ", "), joined(row, numbers, "-")) for row in body]


def _number_column(top: Sequence[Row], delimiter: str) -> int | None:
    """Numbers must start most rows; anywhere else they must be in every row below the titles."""
    if delimiter == "," and _are_thousands(top):
        return None
    wide = [row for row in top if sum(map(bool, row.cells)) > 1]
    margin = min((next(c for c, cell in enumerate(row.cells) if cell) for row in wide), default=0)
    for column in range(margin, min(margin + 10, max((len(row.cells) for row in wide), default=0))):
        numbered = [row for row in wide if is_number(row.cell(column))]
        body = [row for row in top if numbered and row.line >= numbered[0].line]
        enough = 2 * len(numbered) > len(body) if column == margin else len(numbered) == len(body)
        if enough and 2 * len(body) >= len(top) and (column == margin or len(numbered) > 1):
            return column
    return None


def _are_thousands(top: Sequence[Row]) -> bool:
    """`1,000 gold` is one entry, unless the rows count up as in `1,100 gold` and `2,250 gold`."""
    pairs = [(row.cell(0), row.cell(1)) for row in top if row.cell(1) and is_number(row.cell(0))]
    if not pairs or not all(cell.isdigit() and _THOUSANDS.match(rest) for cell, rest in pairs):
        return False
    counts_up = [cell for cell, _ in pairs] == [str(face + 1) for face in range(len(top))]
    return not counts_up or any(rest.startswith("0") for _, rest in pairs)


def _unheaded(rows: Iterator[Row], column: int, delimiter: str) -> Layout:
    titles = []
    while len((first := next(rows)).cells) < 2 or not is_number(first.cell(column)):
        titles.append(first)
    body = without_total(chain([first], rows), MAX_ROWS)
    width = max(column + 2, min(len(row.cells) for row in body))
    texts = [each for each in range(width) if each != column]
    entries = _entries((fitted(row, width, delimiter) for row in body), [column], texts)
    dice, stray = _dice_named(titles), next((row.line for row in titles if len(row.cells) > 1), 0)
    return Layout(entries, "ranges" if dice else "unnamed", dice, stray)


def _dice_named(titles: Sequence[Row]) -> str:
    return dice_in(*(heading(cell) for row in reversed(titles) for cell in row.cells[:_MAX_COLUMNS]))

"""A table typed as a list: one entry a line, perhaps with bullets, numbers or ranges."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from engine.names import fold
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
from engine.uploads.ranges import RANGE, ways_to_roll
from engine.uploads.rows import TOP_ROWS, at_most, heading, is_blank

_LINE = re.compile(r'"(?P<quoted>(?:[^"]++|"")*+)"[,;\t ]*+$|.+', re.MULTILINE)
_BULLET = re.compile(r"[-*+–—]\s+|[•◦▪●‣·]\s*")
_NUMBERING = re.compile(r"\(?[0-9]{1,6}(?:\.(?!\d)|\))\s*")
_LEADING_RANGE = re.compile(
    rf"(?P<range>{RANGE})(?:(?P<mark>\.(?!\d)|\)|:(?!\d)|\s+[-–—](?=\s))\s*|\s+)(?P<text>.*)", re.DOTALL
)


def read_list(text: str, name: str) -> Layout:
    lines = list(islice(_lines(text), MAX_ROWS + 2 * TOP_ROWS))
    if numbered := _numbered(lines):
        return numbered
    marked = [bool(_BULLET.match(each.text) or _NUMBERING.match(each.text)) for each in lines]
    # A line or two above a wholly marked list are its title.
    start = next((n for n in range(3) if marked[n + 1 :] and all(marked[n:]) and not any(marked[:n])), 0)
    while start < min(len(lines) - 1, TOP_ROWS) and _is_title(lines[start].text, name):
        start += 1
    if lines[start + 1 :] and heads_rolls(top := heading(lines[start].text)) and dice_in(top):
        faces, body = _faces(dice_in(top)), at_most(MAX_ROWS, lines[start + 1 :])
        if len(faces) == len(body):
            entries = [Listed(e.line, _unmarked(e.text), str(f)) for e, f in zip(body, faces, strict=True)]
            return Layout(entries, "ranges", dice_in(top))
    _refuse_bare_numbers(lines[start:])
    return Layout([Listed(each.line, _unmarked(each.text)) for each in at_most(MAX_ROWS, lines[start:])])


def _refuse_bare_numbers(lines: Sequence[Listed]) -> None:
    """A sheet that lost its column of entries would otherwise give its ranges as results."""
    if len(lines) < 2 or not all(is_number(each.text) for each in lines[1:]):
        return
    if heads_rolls(top := heading(lines[0].text)) or heads_weights(top):
        raise Refusal(f"Line {lines[0].line}: this column of numbers has no entries beside it.")


def _lines(text: str) -> Iterator[Listed]:
    """A spreadsheet saves one column with quotes round some cells, and may pad it with empty ones."""
    line, counted = 1, 0
    for found in _LINE.finditer(text):
        if is_blank(found[0]):
            continue
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        cell = found["quoted"]
        yield Listed(line, (found[0].strip(",;\t ") if cell is None else cell.replace('""', '"')).strip())


def _faces(dice: str) -> list[int]:
    try:
        return sorted(ways_to_roll(dice))
    except Refusal:
        return []  # an entry, then


def _is_title(line: str, name: str) -> bool:
    words = heading(line)
    return (
        line.startswith(("# ", "## ", "sep=")) or line.endswith(":") or words in {fold(name), *ENTRY_HEADINGS}
    )


def _unmarked(line: str) -> str:
    mark = _BULLET.match(line) or _NUMBERING.match(line)
    return re.sub(r"(?<! ) *+\t+ *|\t+ *", ", ", line[mark.end() :] if mark else line)


def _numbered(lines: Sequence[Listed]) -> Layout | None:
    """Lines such as `1-3 Wolves`, where the numbers are rolls and not how many wolves there are."""
    parts = [_LEADING_RANGE.fullmatch(each.text) for each in lines]
    found = [part for part in parts if part]
    start = parts.index(found[0]) if found else 0
    if len(found) < 2 or start > TOP_ROWS or 2 * len(found) <= len(lines) - min(start, 2):
        return None
    dice = dice_in(*(heading(each.text) for each in reversed(lines[:start])))
    ends = [(int(part[2]), int(part[3] or part[2])) for part in found]
    follow = sum(low == high + 1 for (_, high), (low, _) in pairwise(ends))
    if any(part[3] for part in found):
        are_rolls = 2 * follow >= len(found) - 1 or (ends[0][0] == 1 and _set_apart(found))
    else:
        whole = ends[0][0] == 1 or (ends[0][0], ends[-1][1]) in ((2, 12), (3, 18))
        are_rolls = whole and follow == len(lines) - start - 1 and _set_apart(found)
    if not are_rolls and not (dice and _set_apart(found)):
        return None
    entries = [
        Listed(each.line, part["text"], part["range"]) if part else each
        for each, part in zip(lines[start:], parts[start:], strict=True)
    ]
    return Layout(at_most(MAX_ROWS, entries), "ranges", dice)


def _set_apart(found: Sequence[re.Match[str]]) -> bool:
    """`1. wolves` and `1 Wolves` are numbered, while `1 wolf` is counted."""
    return 2 * sum(bool(part["mark"]) or not part["text"][:1].islower() for part in found) > len(found)

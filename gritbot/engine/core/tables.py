"""Random tables. An entry may hold `{2d6}` or `{another table}`, and may start with bare dice."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate

from msgspec import Struct

from gritbot.engine.dice import Dice, parse_one, roll
from gritbot.engine.names import fold, listing
from gritbot.engine.refusal import Refusal

MAX_DRAWS = 100
MAX_RESULT = 10_000
_INSERT = re.compile(r"\{+([^{}]{1,100})\}+|\[+([^\[\]]{1,100})\]+|^(\d+d\d+(?:[-+x×*]\d+)?)(?= +[^\W\d])")


class Table(Struct, frozen=True, omit_defaults=True):
    """Without `weights`, each row is one face of the die."""

    name: str
    rows: tuple[str, ...]
    weights: tuple[int, ...] = ()
    house: bool = False

    @property
    def sides(self) -> int:
        return sum(self.weights) or len(self.rows)

    def row_at(self, face: int) -> str:
        return self.rows[bisect_left(list(accumulate(self.weights)), face) if self.weights else face - 1]

    def inserts(self) -> Iterator[str]:
        bracketed = (row for row in self.rows if "{" in row or "[" in row)
        return (fold(found[1] or found[2] or "") for row in bracketed for found in _INSERT.finditer(row))


class Drawn(Struct, frozen=True):
    face: int
    text: str


def by_name(*groups: Iterable[Table]) -> dict[str, Table]:
    """A later group's table replaces an earlier one of the same name."""
    return {fold(table.name): table for group in groups for table in group}


def draw(table: Table, tables: dict[str, Table], dice: Dice) -> Drawn:
    draws = 0

    def expand(text: str) -> str:
        result = _INSERT.sub(insert, text)
        if len(result) > MAX_RESULT:
            raise Refusal(f'The table "{table.name}" gave more than {MAX_RESULT:,} characters.')
        return result

    def insert(found: re.Match[str]) -> str:
        nonlocal draws
        inner = found[1] or found[2] or found[3]
        if other := tables.get(fold(inner)):
            draws += 1
            if draws > MAX_DRAWS:
                raise Refusal(f'The table "{table.name}" draws on other tables more than {MAX_DRAWS} times.')
            return expand(other.row_at(dice.faces(1, other.sides)[0]))
        try:
            parsed = parse_one(inner)
        except Refusal:
            return found[0]  # brackets around ordinary words
        plain = parsed.comment or len(parsed.pieces) == 1
        return found[0] if plain else str(roll(parsed, dice).value)

    face = dice.faces(1, table.sides)[0]
    return Drawn(face, expand(table.row_at(face)))


def refuse_circles(tables: dict[str, Table]) -> None:
    uses = {key: {name for name in table.inserts() if name in tables} for key, table in tables.items()}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        circle = [tables[key].name for key in error.args[1][1:]]
        named = "names itself" if len(circle) == 1 else "name each other in a circle"
        raise Refusal(f"{listing(circle, 'and')} {named}, so a roll could never end.") from None

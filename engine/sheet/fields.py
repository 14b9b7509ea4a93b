"""Numbers and words on a sheet that people can set by name. `on="track"` puts one on the harm track."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

from msgspec.structs import replace

from engine.dice import parse_one
from engine.model.creature import Creature, S, T
from engine.names import fold, matches, pick_by, pick_word, tidy
from engine.refusal import Refusal

Part = Literal["sheet", "track"]
_INTEGER = re.compile(r"\s*([-+−]?)\s*([0-9]{1,9})\s*")


@dataclass(frozen=True)
class Field(Generic[S, T]):
    """`name` is as the sheet shows it. A `gauge` reads `7/12`, and a fresh creature's fills up."""

    name: str
    get: Callable[[Creature[S, T]], str]
    set: Callable[[Creature[S, T], str], Creature[S, T]]
    aliases: tuple[str, ...] = ()
    gauge: bool = False
    late: bool = False  # worked out from others, so set after them


def find_field(typed: str, fields: Sequence[Field[S, T]]) -> Field[S, T]:
    spellings = [(name, field) for field in fields for name in (field.name, *field.aliases)]
    found = {field.name: field for _, field in matches(typed, spellings, lambda pair: pair[0])}
    if len(found) == 1:
        return next(iter(found.values()))
    return pick_by(typed, found.values() or fields, lambda field: field.name, "field")


def integer(text: str, name: str, low: int, high: int) -> int:
    found = _INTEGER.fullmatch(text)
    if not found:
        raise Refusal(f'{name} needs a whole number, not "{text[:40]}".')
    value = -int(found[2]) if found[1] in ("-", "−") else int(found[2])
    if not low <= value <= high:
        raise Refusal(f"{name} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def yes_or_no(text: str, name: str) -> bool:
    word = fold(text)
    if word not in ("", "yes", "true", "on", "1", "no", "false", "off", "0"):
        raise Refusal(f'{name} is yes or no, not "{text[:40]}".')
    return word in ("", "yes", "true", "on", "1")


def read_gauge(text: str, name: str, maximum: int, low: int = 0, least: int = 0) -> tuple[int, int]:
    """`7/12`, or `7` with the maximum unchanged."""
    now, _, top = text.partition("/")
    maximum = integer(top, f"The maximum of {name}", least, 99_999) if top else maximum
    value = integer(now, name, low, 99_999)
    if value > maximum:
        example = f"/char set field:{name} value:{value}/{value}"
        raise Refusal(f"{name} cannot be above its maximum. Give both to raise it.", example)
    return value, maximum


def altered(creature: Creature[S, T], on: Part, **changes: Any) -> Creature[S, T]:
    return replace(creature, **{on: replace(getattr(creature, on), **changes)})


def _stored(
    name: str,
    attr: str,
    on: Part,
    aliases: tuple[str, ...],
    read: Callable[[str], Any],
    show: Callable[[Any], str],
) -> Field:
    return Field(
        name,
        lambda creature: show(getattr(getattr(creature, on), attr)),
        lambda creature, text: altered(creature, on, **{attr: read(text)}),
        aliases,
    )


def number(name: str, attr: str, low: int, high: int, *aliases: str, on: Part = "sheet") -> Field:
    return _stored(name, attr, on, aliases, lambda text: integer(text, name, low, high), str)


def flag(name: str, attr: str, *aliases: str, on: Part = "sheet") -> Field:
    return _stored(
        name, attr, on, aliases, lambda text: yes_or_no(text, name), lambda v: "yes" if v else "no"
    )


def word(name: str, attr: str, options: Sequence[str], *aliases: str, on: Part = "sheet") -> Field:
    return _stored(name, attr, on, aliases, lambda text: pick_word(text, options, name), str)


def words(name: str, attr: str, options: Sequence[str], *aliases: str, on: Part = "sheet") -> Field:
    """A tuple of options, typed with `+` or `and` between them (or spaces, if none has one), or "none"."""
    between = r"\+|,|&|\band\b" + ("" if any(" " in option for option in options) else r"|\s")

    def read(text: str) -> tuple[str, ...]:
        typed = [] if fold(text) == "none" else re.split(between, text)
        return tuple(dict.fromkeys(pick_word(each, options, name) for each in typed if each.strip()))

    return _stored(name, attr, on, aliases, read, lambda chosen: " + ".join(chosen) or "none")


def text(name: str, attr: str, *aliases: str, on: Part = "sheet") -> Field:
    def read(typed: str) -> str:
        return "" if fold(typed) == "none" else tidy(typed, name, 500)

    return _stored(name, attr, on, aliases, read, lambda value: value or "none")


def notation(name: str, attr: str, *aliases: str, on: Part = "sheet") -> Field:
    return _stored(name, attr, on, aliases, lambda typed: parse_one(typed).notation.replace(" ", ""), str)


def gauge(
    name: str, attr: str, maximum_attr: str, *aliases: str, on: Part = "sheet", low: int = 0, least: int = 0
) -> Field:
    """`low` bounds the value, and `least` the maximum."""

    def get(creature: Creature) -> str:
        part = getattr(creature, on)
        return f"{getattr(part, attr)}/{getattr(part, maximum_attr)}"

    def put(creature: Creature, typed: str) -> Creature:
        value, maximum = read_gauge(typed, name, getattr(getattr(creature, on), maximum_attr), low, least)
        return altered(creature, on, **{attr: value, maximum_attr: maximum})

    return Field(name, get, put, aliases, gauge=True, late=True)


def derived(
    name: str, value: Callable[[Creature], int], shift_attr: str, low: int, high: int, *aliases: str
) -> Field:
    """A number that is worked out. Setting it keeps the difference in `shift_attr`, for `value` to add."""

    def put(creature: Creature, typed: str) -> Creature:
        shift = getattr(creature.sheet, shift_attr) + integer(typed, name, low, high) - value(creature)
        return altered(creature, "sheet", **{shift_attr: shift})

    return Field(name, lambda creature: str(value(creature)), put, aliases, late=True)

"""Fields that hold several lines, shown as `#1 Gashed arm | #2 Split lip`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gritbot.engine.core.fields import Field, Part, altered, integer
from gritbot.engine.games.grot.sheet import Sheet, Track, Wound, Wretch
from gritbot.engine.names import fold, tidy
from gritbot.engine.refusal import Refusal

MAX_LINES = 50
_MAX_LINE = 500
_BETWEEN = re.compile(r" \| (?=#[0-9])")
_NUMBERED = re.compile(r"\s*(?:#([0-9]{1,3})[:.]?\s|([0-9]{1,3}):)(.*)", re.DOTALL)


def _shown(lines: Sequence[str]) -> str:
    return " | ".join(f"#{number} {line}" for number, line in enumerate(lines, 1)) or "none"


def _edited(name: str, old: Sequence[str], typed: str, unnumbered: int) -> list[str]:
    """The lines in their old places, with "" for one struck out. Text with no number goes to `unnumbered`."""
    if fold(typed) == "none":
        return []
    lines = list(old)
    for part in _BETWEEN.split(typed):
        found = _NUMBERED.fullmatch(part)
        number, text = (int(found[1] or found[2]), found[3]) if found else (unnumbered, part)
        if not 1 <= number <= len(lines) + 1:
            example = f"/char set field:{name} value:#{len(lines) or 1} …"
            raise Refusal(f"{name} has no line {number}: it has {len(lines)}.", example)
        if number > max(MAX_LINES, len(old)):
            raise Refusal(f"{name} can have at most {MAX_LINES} lines.")
        lines[number - 1 : number] = ["" if fold(text) == "none" else tidy(text, "line", _MAX_LINE)]
    return lines


def lines_field(name: str, attr: str, *aliases: str, on: Part = "sheet") -> Field[Sheet, Track]:
    """Text with no number is added as a new line."""

    def lines(wretch: Wretch) -> Sequence[str]:
        stored: Sequence[str] = getattr(getattr(wretch, on), attr)
        return stored

    def put(wretch: Wretch, typed: str) -> Wretch:
        edited = _edited(name, lines(wretch), typed, len(lines(wretch)) + 1)
        return altered(wretch, on, **{attr: tuple(filter(None, edited))})

    return Field(name, lambda wretch: _shown(lines(wretch)), put, aliases)


def _effects(wretch: Wretch) -> list[str]:
    return [wound.effect for wound in wretch.track.wounds]


def _with_effects(wretch: Wretch, effects: Sequence[str]) -> Wretch:
    """Each wound keeps the record of its blow."""
    wounds = (*wretch.track.wounds, *[Wound()] * len(effects))
    rewritten = (replace(old, effect=new) for old, new in zip(wounds, effects, strict=False) if new)
    return altered(wretch, "track", wounds=tuple(rewritten))


def _rewrite_wound(wretch: Wretch, typed: str) -> Wretch:
    """Text with no number rewrites the latest wound."""
    effects = _effects(wretch)
    return _with_effects(wretch, _edited("Wound", effects, typed, len(effects) or 1))


def _count_wounds(wretch: Wretch, typed: str) -> Wretch:
    if any(character.isalpha() for character in typed):
        return _rewrite_wound(wretch, typed)
    effects = _effects(wretch)
    count = integer(typed, "Wounds", 0, max(MAX_LINES, len(effects)))
    return _with_effects(wretch, [*effects, *["A wound, as the GM tells"] * count][:count])


WOUND_FIELDS: list[Field[Sheet, Track]] = [
    Field("Wounds", lambda wretch: str(len(wretch.track.wounds)), _count_wounds),
    Field("Wound", lambda wretch: _shown(_effects(wretch)), _rewrite_wound),
]

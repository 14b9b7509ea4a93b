"""Fields that hold several lines, shown as `#1 Gashed arm | #2 Split lip`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.grot.sheet import GameCreature, Sheet, Track, Wound
from engine.names import fold, tidy
from engine.refusal import Refusal
from engine.sheet.fields import Field, Part, altered, integer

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

    def lines(creature: GameCreature) -> Sequence[str]:
        stored: Sequence[str] = getattr(getattr(creature, on), attr)
        return stored

    def put(creature: GameCreature, typed: str) -> GameCreature:
        edited = _edited(name, lines(creature), typed, len(lines(creature)) + 1)
        return altered(creature, on, **{attr: tuple(filter(None, edited))})

    return Field(name, lambda creature: _shown(lines(creature)), put, aliases)


def _effects(creature: GameCreature) -> list[str]:
    return [wound.effect for wound in creature.track.wounds]


def _with_effects(creature: GameCreature, effects: Sequence[str]) -> GameCreature:
    """Each wound keeps the record of its blow."""
    wounds = (*creature.track.wounds, *[Wound()] * len(effects))
    rewritten = (replace(old, effect=new) for old, new in zip(wounds, effects, strict=False) if new)
    return altered(creature, "track", wounds=tuple(rewritten))


def _rewrite_wound(creature: GameCreature, typed: str) -> GameCreature:
    """Text with no number rewrites the latest wound."""
    effects = _effects(creature)
    return _with_effects(creature, _edited("Wound", effects, typed, len(effects) or 1))


def _count_wounds(creature: GameCreature, typed: str) -> GameCreature:
    if any(character.isalpha() for character in typed):
        return _rewrite_wound(creature, typed)
    effects = _effects(creature)
    count = integer(typed, "Wounds", 0, max(MAX_LINES, len(effects)))
    return _with_effects(creature, [*effects, *["A wound, as the GM tells"] * count][:count])


WOUND_FIELDS: list[Field[Sheet, Track]] = [
    Field("Wounds", lambda creature: str(len(creature.track.wounds)), _count_wounds),
    Field("Wound", lambda creature: _shown(_effects(creature)), _rewrite_wound),
]

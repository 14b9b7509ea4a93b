"""The sheet as people read it and set it."""

import dataclasses

from msgspec.structs import replace

from engine.game import Section
from engine.games.common import hit_points
from engine.games.common.fifth import cards, gear, scores, sheet_fields
from engine.games.dont import carry, classes, injuries, rolls
from engine.games.dont.rules import MAX_LEVEL, RULES, rank
from engine.games.dont.state import GameCreature, Sheet, Track
from engine.names import fold, pick_word
from engine.sheet import fields
from engine.sheet.fields import Field


def status(creature: GameCreature) -> str:
    track = creature.track
    line = f"HP {track.hp}/{track.maximum} · AC {scores.armour_class(RULES, creature)}"
    return f"{line} · Injuries {track.injuries}" if track.injuries or not creature.monster else line


def values(creature: GameCreature) -> dict[str, int]:
    own = {"rank": rank(creature), "injuries": creature.track.injuries, "savedc": rolls.save_dc(creature)}
    return scores.values(RULES, creature) | own


def describe(creature: GameCreature) -> list[Section]:
    if creature.monster:
        return cards.describe(RULES, creature)
    sheet = creature.sheet
    lines = (
        f"{' + '.join(sheet.classes) or classes.NO_CLASS} · Level {sheet.level} · Rank {rank(creature)}",
        *scores.score_lines(RULES, creature),
        f"Saves {', '.join(sheet.saves) or 'none'}",
        f"Skills {', '.join(skill.capitalize() for skill in sheet.skills) or 'none'}",
        f"Inspiration {sheet.inspiration} · Save DC {rolls.save_dc(creature)}",
        f"Speed {carry.speed(creature)} · Passive Perception {scores.passive_perception(RULES, creature)}",
        *cards.defences(creature),
    )
    casts_with = [each.casts_with for each in classes.of(creature)]
    return [Section("", lines), *gear.sections(RULES, creature, ["con", *casts_with])]


def _resizing(field: Field[Sheet, Track]) -> Field[Sheet, Track]:
    return dataclasses.replace(
        field, set=lambda creature, typed: injuries.resized(creature, field.set(creature, typed))
    )


def _set_classes(creature: GameCreature, typed: str) -> GameCreature:
    named = _CLASSES.set(creature, typed).sheet.classes
    return fields.altered(
        creature, "sheet", classes=tuple(name for name in named if name != classes.NO_CLASS)
    )


def _set_hp(creature: GameCreature, typed: str) -> GameCreature:
    """Any HP above 0 undoes a death from one huge blow."""
    creature = _HP.set(creature, typed)
    return fields.altered(creature, "track", dead=creature.track.dead and not creature.track.hp)


def _set_state(creature: GameCreature, typed: str) -> GameCreature:
    track = creature.track
    if pick_word(typed, ("alive", "dead"), "state") == "dead":
        return replace(creature, track=replace(track, dead=True))
    if not injuries.vital(creature).down:
        return creature
    return replace(
        creature, track=Track(max(1, track.hp), track.maximum, min(injuries.DEADLY - 1, track.injuries))
    )


_HP = hit_points.field()
_CLASSES = fields.words("Class", "classes", tuple(classes.table()), "classes")
FIELDS: list[Field[Sheet, Track]] = [
    *map(_resizing, sheet_fields.score_fields(RULES)),
    dataclasses.replace(_HP, set=_set_hp),
    fields.number("Injuries", "injuries", 0, injuries.DEADLY, "injury", on="track"),
    fields.number("Inspiration", "inspiration", 0, 99),
    _resizing(dataclasses.replace(_CLASSES, set=_set_classes)),
    _resizing(fields.number("Level", "level", 1, MAX_LEVEL)),
    _resizing(sheet_fields.proficiency(RULES, "Rank", "proficiency", "prof")),
    fields.words("Skills", "skills", [fold(name) for name in RULES.skills]),
    fields.words("Training", "training", classes.TRAINING),
    fields.derived("Save DC", rolls.save_dc, "save_dc_shift", -10, 50, "spell dc"),
    fields.derived("Carry limit", carry.limit, "carry_shift", 0, 1000, "carry"),
    fields.derived("Speed", carry.speed, "speed_shift", 0, 1000),
    *sheet_fields.common(RULES, "wis"),
    fields.flag("Independent", "independent"),
    Field(
        "State",
        lambda creature: injuries.vital(creature).state or "alive",
        _set_state,
        ("status",),
        late=True,
    ),
]

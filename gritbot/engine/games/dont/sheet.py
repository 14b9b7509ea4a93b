"""The sheet as people read it and set it."""

import dataclasses

from msgspec.structs import replace

from gritbot.engine.core import fields
from gritbot.engine.core.fields import Field
from gritbot.engine.core.game import Section
from gritbot.engine.games import hit_points
from gritbot.engine.games.dont import carry, classes, injuries, rolls
from gritbot.engine.games.dont.rules import MAX_LEVEL, RULES, rank
from gritbot.engine.games.dont.state import Hero, Sheet, Track
from gritbot.engine.games.fifth import cards, gear, sheet_fields, stats
from gritbot.engine.names import fold, pick_word


def status(hero: Hero) -> str:
    track = hero.track
    line = f"HP {track.hp}/{track.most} · AC {stats.armour_class(RULES, hero)}"
    return f"{line} · Injuries {track.injuries}" if track.injuries or not hero.monster else line


def values(hero: Hero) -> dict[str, int]:
    own = {"rank": rank(hero), "injuries": hero.track.injuries, "savedc": rolls.save_dc(hero)}
    return stats.values(RULES, hero) | own


def describe(hero: Hero) -> list[Section]:
    if hero.monster:
        return cards.describe(RULES, hero)
    sheet = hero.sheet
    lines = (
        f"{' + '.join(sheet.classes) or classes.NO_CLASS} · Level {sheet.level} · Rank {rank(hero)}",
        *stats.score_lines(RULES, hero),
        f"Saves {', '.join(sheet.saves) or 'none'}",
        f"Skills {', '.join(skill.capitalize() for skill in sheet.skills) or 'none'}",
        f"Inspiration {sheet.inspiration} · Save DC {rolls.save_dc(hero)}",
        f"Speed {carry.speed(hero)} · Passive Perception {stats.passive_perception(RULES, hero)}",
        *cards.defences(hero),
    )
    casts_with = [each.casts_with for each in classes.of(hero)]
    return [Section("", lines), *gear.sections(RULES, hero, ["con", *casts_with])]


def _resizing(field: Field[Sheet, Track]) -> Field[Sheet, Track]:
    return dataclasses.replace(field, set=lambda hero, typed: injuries.resized(hero, field.set(hero, typed)))


def _set_classes(hero: Hero, typed: str) -> Hero:
    named = _CLASSES.set(hero, typed).sheet.classes
    return fields.altered(hero, "sheet", classes=tuple(name for name in named if name != classes.NO_CLASS))


def _set_hp(hero: Hero, typed: str) -> Hero:
    """Any HP above 0 undoes a death from one huge blow."""
    hero = _HP.set(hero, typed)
    return fields.altered(hero, "track", dead=hero.track.dead and not hero.track.hp)


def _set_state(hero: Hero, typed: str) -> Hero:
    track = hero.track
    if pick_word(typed, ("alive", "dead"), "state") == "dead":
        return replace(hero, track=replace(track, dead=True))
    if not injuries.vital(hero).down:
        return hero
    return replace(hero, track=Track(max(1, track.hp), track.most, min(injuries.DEADLY - 1, track.injuries)))


_HP = hit_points.field()
_CLASSES = fields.words("Class", "classes", tuple(classes.table()), "classes")
FIELDS: list[Field[Sheet, Track]] = [
    *map(_resizing, sheet_fields.scores(RULES)),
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
    Field("State", lambda hero: injuries.vital(hero).state or "alive", _set_state, ("status",), late=True),
]

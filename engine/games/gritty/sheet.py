"""The sheet as people read it and set it."""

import dataclasses
from functools import partial

from msgspec.structs import replace

from engine.game import DEAD, DYING, Section
from engine.games.common import hit_points
from engine.games.common.fifth import cards, gear, scores, sheet_fields
from engine.games.gritty import dying, growth
from engine.games.gritty.rules import RULES
from engine.games.gritty.state import GameCreature, Sheet, Track
from engine.names import pick_word
from engine.sheet import fields
from engine.sheet.fields import Field

_STATES = ("alive", "dying", "stable", "dead")


def status(creature: GameCreature) -> str:
    track = creature.track
    line = f"HP {track.hp}/{track.maximum} · AC {scores.armour_class(RULES, creature)}"
    saves = (
        (("Successes", track.successes), ("Failures", track.failures))
        if dying.vital(creature) is DYING
        else ()
    )
    return line + "".join(f" · {name} {count}/3" for name, count in saves if count)


def describe(creature: GameCreature) -> list[Section]:
    if creature.monster:
        return cards.describe(RULES, creature)
    lines = (
        f"Level {creature.sheet.level} · Proficiency {scores.proficiency(RULES, creature):+}",
        f"Hit Dice {_HIT_DICE.get(creature)} · Speed {scores.speed(RULES, creature)}",
        *scores.score_lines(RULES, creature),
        f"Saves {', '.join(creature.sheet.saves) or 'none'}",
        f"Passive Perception {scores.passive_perception(RULES, creature)}",
        *cards.defences(creature),
    )
    return [Section("", lines), *gear.sections(RULES, creature)]


def _set_hit_dice(creature: GameCreature, typed: str) -> GameCreature:
    had = growth.hit_dice(creature)[1]
    left, maximum = fields.read_gauge(typed, "Hit Dice", had)
    return fields.altered(
        creature, "sheet", spent_dice=maximum - left, extra_dice=creature.sheet.extra_dice + maximum - had
    )


def _set_hp(creature: GameCreature, typed: str) -> GameCreature:
    """Any HP above 0 wakes it, even from death."""
    track = _HP.set(creature, typed).track
    if track.hp > 0:
        return replace(creature, track=dying.awake(track, track.hp))
    return replace(creature, track=replace(track, stable=track.stable and not track.hp))


def _set_state(creature: GameCreature, typed: str) -> GameCreature:
    state, track = pick_word(typed, _STATES, "state"), creature.track
    if state == _STATE.get(creature):
        return creature
    if state in ("alive", "dead"):
        return replace(
            creature,
            track=replace(track, dead=True) if state == "dead" else dying.awake(track, max(1, track.hp)),
        )
    failures = 0 if dying.vital(creature) is DEAD else track.failures
    return replace(
        creature, track=Track(0, track.maximum, 0, failures, state == "stable", lingers=creature.monster)
    )


def _set_successes(creature: GameCreature, typed: str) -> GameCreature:
    marked = fields.altered(creature, "track", successes=fields.integer(typed, "Successes", 0, 3))
    third = marked.track.successes == 3 and dying.vital(creature) is DYING
    return replace(creature, track=dying.stabilised(creature.track)) if third else marked


_HP = hit_points.field(low=-99_999)
_HIT_DICE: Field[Sheet, Track] = Field(
    "Hit Dice",
    lambda creature: "{}/{}".format(*growth.hit_dice(creature)),
    _set_hit_dice,
    ("hd",),
    True,
    True,
)
_STATE: Field[Sheet, Track] = Field(
    "State", lambda creature: dying.vital(creature).state or "alive", _set_state, ("status",), late=True
)
FIELDS: list[Field[Sheet, Track]] = [
    *sheet_fields.score_fields(RULES),
    dataclasses.replace(_HP, set=_set_hp),
    _HIT_DICE,
    fields.number("Level", "level", 1, growth.MAX_LEVEL),
    sheet_fields.proficiency(RULES, "Proficiency", "prof"),
    fields.derived("Speed", partial(scores.speed, RULES), "speed_shift", 0, 1000),
    *sheet_fields.common(RULES, "dex"),
    Field("Successes", lambda creature: str(creature.track.successes), _set_successes),
    fields.number("Failures", "failures", 0, 3, on="track"),
    fields.flag("Death saves", "lingers", "lingers", on="track"),
    _STATE,
]

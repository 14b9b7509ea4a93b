"""The sheet as people read it and set it."""

import dataclasses
from functools import partial

from msgspec.structs import replace

from gritbot.engine.core import fields
from gritbot.engine.core.fields import Field
from gritbot.engine.core.game import DEAD, DYING, Section
from gritbot.engine.games import hit_points
from gritbot.engine.games.fifth import cards, gear, sheet_fields, stats
from gritbot.engine.games.gritty import dying, growth
from gritbot.engine.games.gritty.rules import RULES
from gritbot.engine.games.gritty.state import Hero, Sheet, Track
from gritbot.engine.names import pick_word

_STATES = ("alive", "dying", "stable", "dead")


def status(hero: Hero) -> str:
    track = hero.track
    line = f"HP {track.hp}/{track.most} · AC {stats.armour_class(RULES, hero)}"
    saves = (("Successes", track.successes), ("Failures", track.failures)) * (dying.vital(hero) is DYING)
    return line + "".join(f" · {name} {count}/3" for name, count in saves if count)


def describe(hero: Hero) -> list[Section]:
    if hero.monster:
        return cards.describe(RULES, hero)
    lines = (
        f"Level {hero.sheet.level} · Proficiency {stats.proficiency(RULES, hero):+}",
        f"Hit Dice {_HIT_DICE.get(hero)} · Speed {stats.speed(RULES, hero)}",
        *stats.score_lines(RULES, hero),
        f"Saves {', '.join(hero.sheet.saves) or 'none'}",
        f"Passive Perception {stats.passive_perception(RULES, hero)}",
        *cards.defences(hero),
    )
    return [Section("", lines), *gear.sections(RULES, hero)]


def _set_hit_dice(hero: Hero, typed: str) -> Hero:
    had = growth.hit_dice(hero)[1]
    left, most = fields.read_gauge(typed, "Hit Dice", had)
    return fields.altered(
        hero, "sheet", spent_dice=most - left, extra_dice=hero.sheet.extra_dice + most - had
    )


def _set_hp(hero: Hero, typed: str) -> Hero:
    """Any HP above 0 wakes it, even from death."""
    track = _HP.set(hero, typed).track
    if track.hp > 0:
        return replace(hero, track=dying.awake(track, track.hp))
    return replace(hero, track=replace(track, stable=track.stable and not track.hp))


def _set_state(hero: Hero, typed: str) -> Hero:
    state, track = pick_word(typed, _STATES, "state"), hero.track
    if state == _STATE.get(hero):
        return hero
    if state in ("alive", "dead"):
        return replace(
            hero, track=replace(track, dead=True) if state == "dead" else dying.awake(track, max(1, track.hp))
        )
    failures = 0 if dying.vital(hero) is DEAD else track.failures
    return replace(hero, track=Track(0, track.most, 0, failures, state == "stable", lingers=hero.monster))


def _set_successes(hero: Hero, typed: str) -> Hero:
    marked = fields.altered(hero, "track", successes=fields.integer(typed, "Successes", 0, 3))
    third = marked.track.successes == 3 and dying.vital(hero) is DYING
    return replace(hero, track=dying.stabilised(hero.track)) if third else marked


_HP = hit_points.field(low=-99_999)
_HIT_DICE: Field[Sheet, Track] = Field(
    "Hit Dice", lambda hero: "{}/{}".format(*growth.hit_dice(hero)), _set_hit_dice, ("hd",), True, True
)
_STATE: Field[Sheet, Track] = Field(
    "State", lambda hero: dying.vital(hero).state or "alive", _set_state, ("status",), late=True
)
FIELDS: list[Field[Sheet, Track]] = [
    *sheet_fields.scores(RULES),
    dataclasses.replace(_HP, set=_set_hp),
    _HIT_DICE,
    fields.number("Level", "level", 1, growth.MAX_LEVEL),
    sheet_fields.proficiency(RULES, "Proficiency", "prof"),
    fields.derived("Speed", partial(stats.speed, RULES), "speed_shift", 0, 1000),
    *sheet_fields.common(RULES, "dex"),
    Field("Successes", lambda hero: str(hero.track.successes), _set_successes),
    fields.number("Failures", "failures", 0, 3, on="track"),
    fields.flag("Death saves", "lingers", "lingers", on="track"),
    _STATE,
]

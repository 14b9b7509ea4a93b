"""The status line and the sheet."""

from gritbot.engine.core.game import Section
from gritbot.engine.games.grot import armour, items
from gritbot.engine.games.grot.sheet import ATTRIBUTES, MOOK, THIEF, WARRIOR, WIZARD, Wretch, score
from gritbot.engine.games.grot.weapons import bare_attack
from gritbot.engine.games.grot.wounds import cause

_BENEFITS = {
    WARRIOR: ("+1 to weapon attacks and damage",),
    THIEF: ("+1d6 on thievish checks", "+1d6 to hit and harm from stealth"),
    WIZARD: ("+1 on spell and knowledge checks",),
}


def status(wretch: Wretch) -> str:
    track, (left, most) = wretch.track, armour.negations(wretch)
    parts = {
        f"HP {track.hp}/{track.most}": True,
        f"Negations {left}/{most}": most or not wretch.monster,
        f"Wounds {len(track.wounds)}": track.wounds,
        "Death's Door used": track.door and track.hp,
    }
    return " · ".join(part for part, shown in parts.items() if shown)


def values(wretch: Wretch) -> dict[str, int]:
    sheet = wretch.sheet
    scores = {key.lower(): score(sheet, name) for name in ATTRIBUTES for key in (name, name[:3])}
    return scores | {"hp": wretch.track.hp, "attack": sheet.attack}


def describe(wretch: Wretch) -> list[Section]:
    sheet, track = wretch.sheet, wretch.track
    scores = [f"{name[:3]} {score(sheet, name):+}" for name in ATTRIBUTES]
    top = [" · ".join(scores[:3]), " · ".join(scores[3:]), *_combat_lines(wretch)]
    if not track.wounds and not wretch.monster:
        top.append("Wounds 0")
    if sheet.career:
        top.insert(0, f"Career: {sheet.career}")
    wounds = [wound.effect + cause(wound) for wound in track.wounds]
    sections = [
        Section("", tuple(top)),
        Section("Today", () if wretch.monster else _today(wretch)),
        *(Section(package, _BENEFITS[package]) for package in sheet.packages),
        _numbered(f"Wounds {len(wounds)}", tuple(wounds)),
        _numbered("Scars", track.scars),
        _numbered("Oddities", sheet.oddities),
        _numbered("Training", sheet.training),
        _numbered("Spells", sheet.spells),
    ]
    return [section for section in sections if section.lines]


def _combat_lines(wretch: Wretch) -> list[str]:
    """A character shows these only where they differ from the usual."""
    sheet, monster, bare = wretch.sheet, wretch.monster, bare_attack(wretch)
    lines = {
        f"Tier {sheet.tier} (the DC to hit it)": monster or sheet.tier != MOOK,
        f"Hit Dice {sheet.hit_dice}": sheet.hit_dice,
        f"Attack {sheet.attack:+}": monster or sheet.attack,
        f"Attacks {sheet.attacks}": sheet.attacks > 1,
        f"Strike: {sheet.strike}": sheet.strike,
        f"Damage {bare.damage}": monster or sheet.damage,
        f"Damage bonus {sheet.damage_bonus:+}": sheet.damage_bonus,
    }
    return [line for line, shown in lines.items() if shown]


def _today(wretch: Wretch) -> tuple[str, ...]:
    sheet = wretch.sheet
    flags = {"Death's Door used": wretch.track.door, "Meal eaten": sheet.meal_eaten}
    if THIEF in sheet.packages:
        flags["Reroll used"] = sheet.reroll_used
    lines = [f"{name}: {'yes' if flag else 'no'}" for name, flag in flags.items()]
    if items.grimoires(wretch) or sheet.failure_range > 1:
        lines.append(f"Failure range {sheet.failure_range}")
    return tuple(lines)


def _numbered(title: str, lines: tuple[str, ...]) -> Section:
    return Section(title, tuple(f"#{number} {line}" for number, line in enumerate(lines, 1)))

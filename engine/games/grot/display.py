"""The status line and the sheet."""

from engine.game import Section
from engine.games.grot import armour, items
from engine.games.grot.sheet import ATTRIBUTES, MOOK, THIEF, WARRIOR, WIZARD, GameCreature, score
from engine.games.grot.weapons import bare_attack
from engine.games.grot.wounds import cause

_BENEFITS = {
    WARRIOR: ("+1 to weapon attacks and damage",),
    THIEF: ("+1d6 on thievish checks", "+1d6 to hit and harm from stealth"),
    WIZARD: ("+1 on spell and knowledge checks",),
}


def status(creature: GameCreature) -> str:
    track, (left, maximum) = creature.track, armour.negations(creature)
    parts = {
        f"HP {track.hp}/{track.maximum}": True,
        f"Negations {left}/{maximum}": maximum or not creature.monster,
        f"Wounds {len(track.wounds)}": track.wounds,
        "Death's Door used": track.door and track.hp,
    }
    return " · ".join(part for part, shown in parts.items() if shown)


def values(creature: GameCreature) -> dict[str, int]:
    sheet = creature.sheet
    scores = {key.lower(): score(sheet, name) for name in ATTRIBUTES for key in (name, name[:3])}
    return scores | {"hp": creature.track.hp, "attack": sheet.attack}


def describe(creature: GameCreature) -> list[Section]:
    sheet, track = creature.sheet, creature.track
    scores = [f"{name[:3]} {score(sheet, name):+}" for name in ATTRIBUTES]
    top = [" · ".join(scores[:3]), " · ".join(scores[3:]), *_combat_lines(creature)]
    if not track.wounds and not creature.monster:
        top.append("Wounds 0")
    if sheet.career:
        top.insert(0, f"Career: {sheet.career}")
    wounds = [wound.effect + cause(wound) for wound in track.wounds]
    sections = [
        Section("", tuple(top)),
        Section("Today", () if creature.monster else _today(creature)),
        *(Section(package, _BENEFITS[package]) for package in sheet.packages),
        _numbered(f"Wounds {len(wounds)}", tuple(wounds)),
        _numbered("Scars", track.scars),
        _numbered("Oddities", sheet.oddities),
        _numbered("Training", sheet.training),
        _numbered("Spells", sheet.spells),
    ]
    return [section for section in sections if section.lines]


def _combat_lines(creature: GameCreature) -> list[str]:
    """A character shows these only where they differ from the usual."""
    sheet, monster, bare = creature.sheet, creature.monster, bare_attack(creature)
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


def _today(creature: GameCreature) -> tuple[str, ...]:
    sheet = creature.sheet
    flags = {"Death's Door used": creature.track.door, "Meal eaten": sheet.meal_eaten}
    if THIEF in sheet.packages:
        flags["Reroll used"] = sheet.reroll_used
    lines = [f"{name}: {'yes' if flag else 'no'}" for name, flag in flags.items()]
    if items.grimoires(creature) or sheet.failure_range > 1:
        lines.append(f"Failure range {sheet.failure_range}")
    return tuple(lines)


def _numbered(title: str, lines: tuple[str, ...]) -> Section:
    return Section(title, tuple(f"#{number} {line}" for number, line in enumerate(lines, 1)))

"""The status line, the sheet, and the names that rolls can use."""

from engine.game import Section
from engine.games.strange import extras, gear, magic, mana, pool, wounds
from engine.games.strange.sheet import ATTRIBUTES, SPEEDS, GameCreature, Tapped, armour_class, score
from engine.model.creature import detail_of


def status(creature: GameCreature) -> str:
    sheet, track = creature.sheet, creature.track
    parts = (
        (True, f"HP {track.hp}/{track.maximum}"),
        (sheet.grit, f"Grit {pool.ready(creature)}/{sheet.grit}"),
        (sheet.mana, f"Mana {mana.gauge(creature)}"),
        (track.wounds, f"Wounds {track.wounds}"),
        (sheet.fatigue, f"Fatigue {sheet.fatigue}"),
    )
    return " · ".join(text for applies, text in parts if applies)


def describe(creature: GameCreature) -> list[Section]:
    sections = {
        "": _heading(creature),
        "Attributes": _attributes(creature),
        "Attacks": _attacks(creature),
        "Grit Dice": _grit(creature),
        "Magic": _magic(creature),
    }
    return [Section(title, tuple(lines)) for title, lines in sections.items() if lines]


def _heading(creature: GameCreature) -> list[str]:
    sheet, track = creature.sheet, creature.track
    speeds = {name: getattr(sheet, name.lower()) for name in SPEEDS}
    moving = [f"{name} {value}" for name, value in speeds.items() if value or name == SPEEDS[0]]
    morale = f" · Morale {sheet.morale}" if creature.monster else ""
    lines = [
        f"Level {sheet.level} {sheet.calling}".strip() + morale,
        " · ".join([f"AC {armour_class(creature)}", *moving]),
        f"Body {track.body} · Wounds {track.wounds} · Fatigue {sheet.fatigue}",
    ]
    if wounds.incapacitated(track):
        lines.append("Incapacitated until a wound heals")
    return lines


def _attributes(creature: GameCreature) -> list[str]:
    sheet = creature.sheet
    scores = [f"{name} {score(sheet, name)}" for name in ATTRIBUTES]
    trained = ", ".join(name for name in ATTRIBUTES if name in sheet.proficient)
    return [
        " · ".join(scores[:3]),
        " · ".join(scores[3:]),
        f"Proficiency {sheet.proficiency:+}" + (f": {trained}" if trained else ""),
    ]


def _attacks(creature: GameCreature) -> list[str]:
    carried = [item for item in creature.items if item.kind == "weapon"]
    strikes = [gear.strike_with(creature, item) for item in carried[:5]]
    if not gear.in_hand(creature):
        strikes.append(gear.strike_with(creature, None))
    lines = [f"{each.name} {gear.attack_bonus(creature, each):+}, damage {each.damage}" for each in strikes]
    if creature.sheet.attacks > 1:
        lines.append(f"Attacks {creature.sheet.attacks}")
    return lines


def _grit(creature: GameCreature) -> list[str]:
    sheet = creature.sheet
    own = _counts(ready=pool.ready(creature), spent=pool.spent(creature), blocked=pool.blocked(creature))
    lines = [f"Grit die d{sheet.grit_sides} · {own}"] if sheet.grit else []
    if sheet.grit_limit > 1:
        lines.append(f"Grit limit {sheet.grit_limit} an action")
    lines += [f"Extra dice: {extras.show(extra)}" for extra in sheet.extras]
    if sheet.manoeuvres:
        lines.append(f"Manoeuvres: {', '.join(sheet.manoeuvres)}")
    return lines


def _magic(creature: GameCreature) -> list[str]:
    sheet = creature.sheet
    lines = [f"Mana: {_counts(ready=mana.ready(creature), spent=sheet.mana_spent)}"] if sheet.mana else []
    lines += [
        f"{detail_of(effect, Tapped).mana} tapped: {effect.name}" for effect in mana.sustained(creature)
    ]
    if sheet.spells:
        lines += [f"Spells: {', '.join(sheet.spells)}", f"Saves against them: DC {magic.save_dc(sheet)}"]
    return lines


def _counts(ready: int, **others: int) -> str:
    return ", ".join([f"{ready} ready", *(f"{count} {name}" for name, count in others.items() if count)])


def values(creature: GameCreature) -> dict[str, int]:
    sheet = creature.sheet
    return {
        **{name.lower(): score(sheet, name) for name in ATTRIBUTES},
        "prof": sheet.proficiency,
        "proficiency": sheet.proficiency,
        "level": sheet.level,
        "ac": armour_class(creature),
        "hp": creature.track.hp,
        "body": creature.track.body,
        "wounds": creature.track.wounds,
        "speed": sheet.speed,
    }

"""The status line, the sheet, and the names that rolls can use."""

from gritbot.engine.core.game import Section
from gritbot.engine.games.strange import extras, gear, magic, mana, pool, wounds
from gritbot.engine.games.strange.sheet import ATTRIBUTES, SPEEDS, Being, armour_class, score


def status(being: Being) -> str:
    sheet, track = being.sheet, being.track
    parts = (
        (True, f"HP {track.hp}/{track.most}"),
        (sheet.grit, f"Grit {pool.ready(being)}/{sheet.grit}"),
        (sheet.mana, f"Mana {mana.gauge(being)}"),
        (track.wounds, f"Wounds {track.wounds}"),
        (sheet.fatigue, f"Fatigue {sheet.fatigue}"),
    )
    return " · ".join(text for applies, text in parts if applies)


def describe(being: Being) -> list[Section]:
    sections = {
        "": _heading(being),
        "Attributes": _attributes(being),
        "Attacks": _attacks(being),
        "Grit Dice": _grit(being),
        "Magic": _magic(being),
    }
    return [Section(title, tuple(lines)) for title, lines in sections.items() if lines]


def _heading(being: Being) -> list[str]:
    sheet, track = being.sheet, being.track
    speeds = {name: getattr(sheet, name.lower()) for name in SPEEDS}
    moving = [f"{name} {value}" for name, value in speeds.items() if value or name == SPEEDS[0]]
    return [
        f"Level {sheet.level} {sheet.calling}".strip() + f" · Morale {sheet.morale}" * being.monster,
        " · ".join([f"AC {armour_class(being)}", *moving]),
        f"Body {track.body} · Wounds {track.wounds} · Fatigue {sheet.fatigue}",
        *["Incapacitated until a wound heals"] * wounds.incapacitated(track),
    ]


def _attributes(being: Being) -> list[str]:
    sheet = being.sheet
    scores = [f"{name} {score(sheet, name)}" for name in ATTRIBUTES]
    trained = ", ".join(name for name in ATTRIBUTES if name in sheet.proficient)
    return [
        " · ".join(scores[:3]),
        " · ".join(scores[3:]),
        f"Proficiency {sheet.proficiency:+}" + f": {trained}" * bool(trained),
    ]


def _attacks(being: Being) -> list[str]:
    carried = [item for item in being.items if item.kind == "weapon"]
    strikes = [gear.strike_with(being, item) for item in carried[:5]]
    if not gear.in_hand(being):
        strikes.append(gear.strike_with(being, None))
    lines = [f"{each.name} {gear.attack_bonus(being, each):+}, damage {each.damage}" for each in strikes]
    return lines + [f"Attacks {being.sheet.attacks}"] * (being.sheet.attacks > 1)


def _grit(being: Being) -> list[str]:
    sheet = being.sheet
    own = _counts(ready=pool.ready(being), spent=pool.spent(being), blocked=pool.blocked(being))
    return [
        *[f"Grit die d{sheet.grit_sides} · {own}"] * bool(sheet.grit),
        *[f"Grit limit {sheet.grit_limit} an action"] * (sheet.grit_limit > 1),
        *(f"Extra dice: {extras.show(extra)}" for extra in sheet.extras),
        *[f"Manoeuvres: {', '.join(sheet.manoeuvres)}"] * bool(sheet.manoeuvres),
    ]


def _magic(being: Being) -> list[str]:
    sheet = being.sheet
    return [
        *[f"Mana: {_counts(ready=mana.ready(being), spent=sheet.mana_spent)}"] * bool(sheet.mana),
        *(f"{effect.data[mana.TAPPED]} tapped: {effect.name}" for effect in mana.sustained(being)),
        *[f"Spells: {', '.join(sheet.spells)}"] * bool(sheet.spells),
        *[f"Saves against them: DC {magic.save_dc(sheet)}"] * bool(sheet.spells),
    ]


def _counts(ready: int, **others: int) -> str:
    return ", ".join([f"{ready} ready", *(f"{count} {name}" for name, count in others.items() if count)])


def values(being: Being) -> dict[str, int]:
    sheet = being.sheet
    return {
        **{name.lower(): score(sheet, name) for name in ATTRIBUTES},
        "prof": sheet.proficiency,
        "proficiency": sheet.proficiency,
        "level": sheet.level,
        "ac": armour_class(being),
        "hp": being.track.hp,
        "body": being.track.body,
        "wounds": being.track.wounds,
        "speed": sheet.speed,
    }

"""The sheet, the status line, and the names that a roll can use."""

from gritbot.engine.core.game import Section
from gritbot.engine.games.dark import creation, gear, pools
from gritbot.engine.games.dark.sheet import (
    ATTRIBUTES,
    BODY,
    ESSENCE,
    MIND,
    TECHNIQUES,
    Being,
    Sheet,
    score,
    sources,
)


def status(being: Being) -> str:
    sheet, most = being.sheet, pools.best(being)
    parts = [f"Exhaustion {being.track.exhaustion}", f"Pool {pools.effective(being, most)}/{most}"]
    parts += [f"Halvings {int(not sheet.halved)}/1"] * (sheet.blood_rage >= 3)
    parts += [f"Negations {int(not sheet.negated)}/1"] * (sheet.shadow_fighting >= 3)
    if casting := sheet.casting:
        parts.append(f"casting {casting.spell.name}, {casting.total} of {casting.spell.successes}")
    return " · ".join(parts)


def values(being: Being) -> dict[str, int]:
    scores = {key.lower(): score(being.sheet, name) for name in ATTRIBUTES for key in (name, name[:3])}
    return scores | {
        "exhaustion": being.track.exhaustion,
        "pool": pools.effective(being, pools.best(being)),
        "casting": pools.effective(being, pools.casting(being)),
    }


def describe(being: Being) -> list[Section]:
    sheet = being.sheet
    # A monster that was given only a pool has no attributes worth showing.
    plain = being.monster and all(score(sheet, name) == score(Sheet(), name) for name in ATTRIBUTES)
    fighting = [f"Pool {_dice(being, pools.best(being))}"] if plain else _fighting_pools(being)
    sections = [
        Section("", _origin(being)),
        *(
            Section(title, _scores(sheet, names))
            for title, names in (("Body", BODY), ("Mind", MIND), ("Essence", ESSENCE))
            if not plain
        ),
        Section("Fighting", (*fighting, *_arms(being))),
        Section("Magic", () if plain else _magic(being)),
    ]
    return [section for section in sections if section.lines]


def _scores(sheet: Sheet, names: tuple[str, ...]) -> tuple[str, ...]:
    shown = [f"{name} {score(sheet, name)}" for name in names]
    return " · ".join(shown[:2]), " · ".join(shown[2:])


def _origin(being: Being) -> tuple[str, ...]:
    sheet, spare = being.sheet, creation.unspent(being.sheet)
    lines = [
        sheet.folk,
        *(f"{name} {rank}" for name, attr in TECHNIQUES.items() if (rank := getattr(sheet, attr))),
        f"Sources: {' + '.join(sources(sheet))}" * bool(sources(sheet)),
        *(f"Permitted: {pools.titled(pair)}" for pair in sheet.permitted),
        f"Points to spend: {spare}" * (being.draft and spare > 0),
        "Short rests 0/1" * sheet.rested,
    ]
    return tuple(filter(None, lines))


def _dice(being: Being, most: int) -> str:
    now = pools.effective(being, most)
    return f"{most}d6" if now == most else f"{now}d6 of {most}"


def _fighting_pools(being: Being) -> list[str]:
    return [f"{pools.titled(pair)} {_dice(being, most)}" for pair, most in pools.fighting(being)]


def _arms(being: Being) -> list[str]:
    weapon, defence = gear.in_hand(being), being.sheet.defends_with
    reach = ", ranged" * (gear.RANGED in weapon.tags)
    return [
        f"Weapon tier {gear.weapon_tier(being, weapon)} ({weapon.name}{reach})",
        f"Armour tier {gear.armour_tier(being)}" + " · Shield" * gear.has_shield(being),
        *([f"Defence: {pools.titled(defence)}"] if defence else []),
    ]


def _magic(being: Being) -> tuple[str, ...]:
    return (
        f"Casting: Willpower + {being.sheet.casts_with}",
        f"Casting pool {_dice(being, pools.casting(being))}",
    )

"""The sheet, the status line, and the names that a roll can use."""

from engine.game import Section
from engine.games.dark import creation, gear, pools
from engine.games.dark.sheet import (
    ATTRIBUTES,
    BODY,
    ESSENCE,
    MIND,
    TECHNIQUES,
    GameCreature,
    Sheet,
    score,
    sources,
)


def status(creature: GameCreature) -> str:
    sheet, maximum = creature.sheet, pools.best(creature)
    parts = [
        f"Exhaustion {creature.track.exhaustion}",
        f"Pool {pools.effective(creature, maximum)}/{maximum}",
    ]
    if sheet.blood_rage >= 3:
        parts.append(f"Halvings {int(not sheet.halved)}/1")
    if sheet.shadow_fighting >= 3:
        parts.append(f"Negations {int(not sheet.negated)}/1")
    if casting := sheet.casting:
        parts.append(f"casting {casting.spell.name}, {casting.total} of {casting.spell.successes}")
    return " · ".join(parts)


def values(creature: GameCreature) -> dict[str, int]:
    scores = {key.lower(): score(creature.sheet, name) for name in ATTRIBUTES for key in (name, name[:3])}
    return scores | {
        "exhaustion": creature.track.exhaustion,
        "pool": pools.effective(creature, pools.best(creature)),
        "casting": pools.effective(creature, pools.casting(creature)),
    }


def describe(creature: GameCreature) -> list[Section]:
    sheet = creature.sheet
    # A monster that was given only a pool has no attributes worth showing.
    plain = creature.monster and all(score(sheet, name) == score(Sheet(), name) for name in ATTRIBUTES)
    fighting = [f"Pool {_dice(creature, pools.best(creature))}"] if plain else _fighting_pools(creature)
    sections = [
        Section("", _origin(creature)),
        *(
            Section(title, _scores(sheet, names))
            for title, names in (("Body", BODY), ("Mind", MIND), ("Essence", ESSENCE))
            if not plain
        ),
        Section("Fighting", (*fighting, *_arms(creature))),
        Section("Magic", () if plain else _magic(creature)),
    ]
    return [section for section in sections if section.lines]


def _scores(sheet: Sheet, names: tuple[str, ...]) -> tuple[str, ...]:
    shown = [f"{name} {score(sheet, name)}" for name in names]
    return " · ".join(shown[:2]), " · ".join(shown[2:])


def _origin(creature: GameCreature) -> tuple[str, ...]:
    sheet, spare = creature.sheet, creation.unspent(creature.sheet)
    lines = [
        sheet.folk,
        *(f"{name} {rank}" for name, attr in TECHNIQUES.items() if (rank := getattr(sheet, attr))),
        f"Sources: {' + '.join(sources(sheet))}" if sources(sheet) else "",
        *(f"Permitted: {pools.titled(pair)}" for pair in sheet.permitted),
        f"Points to spend: {spare}" if creature.draft and spare > 0 else "",
        "Short rests 0/1" if sheet.rested else "",
    ]
    return tuple(filter(None, lines))


def _dice(creature: GameCreature, maximum: int) -> str:
    now = pools.effective(creature, maximum)
    return f"{maximum}d6" if now == maximum else f"{now}d6 of {maximum}"


def _fighting_pools(creature: GameCreature) -> list[str]:
    return [f"{pools.titled(pair)} {_dice(creature, maximum)}" for pair, maximum in pools.fighting(creature)]


def _arms(creature: GameCreature) -> list[str]:
    weapon, defence = gear.in_hand(creature), creature.sheet.defends_with
    reach = ", ranged" if gear.RANGED in weapon.tags else ""
    return [
        f"Weapon tier {gear.weapon_tier(creature, weapon)} ({weapon.name}{reach})",
        f"Armour tier {gear.armour_tier(creature)}" + (" · Shield" if gear.has_shield(creature) else ""),
        *([f"Defence: {pools.titled(defence)}"] if defence else []),
    ]


def _magic(creature: GameCreature) -> tuple[str, ...]:
    return (
        f"Casting: Willpower + {creature.sheet.casts_with}",
        f"Casting pool {_dice(creature, pools.casting(creature))}",
    )

"""The items and oddities that a character's creation choices stand for."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from engine.games.grot import content, items, oddities
from engine.games.grot.sheet import WARRIOR, WIZARD, GameScene, Start
from engine.items import equipment
from engine.model.creature import Item

_MAX_DESCRIPTOR = 25


def change_start(scene: GameScene, who: int, **changes: object) -> None:
    scene.change_sheet(who, start=replace(scene[who].sheet.start, **changes))


def active_oddities(start: Start) -> dict[str, str]:
    return {} if start.may_lower and not start.lowered else start.oddities


def oddity_lines(start: Start) -> list[str]:
    return [oddities.oddity_line(table, row) for table, row in active_oddities(start).items()]


def _once(scene: GameScene, who: int, key: str, roll: Callable[[], str]) -> str:
    rolled = scene[who].sheet.start.rolled
    if key not in rolled:
        change_start(scene, who, rolled={**rolled, key: content.trimmed(roll())})
    return scene[who].sheet.start.rolled[key]


def wizards_grimoire(scene: GameScene, who: int) -> list[Item]:
    if scene[who].sheet.start.package != WIZARD:
        return []
    row = _once(scene, who, "grimoire", lambda: scene.draw(content.GRIMOIRES).text)
    return [items.from_row(content.GRIMOIRES, row)]


def chosen_items(scene: GameScene, who: int) -> list[Item]:
    """The first weapon comes first. Rolls whatever has not been rolled before."""
    start = scene[who].sheet.start
    chosen = {"weapon": _arm(start.weapon)}
    if start.package == WARRIOR:
        chosen["extra"] = _arm(start.extra)
    found = active_oddities(start)
    chosen |= {table: items.from_row(table, found[table]) for table in oddities.CARRIED if table in found}
    outfit = kitted_out(scene, who, chosen)
    worn = [items.ARMOURS[start.armour]] if start.armour in items.ARMOURS else []
    return outfit + worn + wizards_grimoire(scene, who)


def kitted_out(scene: GameScene, who: int, chosen: dict[str, Item]) -> list[Item]:
    """Starting items, with each weapon's descriptor and reloads, which are remembered under its key."""
    outfit = [_described(scene, who, key, item) for key, item in chosen.items()]
    for key, item in chosen.items():
        if items.RANGED in item.tags:
            outfit += [items.RELOADS] * int(_once(scene, who, f"{key} reloads", lambda: str(scene.die(3))))
    return outfit


def _arm(name: str) -> Item:
    return items.weapon(name, items.WEAPONS[name]) if name in items.WEAPONS else items.SHIELD


def _described(scene: GameScene, who: int, key: str, item: Item) -> Item:
    if item.kind != "weapon":
        return item
    row = _once(scene, who, f"{key} descriptor", lambda: scene.draw(content.DESCRIPTORS).text)
    return replace(item, name=f"{content.clip(content.split_row(row)[0], _MAX_DESCRIPTOR)} {item.name}")


def swap_items(scene: GameScene, who: int, old: list[Item], new: list[Item]) -> None:
    """Exchange only what differs, and take up the first weapon, a shield and armour."""
    for item, count in (Counter(old) - Counter(new)).items():
        equipment.lose(scene, who, equipment.gain(scene, who, item, 0), count)
    for item, count in (Counter(new) - Counter(old)).items():
        equipment.gain(scene, who, item, count)
    if scene[who].item(new[0].name):
        equipment.equip(scene, who, new[0].name, equipment.MAIN_HAND)
    for item in new:
        if item.kind == "armour" and scene[who].item(item.name):
            equipment.equip(scene, who, item.name)
        elif item.kind == "shield":
            equipment.equip_if_free(scene, who, item.name)
    if items.SHIELD in new and items.TWO_HANDED in new[0].tags:
        scene.note(who, f"{scene[who].mention}'s shield negates nothing while a two-handed weapon is held.")

"""A new character's weapon and armour, which can be swapped until it is ready."""

from typing import Any

from msgspec.structs import replace

from engine.games.common.srd import tag_value
from engine.games.gritty import shop
from engine.games.gritty.state import GameScene, Picks
from engine.items import equipment, inventory
from engine.model.creature import Item
from engine.model.house import House
from engine.names import find, listing
from engine.refusal import Refusal

STAFF, PADDED, NO_WEAPON = "Quarterstaff", "Padded armour", "No weapon"
_FREE_ARMOUR_BELOW = 5000


def _simple_weapons(house: House) -> list[Item]:
    return [item for item in shop.catalogue(house) if item.kind == "weapon" and "martial" not in item.tags]


def every_weapon() -> tuple[str, ...]:
    """In either age."""
    return (*(item.name for item in _simple_weapons(House(frozenset({shop.BRONZE_AGE})))), NO_WEAPON)


def weapon_labels(scene: GameScene, *, free: bool) -> dict[str, str]:
    """`Spear (1d6/1d8, 100 cp)`, by name."""

    def label(item: Item) -> str:
        dice = "/".join(filter(None, (item.damage, tag_value(item, "versatile"))))
        return f"{item.name} ({dice}{f', {item.price} cp' if not free else ''})"

    return {item.name: label(item) for item in _simple_weapons(scene.house)} | {NO_WEAPON: NO_WEAPON}


def armours(scene: GameScene) -> tuple[str, ...]:
    wares = shop.catalogue(scene.house)
    return tuple(item.name for item in wares if item.kind == "armour" and item.price < _FREE_ARMOUR_BELOW)


def remember(scene: GameScene, who: int, **changes: Any) -> None:
    scene.change_sheet(who, picks=replace(scene[who].sheet.picks, **changes))


def _goods(scene: GameScene, picks: Picks) -> list[tuple[Item, int]]:
    """Each item that the picks bring, with its cost. A bow or sling comes with a pack of shots."""
    wares = shop.catalogue(scene.house)
    weapon = find(picks.weapon, wares)
    shots = weapon and find(tag_value(weapon, "ammunition"), wares)
    arms = [(item, 0 if picks.short_list else item.price) for item in (weapon, shots) if item]
    return arms + [(item, 0) for item in (find(picks.armour, wares),) if item]


def change(scene: GameScene, who: int, **changes: Any) -> None:
    """Hand back what the old picks brought, for a refund, and take what the new ones do."""
    picks = scene[who].sheet.picks
    if (weapon := changes.get("weapon", NO_WEAPON)) not in weapon_labels(scene, free=True):
        raise Refusal(f"The Stone Age has no {weapon}.", "/char create name:… stats:weapon sling")
    old, new = _goods(scene, picks), _goods(scene, replace(picks, **changes))
    for item, cost in (each for each in old if each not in new):
        if scene[who].count(item.name) >= item.pack:
            equipment.lose(scene, who, item.name, item.pack)
            inventory.pay(scene, who, -cost)
            if cost:
                scene.note(who, f"{scene[who].mention} returns {item.name} for {cost} cp.")
        elif not cost:
            raise Refusal(
                f"{scene[who].mention} no longer has the free {item.name} to hand back.", "/item buy"
            )
    taken = [each for each in new if each not in old]
    price, creature = sum(cost for _, cost in taken), scene[who]
    bought = listing((item.name for item, cost in taken if cost), "and")
    if price > creature.purse:
        raise Refusal(f"{bought} would cost {price} cp, and {creature.mention} has only {creature.purse} cp.")
    inventory.pay(scene, who, price)
    for item, _ in taken:
        equipment.gain(scene, who, item, item.pack)
        if item.kind != "gear":
            equipment.equip(
                scene, who, item.name, equipment.MAIN_HAND if item.kind == "weapon" else equipment.WORN
            )
    if price:
        scene.note(who, f"{creature.mention} buys {bought} for {price} cp, and has {scene[who].purse} cp.")
    remember(scene, who, **changes)

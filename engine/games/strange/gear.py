"""Weapons and armour, and the attack that a creature makes with what it holds."""

import re
from functools import lru_cache

from msgspec import Struct

from engine.games.strange import mana
from engine.games.strange.sheet import PROTECTIVE, GameCreature, GameScene, Tapped, score_term
from engine.items import equipment
from engine.model.creature import Item, detail_of
from engine.model.events import Term
from engine.refusal import Refusal

TAGS = ("light", "heavy", "ranged", "two-handed")
_MOST_ARMOUR = 9
_LEADING_DICE = re.compile(r"^(\d*)d(?=\d)")


class Strike(Struct, frozen=True, omit_defaults=True):
    """One kind of attack. `attribute` is added to `dice` for damage, unless `fixed`."""

    name: str = ""
    dice: str = "1d4"
    attribute: Term = Term(0)
    fixed: bool = False
    melee: bool = True

    @property
    def damage(self) -> str:
        return self.dice if self.fixed or not self.attribute.value else f"{self.dice}{self.attribute.value:+}"


@lru_cache(maxsize=256)
def by_level(notation: str, level: int) -> str:
    """`1d8+1` at level 3 is `3d8+1`. Level 0 rolls as level 1."""
    return _LEADING_DICE.sub(lambda found: f"{int(found[1] or 1) * max(1, level)}d", notation)


def natural_name(creature: GameCreature) -> str:
    return creature.sheet.strike or ("Attack" if creature.monster else "Unarmed")


def in_hand(creature: GameCreature) -> Item | None:
    held = creature.equipped("weapon") if creature.items else None
    return held[0] if held else None


def strike_with(creature: GameCreature, weapon: Item | None) -> Strike:
    sheet = creature.sheet
    if weapon is None:
        name, die, ranged, nimble = natural_name(creature), "1d4", sheet.ranged, sheet.ranged
    else:
        light, ranged = "light" in weapon.tags, "ranged" in weapon.tags
        die = weapon.damage or ("1d6" if light else "1d10" if "heavy" in weapon.tags else "1d8")
        name, nimble = weapon.name, light or ranged
    attribute = score_term(sheet, "Agility" if nimble else "Might")
    return Strike(name, sheet.damage or by_level(die, sheet.level), attribute, bool(sheet.damage), not ranged)


def attack_bonus(creature: GameCreature, strike: Strike) -> int:
    return creature.sheet.proficiency + strike.attribute.value + creature.sheet.attack_shift


def weapons(scene: GameScene, who: int) -> list[str]:
    creature = scene[who]
    carried = [item.name for item in creature.items if item.kind == "weapon"]
    return list(dict.fromkeys([*carried, natural_name(creature)]))


def wield(scene: GameScene, who: int, name: str) -> None:
    """Take up a weapon, and a carried shield too if that leaves a hand for it."""
    equipment.equip(scene, who, name, equipment.MAIN_HAND)
    for item in scene[who].items:
        if item.kind == "shield":
            equipment.equip_if_free(scene, who, item.name)


def items_changed(scene: GameScene, who: int) -> None:
    creature = scene[who]
    for item in creature.items:
        if item.kind in PROTECTIVE and item.value > _MOST_ARMOUR:
            example = f"/item add item:{item.name} stats:{item.kind}, ac 2"
            raise Refusal(f"Armour here is a bonus to AC, from 0 to {_MOST_ARMOUR}, not a total.", example)
    for effect in mana.sustained(creature):
        if detail_of(effect, Tapped).attuned and not creature.item(effect.name):
            mana.release(scene, who, effect)

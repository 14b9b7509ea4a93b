"""Attacks with what a creature carries, or with its bare hands."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from engine.games.common.fifth import conditions, damage_rolls, scores
from engine.games.common.fifth.rules import Rules, Strike
from engine.games.common.srd import tag_value
from engine.games.common.srd.blocks import ABILITIES, Damage
from engine.items import equipment
from engine.model.creature import Creature, Item
from engine.model.events import Term
from engine.names import find
from engine.refusal import Refusal
from engine.scene import Scene, total_of

UNARMED = Item("Unarmed strike", kind="weapon", damage="1", tags=("bludgeoning",))
SPELL = "spell"
"""The tag of an attack that takes no hand, and adds no ability to its damage."""
TAGS = (
    "light",
    "two-handed",
    "finesse",
    "thrown",
    "ranged",
    "martial",
    *damage_rolls.QUALITIES,
    *damage_rolls.TYPES,
)
ARMOUR_TAGS = ("light-armour", "medium-armour", "heavy-armour", "stealth-disadvantage")


def carried(creature: Creature) -> list[Item]:
    return [item for item in creature.items if item.kind == "weapon"]


def in_hand(creature: Creature) -> Item:
    return next(iter(creature.equipped("weapon")), UNARMED)


def strike_with(
    rules: Rules,
    creature: Creature,
    item: Item,
    *,
    thrown: bool = False,
    off_hand: bool = False,
    one_hand: bool = False,
) -> Strike:
    sheet, tags = scores.of(creature), item.tags
    ranged = thrown or "ranged" in tags
    ability = scores.ability_term(rules, creature, ability_for(rules, creature, item, thrown=thrown))
    trained = scores.proficiency(rules, creature) if rules.trained_with(creature, item) else 0
    plus = Term(item.value, item.name)
    to_hit = (ability, Term(trained, rules.proficiency_name), plus, Term(sheet.attack_shift, "adjustment"))
    if item is UNARMED and sheet.damage and creature.monster:
        return Strike("Attack", (Term(total_of(to_hit)),), (Damage(sheet.damage, ""),), (), trained, ranged)
    dice, kind, larger = _damage_of(item)
    if item is UNARMED:
        dice = sheet.damage or dice
    elif larger and not (ranged or one_hand or (creature.main_hand and creature.off_hand)):
        dice = larger
    bare = SPELL in tags or (off_hand and not (rules.off_hand_keeps_penalty and ability.value < 0))
    parts = (Damage(dice, kind),) if dice else ()
    tags = (*tags, "magic") if item.value or SPELL in tags else tags
    return Strike(item.name, to_hit, parts, (plus,) if bare else (ability, plus), trained, ranged, tags)


@lru_cache(maxsize=256)
def _damage_of(item: Item) -> tuple[str, str, str]:
    """Its dice, its type, and its dice in two hands."""
    kind = next((tag for tag in item.tags if tag in damage_rolls.TYPES), "")
    return item.damage, kind, tag_value(item, "versatile")


def ability_for(rules: Rules, creature: Creature, item: Item, *, thrown: bool) -> str:
    for tag in item.tags:
        if tag in ABILITIES:
            return tag
    if SPELL in item.tags or "finesse" in item.tags:
        options = ABILITIES[3:] if SPELL in item.tags else ABILITIES[:2]
        return max(options, key=lambda ability: scores.modifier(rules, creature, ability))
    return "dex" if "ranged" in item.tags else rules.thrown_ability if thrown else "str"


def _thrown_key(item: Item) -> str:
    return f"thrown {item.name}"


def lacks(rules: Rules, scene: Scene, who: int, item: Item) -> str:
    """Why a weapon cannot be used now, or nothing."""
    creature = scene[who]
    if scene.marked(who, _thrown_key(item)) >= item.count:
        return f"has thrown the {item.name}, and must pick it up"
    if "ranged" in item.tags and (needed := tag_value(item, "ammunition")):
        return "" if find(needed, creature.items) else f"has no {needed} for the {item.name}"
    return ""


def hand_is_taken(rules: Rules, scene: Scene, who: int) -> bool:
    """By a grapple, or by clinging to a mount."""
    return bool(scene.engaged(who)) and bool(conditions.held_by(rules, scene, who, by_hand=True))


def _spares(scene: Scene, who: int) -> Iterator[Item]:
    """The hardest-hitting first, but a bow last while a foe is beside it."""
    beset = bool(scene.engaged(who))
    yield from sorted(
        carried(scene[who]), key=lambda item: (beset and "ranged" in item.tags, -_largest_die(item))
    )


def _largest_die(item: Item) -> int:
    found = re.match(r"(\d*)d(\d+)", item.damage)
    return int(found[1] or 1) * int(found[2]) if found else 0


def default_weapon(
    rules: Rules, scene: Scene, who: int, *, thrown: bool = False, melee: bool = False
) -> Item:
    """What is in hand; failing that, and unless it is a `melee` reaction, the best that is carried."""
    for item in chain(scene[who].equipped("weapon"), () if melee else _spares(scene, who)):
        reaches = "ranged" in item.tags or "thrown" in item.tags
        if (thrown and not reaches) or (melee and "ranged" in item.tags) or lacks(rules, scene, who, item):
            continue
        if "two-handed" not in item.tags or not hand_is_taken(rules, scene, who):
            return item
    return UNARMED


def wield(rules: Rules, scene: Scene, who: int, item: Item, *, thrown: bool) -> None:
    """Draw the weapon if it is not in hand, and spend the shot or the throw."""
    creature, tags = scene[who], item.tags
    if thrown and not ({"thrown", "ranged"} & {*tags} or (item is UNARMED and creature.monster)):
        raise Refusal(f"{item.name} cannot be thrown or shot.", "/fight attack")
    if item is UNARMED or SPELL in tags:
        return
    if reason := lacks(rules, scene, who, item):
        raise Refusal(f"{creature.mention} {reason}.", "/fight attack")
    if "two-handed" in tags and hand_is_taken(rules, scene, who):
        raise Refusal(f"{item.name} takes both hands, and one is holding on.", "/fight act action:let go")
    if item.name not in (creature.main_hand, creature.off_hand):
        rules.handle(scene, who)
        equipment.equip(scene, who, item.name, equipment.MAIN_HAND)
        stowed = f", and stows the {creature.off_hand}" if creature.off_hand != scene[who].off_hand else ""
        scene.note(who, f"{creature.mention} draws the {item.name}{stowed}.")
    if "thrown" in tags and (thrown or "ranged" in tags):
        scene.mark(who, _thrown_key(item), scene.marked(who, _thrown_key(item)) + 1)
    elif (
        rules.spends_ammunition
        and "ranged" in tags
        and (shot := find(tag_value(item, "ammunition"), creature.items))
    ):
        equipment.lose(scene, who, shot.name)
        scene.used_up(who, shot.name)


def lying_about(scene: Scene, who: int) -> list[Item]:
    """Thrown weapons stay on the sheet, so that all are back when the fight ends."""
    return [item for item in carried(scene[who]) if scene.marked(who, _thrown_key(item))]


def pick_up(scene: Scene, who: int, item: Item) -> None:
    scene.mark(who, _thrown_key(item), scene.marked(who, _thrown_key(item)) - 1)
    scene.note(who, f"{scene[who].mention} picks up the {item.name}.")

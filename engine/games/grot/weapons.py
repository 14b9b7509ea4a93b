"""Which weapon an attack uses, and its ammunition."""

from msgspec.structs import replace

from engine.games.grot import items
from engine.games.grot.armour import show_negations
from engine.games.grot.items import EMPTY, RELOADS
from engine.games.grot.sheet import GameCreature, GameScene
from engine.items import equipment
from engine.model.commands import Attack
from engine.model.creature import Item
from engine.names import pick_item
from engine.refusal import Refusal

BODY = "body"
"""The kind of the attack that needs no weapon."""


def bare_attack(creature: GameCreature) -> Item:
    name, damage = ("Attack", "1d6") if creature.monster else ("Fists", "1d2")
    return Item(creature.sheet.strike or name, kind=BODY, damage=creature.sheet.damage or damage)


def arsenal(creature: GameCreature) -> list[Item]:
    """What is in hand first, and bare hands last."""
    carried = [item for item in creature.items if item.kind == "weapon"]
    if len(carried) > 1:
        carried.sort(key=lambda item: (item.name != creature.main_hand, item.name != creature.off_hand))
    return [*carried, bare_attack(creature)]


def damage_of(weapon: Item) -> str:
    return weapon.damage or items.WEAPON_DICE[_class_of(weapon) or items.MEDIUM]


def _class_of(item: Item) -> str:
    return next((tag for tag in item.tags if tag in items.WEAPON_DICE), "")


def recognise_weapons(scene: GameScene, who: int) -> None:
    """Gear that was given only a weapon's class, as in `stats:two-handed`, is such a weapon."""
    for item in scene[who].items:
        if item.kind == "gear" and (weapon_class := _class_of(item)):
            armed = replace(item, kind="weapon", damage=damage_of(item))
            scene.change(who, items=tuple(armed if each is item else each for each in scene[who].items))
            scene.note(who, f"{item.name} is a {weapon_class} weapon, and deals {armed.damage}.")


def ready_weapon(scene: GameScene, move: Attack) -> Item:
    """Draw the weapon, and load it if it is empty."""
    who, creature = move.who, scene[move.who]
    choices = arsenal(creature)
    weapon = pick_item(move.weapon, choices, lambda item: item.name, "weapon") if move.weapon else choices[0]
    if EMPTY in weapon.tags and not creature.count(RELOADS.name):
        other = next(each for each in choices if EMPTY not in each.tags)
        # With nobody there to be told, the creature makes do.
        if move.member or move.weapon:
            reason = f"{creature.mention}'s {weapon.name} is empty, and there are no reloads left."
            raise Refusal(reason, f"/fight attack weapon:{other.name}", "/item add item:Reloads")
        weapon = other
    if weapon.kind != BODY and weapon.name not in (creature.main_hand, creature.off_hand):
        _draw(scene, who, weapon)
    if EMPTY in weapon.tags:
        equipment.lose(scene, who, RELOADS.name)
        scene.used_up(who, RELOADS.name)
        set_loaded(scene, who, weapon, loaded=True)
    return weapon


def _draw(scene: GameScene, who: int, weapon: Item) -> None:
    """A two-handed weapon slings the shield, and putting one away takes the shield up again."""
    before = scene[who]
    equipment.equip(scene, who, weapon.name, equipment.MAIN_HAND)
    if any(items.TWO_HANDED in held.tags for held in before.equipped("weapon")):
        for shield in (item for item in before.items if item.kind == "shield"):
            equipment.equip_if_free(scene, who, shield.name)
    pool = show_negations(scene[who])
    changed = pool != show_negations(before) and not scene.private(who)
    scene.note(who, f"{before.mention} draws {weapon.name}." + (f" Negations {pool}" if changed else ""))


def set_loaded(scene: GameScene, who: int, weapon: Item, *, loaded: bool) -> None:
    creature = scene[who]
    carried = (
        items.with_ammunition(i, loaded=loaded) if i.name == weapon.name else i for i in creature.items
    )
    scene.change(who, items=tuple(carried))
    told = f"{creature.mention} reloads." if loaded else f"{creature.mention}'s {weapon.name} is empty."
    left = f"Reloads {creature.count(RELOADS.name)}"
    if not loaded and creature.count(RELOADS.name):
        left += ": the next shot spends one."
    scene.note(who, *((told, left) if scene.private(who) else (f"{told} {left}",)))

"""Weapons, armour, and the items that add successes to a spell."""

from collections.abc import Sequence

from msgspec import Struct

from gritbot.engine.core import effects
from gritbot.engine.core.commands import Do
from gritbot.engine.core.creature import Effect, Item
from gritbot.engine.core.data import data_file
from gritbot.engine.core.game import Ability
from gritbot.engine.games.dark.sheet import Being, Dark, Sheet, Track
from gritbot.engine.names import listing
from gritbot.engine.refusal import Refusal

TOP_TIER = 2
RANGED, FOCUS = "ranged", "focus"
TAGS = ("light", "two-handed", RANGED, FOCUS)
WAND, AMULET, POTION, CIRCLE = "wand", "amulet", "potion", "circle"
IN_CIRCLE = "in a ritual circle"
_MOST = {"weapon": TOP_TIER, "armour": TOP_TIER, WAND: 1, AMULET: 2, POTION: 3, CIRCLE: 3}
UNNAMED = "Attack"
_FISTS = Item("Fists", kind="weapon")


class _Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    item: tuple[Item, ...]


_catalogue = data_file(__package__, "items.toml", _Catalogue)


def catalogue() -> Sequence[Item]:
    return _catalogue().item


def natural_weapon(being: Being) -> Item:
    sheet = being.sheet
    if not being.monster and not sheet.natural_weapon and not sheet.ranged:
        return _FISTS
    return Item(sheet.natural_weapon or UNNAMED, kind="weapon", tags=(RANGED,) * sheet.ranged)


def weapons(being: Being) -> list[Item]:
    return [*(item for item in being.items if item.kind == "weapon"), natural_weapon(being)]


def in_hand(being: Being) -> Item:
    held = being.equipped("weapon") if being.items else None
    return held[0] if held else natural_weapon(being)


def weapon_tier(being: Being, weapon: Item) -> int:
    return min(TOP_TIER, max(0, weapon.value + being.sheet.weapon_shift))


def worn_tier(being: Being) -> int:
    worn = being.equipped("armour") if being.worn else None
    return worn[0].value if worn else 0


def armour_tier(being: Being) -> int:
    return min(TOP_TIER, max(0, worn_tier(being) + being.sheet.armour_shift))


def has_shield(being: Being) -> bool:
    return being.sheet.shield or bool(being.off_hand and being.equipped("shield"))


def refuse_misfits(scene: Dark, who: int) -> None:
    """An item whose numbers mean nothing here would be ignored without a word."""
    for item in scene[who].items:
        example = f"/item add item:{item.name} stats:"
        if item.damage:
            raise Refusal("Weapons have a tier here, and no damage dice.", f"{example}weapon, tier 1")
        if item.value and item.kind not in _MOST:
            raise Refusal(
                f"Say whether {item.name} is a {listing(_MOST)}: nothing else has a number.",
                f"{example}weapon, tier 1",
                f"{example}amulet, bonus 1",
            )
        if item.value > (most := _MOST.get(item.kind, 0)):
            number = "tier" if item.kind in ("weapon", "armour") else "bonus"
            raise Refusal(
                f"The highest {item.kind} {number} is {most}.", f"{example}{item.kind}, {number} {most}"
            )


def successes_of(item: Item) -> int:
    return 1 if FOCUS in item.tags else max(1, item.value)


def strongest(being: Being, kind: str) -> Item | None:
    return max((item for item in being.items if item.kind == kind), key=successes_of, default=None)


def best_aid(scene: Dark, who: int) -> tuple[int, str]:
    """The successes and name of the best item that a casting does not use up."""
    being = scene[who]
    kinds = (WAND,) if scene.fighting(who) and scene.round == 1 else (WAND, AMULET)
    aids = [(successes_of(i), i.name) for i in being.items if i.kind in kinds or FOCUS in i.tags]
    if circle := being.effect(IN_CIRCLE):
        aids.append((circle.data.get(CIRCLE, 1), "ritual circle"))
    return max(aids, default=(0, ""))


def _prepare_circle(scene: Dark, command: Do) -> None:
    being = scene[command.who]
    circle = strongest(being, CIRCLE)
    if not circle:
        raise Refusal(f"{being.name} has no ritual circle to lay out.", "/item add item:Ritual circle")
    worth = successes_of(circle)
    effects.add(scene, being.id, Effect(IN_CIRCLE, note=f"+{worth} to spells", data={CIRCLE: worth}))
    scene.note(being.id, f"{being.name} lays out a ritual circle: +{worth} to spells cast from inside it.")


def _leave_circle(scene: Dark, command: Do) -> None:
    being = scene[command.who]
    if not being.effect(IN_CIRCLE):
        raise Refusal(f"{being.name} is not in a ritual circle.", "/char do ability:prepare circle")
    effects.remove(scene, being.id, IN_CIRCLE)
    scene.note(being.id, f"{being.name} steps out of the circle, and it is broken.")


ABILITIES: list[Ability[Sheet, Track]] = [
    Ability("prepare circle", _prepare_circle, in_fight=False),
    Ability("leave circle", _leave_circle),
]

"""The carry limit, counted in items."""

from functools import cache

from msgspec.structs import replace

from gritbot.engine.core.creature import Item
from gritbot.engine.core.data import data_file
from gritbot.engine.games import srd
from gritbot.engine.games.dont import classes
from gritbot.engine.games.dont.rules import RULES
from gritbot.engine.games.dont.state import Hero, Play
from gritbot.engine.games.fifth import arms, stats
from gritbot.engine.games.srd.blocks import ABILITIES
from gritbot.engine.names import fold
from gritbot.engine.refusal import Refusal

RATIONS, CONSUMABLE = "Rations", "consumable"
_FREE = frozenset({"tiny", "container", "huge", "mount", "vehicle", arms.SPELL})
TAGS = (
    *(*arms.TAGS, *arms.ARMOUR_TAGS, "simple", "heavy", arms.SPELL, *ABILITIES),
    *("tiny", "container", "huge", "clothes", "bundle", CONSUMABLE),
)
_SLOWED_BY = 10
_tagged = data_file(__package__, "carry.toml", dict[str, frozenset[str]])
POTION = Item("Potion of healing", price=5000, tags=("magic", CONSUMABLE), note="heals 2d4+2")


@cache
def catalogue() -> tuple[Item, ...]:
    def adapted(item: Item) -> Item:
        item = replace(
            item, tags=(*item.tags, *(tag for tag, names in _tagged().items() if item.name in names))
        )
        if item.name == RATIONS:
            return replace(item, note="a day each")
        return replace(item, pack=1) if "bundle" in item.tags else item

    return (*map(adapted, srd.equipment()), POTION)


@cache
def ware(name: str) -> Item:
    return next(item for item in catalogue() if item.name == name)


def is_ration(item: Item) -> bool:
    return fold(item.name) in ("ration", "rations")


def _slots(hero: Hero, item: Item) -> int:
    worn = item.name in hero.worn
    if worn and "magic" in item.tags and item.kind != "armour":
        return item.count if _FREE.isdisjoint(item.tags) else 1
    if not _FREE.isdisjoint(item.tags):
        return 0
    if "bundle" in item.tags:
        return 1
    wearable = "clothes" in item.tags or (item.kind == "armour" and classes.trained_with(hero, item))
    return item.count - (worn and wearable)


def used(hero: Hero) -> int:
    return sum(_slots(hero, item) for item in hero.items)


def limit(hero: Hero) -> int:
    return stats.score(RULES, hero, "str") + hero.sheet.carry_shift


def load(hero: Hero) -> str:
    if hero.monster:
        return ""
    return f"Carry {used(hero)}/{limit(hero)}" + " · encumbered" * (used(hero) > limit(hero))


def speed(hero: Hero) -> int:
    """Being encumbered slows it, as does armour that is too heavy for its Strength."""
    needs = (int(srd.tag_value(item, "strength") or 0) for item in hero.equipped("armour"))
    burdens = (used(hero) > limit(hero)) + (max(needs, default=0) > stats.score(RULES, hero, "str"))
    return max(0, stats.speed(RULES, hero) - _SLOWED_BY * burdens)


def items_changed(scene: Play, who: int) -> None:
    if any(is_ration(item) and not {*item.tags}.isdisjoint({"bundle", *_FREE}) for item in scene[who].items):
        raise Refusal(
            "Rations cannot be bundled: each day's takes a carry slot.", "/item add item:Rations count:3"
        )

"""An item's entry in `/rules`."""

from gritbot.engine.core.creature import Item
from gritbot.engine.games import srd

_WORDS = {
    "light-armour": "light",
    "medium-armour": "medium",
    "heavy-armour": "heavy",
    "stealth-disadvantage": "disadvantage to hide",
}


def _armour_class(item: Item) -> str:
    limit = "2" if "medium-armour" in item.tags else srd.tag_value(item, "max-dex")
    return f"AC {item.value}" + (
        "" if "heavy-armour" in item.tags else " + Dex" + f" (at most +{limit})" * bool(limit)
    )


def item_text(item: Item) -> str:
    lead = {"armour": _armour_class(item), "shield": f"+{item.value} AC"}.get(item.kind, item.damage)
    # A bare tag is left out beside its longer form: `versatile` beside `versatile:1d8`.
    tags = [tag for tag in item.tags if not srd.tag_value(item, tag) and not tag.startswith("max-dex")]
    facts = ", ".join(
        filter(None, (lead, *(_WORDS.get(tag, tag.replace(":", " ")) for tag in tags), item.note))
    )
    return "\n".join(filter(None, (facts, srd.item_texts().get(item.name))))

"""An item's entry in `/rules`."""

from engine.games.common import srd
from engine.games.common.fifth.scores import most_dex_in
from engine.model.creature import Item

_WORDS = {
    "light-armour": "light",
    "medium-armour": "medium",
    "heavy-armour": "heavy",
    "stealth-disadvantage": "disadvantage to hide",
}


def _armour_class(item: Item) -> str:
    maximum = most_dex_in(item)
    dex = "" if maximum == 0 else " + Dex" if maximum is None else f" + Dex (at most +{maximum})"
    return f"AC {item.value}{dex}"


def item_text(item: Item) -> str:
    lead = {"armour": _armour_class(item), "shield": f"+{item.value} AC"}.get(item.kind, item.damage)
    # A bare tag is left out beside its longer form: `versatile` beside `versatile:1d8`.
    tags = [tag for tag in item.tags if not srd.tag_value(item, tag) and not tag.startswith("max-dex")]
    facts = ", ".join(
        filter(None, (lead, *(_WORDS.get(tag, tag.replace(":", " ")) for tag in tags), item.note))
    )
    return "\n".join(filter(None, (facts, srd.item_texts().get(item.name))))

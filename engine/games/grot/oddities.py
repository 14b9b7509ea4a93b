"""Oddities, each with its own table. On the sheet one reads `Elf trick, Leaf Money: …`."""

from collections.abc import Container

from engine.games.grot import content, items
from engine.games.grot.sheet import GameScene

_LABELS = {
    "Demon familiars": "Demon familiar",
    content.GRIMOIRES: "Grimoire",
    "Good mutations": "Mutation",
    content.MAGIC_ITEMS: "Magic item",
    content.MAGIC_WEAPONS: "Magical weapon",
    "Wizard gimmicks": "Wizard gimmick",
    content.RACES: "Subhuman race",
    "Elf tricks": "Elf trick",
    "Mundane magics": "Mundane magic",
    "Divine mundanities": "Divine mundanity",
}
"""In the order of the d10."""
CARRIED = (content.GRIMOIRES, content.MAGIC_ITEMS, content.MAGIC_WEAPONS)
"""The tables whose rows are items."""


def roll_oddity(scene: GameScene, who: int, had: Container[str]) -> tuple[str, str]:
    """A table that is not among those `had`, and a row of it."""
    tables = list(_LABELS)
    face = scene.die(10)
    while tables[face - 1] in had:
        face = scene.die(10)
    table = tables[face - 1]
    drawn = scene.draw(table)
    found = f"{_LABELS[table]}, {items.title_and_detail(table, drawn.text)[0]}"
    scene.note(who, f"{scene[who].mention}'s oddity ({face}, then {drawn.face}): {found}")
    return table, content.trimmed(drawn.text)


def oddity_line(table: str, row: str) -> str:
    """An item's details are left to the inventory."""
    title, detail = items.title_and_detail(table, row)
    return f"{_LABELS[table]}, " + (f"{title}: {detail}" if detail and table not in CARRIED else title)

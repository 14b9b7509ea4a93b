"""Rolling a character, in the book's order."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from engine.games.grot import choices, content, items, outfit
from engine.games.grot.oddities import roll_oddity
from engine.games.grot.sheet import ATTRIBUTES, WARRIOR, GameScene, modifier, score
from engine.harm import ledger
from engine.items import equipment
from engine.model.creature import Item
from engine.model.money import read_money
from engine.names import fold
from engine.scene import total_of

_MOST_CAREER_ITEMS = 10
_MOST_CAREER_GOLD = 1_000_000
_LISTED = re.compile(r"(?:and )?(?:an? |([1-9][0-9]?) )?(.*?)\.?", re.IGNORECASE)
_LEADING_DICE = re.compile(r"^(?:and )?([1-9]?d[1-9][0-9]{0,2})(?= )")


def create(scene: GameScene, who: int, scores: Mapping[str, int], presets: Mapping[str, str]) -> None:
    start = choices.preset_start(presets)
    scene.change_sheet(who, start=start, packages=(start.package,))
    tools = _roll_career(scene, who)
    _roll_attributes(scene, who, scores)
    _roll_oddities(scene, who)
    name, terms = scene[who].mention, [scene.throw(2, 6), modifier(scene[who].sheet, "Constitution")]
    hp = max(1, scene.rolled(who, f"{name}'s HP", terms))
    ledger.rewrite(scene, who, hp=hp, maximum=hp)

    outfit.wizards_grimoire(scene, who)
    rations, torches = scene.die(6), scene.die(6)
    outfit.swap_items(scene, who, [], outfit.chosen_items(scene, who))
    equipment.gain(scene, who, items.RATIONS, rations)
    equipment.gain(scene, who, items.TORCHES, torches)
    trinkets = [items.from_row(content.TRINKETS, scene.draw(content.TRINKETS).text) for _ in range(3)]
    for item in (*tools, *trinkets):
        equipment.equip_if_free(scene, who, equipment.gain(scene, who, item))
    scene.note(who, f"{name}'s supplies (1d6): Rations {rations}, Torches {torches}")
    if start.package == WARRIOR and start.extra != items.SHIELD.name:
        scene.note(
            who, f"The Extra menu swaps {name}'s {start.extra.lower()} for a shield or another weapon."
        )


def _roll_career(scene: GameScene, who: int) -> list[Item]:
    """Returns its items, and puts its coins in the purse."""
    drawn = scene.draw(content.CAREERS)
    career, listed = content.split_row(drawn.text)
    scene.change_sheet(who, career=career)
    scene.note(who, f"{scene[who].mention}'s failed career ({drawn.face}): {career}")
    if listed == content.clip(drawn.text, content.MAX_DETAIL):
        # A long row with no list in it is all career.
        scene.change_sheet(who, career=listed)
        return []
    tools = []
    for written in re.split(r",(?![0-9])|;", listed)[:_MOST_CAREER_ITEMS]:
        part = _LEADING_DICE.sub(lambda dice: str(total_of(scene.roll(dice[1]))), written.strip())
        found = _LISTED.fullmatch(part)
        if gold := read_money(scene.game.items.coins, part.rstrip(". ")):
            scene.change(who, purse=min(_MOST_CAREER_GOLD, scene[who].purse + gold))
        elif found and fold(found[2]):
            tools.append(_tool(found[1], found[2]))
    return outfit.kitted_out(scene, who, {f"career {place}": tool for place, tool in enumerate(tools)})


def _tool(number: str | None, name: str) -> Item:
    """`3 torches` are three items, and `50 feet of rope` is one."""
    if known := equipment.item_named(name, items.GEAR):
        return replace(known, count=int(number or 1))
    name = content.clip(f"{number} {name}" if number else name, content.MAX_TITLE)
    return Item(name[0].upper() + name[1:])


def _roll_attributes(scene: GameScene, who: int, typed: Mapping[str, int]) -> None:
    faces = {name: scene.die(6) for name in ATTRIBUTES if name not in typed}
    scores = {name: face - 2 for name, face in faces.items()}
    scene.change_sheet(who, **{name.lower(): value for name, value in {**scores, **typed}.items()})
    if faces:
        told = ", ".join(f"{name[:3]} {scores[name]:+} ({face})" for name, face in faces.items())
        scene.note(who, f"{scene[who].mention}'s attributes (1d6 − 2): {told}")


def _roll_oddities(scene: GameScene, who: int) -> None:
    found: dict[str, str] = {}
    for name in ATTRIBUTES:
        if score(scene[who].sheet, name) <= 0:
            found.update([roll_oddity(scene, who, found)])
    outfit.change_start(scene, who, oddities=found, may_lower=not found)
    scene.change_sheet(who, oddities=tuple(outfit.oddity_lines(scene[who].sheet.start)))
    if not found:
        scene.note(
            who, f"{scene[who].mention} has no oddity. The Lower menu buys one, for an attribute of −1."
        )

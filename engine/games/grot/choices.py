"""The choices that the book offers at creation, typed in `stats` or changed afterwards by menu."""

from collections.abc import Mapping

from engine.game import Menu
from engine.games.grot import content, items, outfit
from engine.games.grot.oddities import roll_oddity
from engine.games.grot.sheet import ATTRIBUTES, PACKAGES, WARRIOR, GameScene, Start, score
from engine.harm import ledger
from engine.names import fold, pick_word
from engine.refusal import Refusal

PACKAGE, WEAPON, ARMOUR, EXTRA, LOWER, RACE = "Package", "Weapon", "Armour", "Extra", "Lower", "Race"
_OFF_HAND, _ARMOR, _NOTHING = "Off hand", "Armor", "Nothing"
_ARMOURS = ("None", *items.ARMOURS)
_EXTRAS = (items.SHIELD.name, *items.WEAPONS)
_BY_CLASS = {each.capitalize(): name for name, each in reversed(items.WEAPONS.items())}
_BY_CLASS["Two handed"] = _BY_CLASS["Two-handed"]
_MOST_OPTIONS = 25

PRESETS = {
    PACKAGE: PACKAGES,
    _OFF_HAND: (items.SHIELD.name,),
    ARMOUR: (*_ARMOURS, "Light armour", "Heavy armour", "No armour"),
    _ARMOR: (*_ARMOURS, "Light armor", "Heavy armor", "No armor"),
    WEAPON: (*items.WEAPONS, *_BY_CLASS),
    EXTRA: (*_EXTRAS, *_BY_CLASS),
}
"""A bare word goes to the first that has it, so `warrior, heavy, shield` gives both armour and shield."""


def preset_start(presets: Mapping[str, str]) -> Start:
    usual = Start()
    package, extra = presets.get(PACKAGE, usual.package), presets.get(EXTRA)
    armour = presets.get(ARMOUR) or presets.get(_ARMOR)
    if shield := presets.get(_OFF_HAND):
        if package == WARRIOR and not extra and (armour or PACKAGE in presets):
            extra = shield
        elif armour:
            raise _not_a_warrior("armour and a shield, in place of the extra weapon")
        else:
            armour = shield
    if extra and package != WARRIOR:
        raise _not_a_warrior("an extra weapon or shield")
    weapon, extra = presets.get(WEAPON, usual.weapon), extra or usual.extra
    armour = pick_word((armour or usual.armour).split()[0], _ARMOURS, "armour")
    return Start(package, _BY_CLASS.get(weapon, weapon), armour, _BY_CLASS.get(extra, extra))


def _not_a_warrior(what: str) -> Refusal:
    return Refusal(
        f"Only a Warrior starts with {what}.", "/char create name:Ash stats:warrior, heavy, shield"
    )


def _races(scene: GameScene) -> dict[str, str]:
    rows = {fold(content.split_row(row)[0]): row for row in content.fixed_rows(scene.house, content.RACES)}
    return {content.split_row(row)[0]: content.trimmed(row) for row in list(rows.values())[:_MOST_OPTIONS]}


def menus(scene: GameScene, who: int) -> list[Menu]:
    start = scene[who].sheet.start
    offered = [
        Menu(PACKAGE, PACKAGES, start.package),
        Menu(WEAPON, tuple(items.WEAPONS), start.weapon),
        Menu(ARMOUR, _ARMOURS, start.armour),
    ]
    if start.package == WARRIOR:
        offered.append(Menu(EXTRA, _EXTRAS, start.extra))
    if start.may_lower:
        offered.append(Menu(LOWER, (_NOTHING, *ATTRIBUTES), start.lowered or _NOTHING))
    if (race := outfit.active_oddities(start).get(content.RACES)) and (races := _races(scene)):
        offered.append(Menu(RACE, tuple(races), content.split_row(race)[0]))
    return offered


def choose(scene: GameScene, who: int, key: str, option: str) -> None:
    start = scene[who].sheet.start
    old_items, old_lines = outfit.chosen_items(scene, who), outfit.oddity_lines(start)
    if key == LOWER:
        _lower(scene, who, "" if option == _NOTHING else option)
    elif key == RACE:
        outfit.change_start(scene, who, oddities={**start.oddities, content.RACES: _races(scene)[option]})
    else:
        outfit.change_start(scene, who, **{key.lower(): option})
    if key == PACKAGE:
        scene.change_sheet(who, packages=(option,))
    outfit.swap_items(scene, who, old_items, outfit.chosen_items(scene, who))
    sheet = scene[who].sheet
    if (new_lines := outfit.oddity_lines(sheet.start)) != old_lines:
        by_hand = [line for line in sheet.oddities if line not in old_lines]
        scene.change_sheet(who, oddities=(*new_lines, *by_hand))


def _lower(scene: GameScene, who: int, attribute: str) -> None:
    """Put back the attribute that was lowered before, if any, and let HP follow Constitution."""
    before = scene[who]
    start = before.sheet.start
    if start.lowered:
        scene.change_sheet(who, **{start.lowered.lower(): start.lowered_from})
    outfit.change_start(scene, who, lowered=attribute)
    if attribute:
        outfit.change_start(scene, who, lowered_from=score(scene[who].sheet, attribute))
        scene.change_sheet(who, **{attribute.lower(): -1})
        if not start.oddities:
            outfit.change_start(scene, who, oddities=dict([roll_oddity(scene, who, ())]))
    if change := scene[who].sheet.constitution - before.sheet.constitution:
        track = before.track
        ledger.rewrite(
            scene, who, hp=track.hp and max(1, track.hp + change), maximum=max(1, track.maximum + change)
        )

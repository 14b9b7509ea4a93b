"""Making a character. The book leaves this to the SRD; the starting kit is a house rule."""

from collections.abc import Mapping, Sequence

from engine.game import Menu
from engine.games.common.fifth.scores import SWAPS, roll_scores, swap_scores
from engine.games.common.srd import tag_value
from engine.games.dont import carry, classes, injuries
from engine.games.dont.rules import RULES
from engine.games.dont.state import GameCreature, GameScene
from engine.harm import ledger
from engine.items import equipment
from engine.refusal import Refusal
from engine.sheet import editing

_CLASS, _SWAP, _SKILL = "Class", "Swap scores", "Toggle a skill"
_SIMPLE, _MARTIAL, _ARMOUR = "Simple weapon", "Martial weapon", "Armour"
_NO_ARMOUR = "No armour"
_STARTING_COPPER, _STARTING_RATIONS, _DEAREST_ARMOUR = 1000, 2, 7500
_WEAPON = "Weapon"
PRESETS = {_WEAPON: [item.name for item in carry.catalogue() if item.kind == "weapon"]}
"""`weapon longsword` is typed as one choice, though it takes two menus to hold them all."""


def create(scene: GameScene, who: int, scores: Mapping[str, int], presets: Mapping[str, str]) -> None:
    roll_scores(scene, who, scores)
    scene.change(who, purse=_STARTING_COPPER)
    _take_class(scene, who, classes.NO_CLASS)
    if _WEAPON in presets:
        _swap(scene, who, "weapon", presets[_WEAPON])
    room = carry.limit(scene[who]) - carry.used(scene[who])
    equipment.gain(scene, who, carry.ware(carry.RATIONS), max(0, min(room, _STARTING_RATIONS)))
    maximum = injuries.usual_maximum(scene[who])
    ledger.rewrite(scene, who, hp=maximum, maximum=maximum)


def _take_class(scene: GameScene, who: int, name: str) -> None:
    """A weapon that the player has picked stays."""
    chosen, held = classes.table()[name], _in_kit(scene[who], "weapon")
    picked = held and held not in classes.of(scene[who])[0].kit
    named = (name,) if name != classes.NO_CLASS else ()
    scene.change_sheet(who, classes=named, saves=chosen.saves, skills=chosen.skills)
    _outfit(scene, who, (held, *chosen.kit[1:]) if picked else chosen.kit)


def _swap(scene: GameScene, who: int, kind: str, name: str) -> None:
    kept = [each for each in scene[who].sheet.kit if each != _in_kit(scene[who], kind)]
    _outfit(scene, who, kept if name == _NO_ARMOUR else [name, *kept] if kind == "weapon" else [*kept, name])


def _outfit(scene: GameScene, who: int, names: Sequence[str]) -> None:
    """Hand back the old kit and take up the new, with a bundle of shots if its weapon needs one."""
    for name in _with_shots(scene[who].sheet.kit):
        if not scene[who].item(name):
            raise Refusal(f"{scene[who].mention} no longer has the {name} to hand back.", "/item buy item:…")
        equipment.lose(scene, who, name)
    for name in _with_shots(names):
        equipment.equip_if_free(scene, who, equipment.gain(scene, who, carry.ware(name)))
    scene.change_sheet(who, kit=tuple(names))


def _with_shots(names: Sequence[str]) -> list[str]:
    shots = (tag_value(carry.ware(name), "ammunition").capitalize() for name in names)
    return [*names, *filter(None, shots)]


def _in_kit(creature: GameCreature, kind: str) -> str:
    return next((name for name in creature.sheet.kit if carry.ware(name).kind == kind), "")


def menus(scene: GameScene, who: int) -> list[Menu]:
    creature = scene[who]
    usable = [
        item for item in carry.catalogue() if item.kind != "gear" and classes.trained_with(creature, item)
    ]
    weapon, armour = _in_kit(creature, "weapon"), _in_kit(creature, "armour") or _NO_ARMOUR
    simple, martial = (
        tuple(item.name for item in usable if tag in item.tags) for tag in ("simple", "martial")
    )
    armours = (item.name for item in usable if item.kind == "armour" and item.price <= _DEAREST_ARMOUR)
    weapons = [
        Menu(_SIMPLE, simple, weapon if weapon in simple else ""),
        Menu(_MARTIAL, martial, weapon if weapon in martial else ""),
    ]
    found = [
        Menu(_CLASS, tuple(classes.table()), " + ".join(creature.sheet.classes) or classes.NO_CLASS),
        Menu(_SWAP, tuple(SWAPS)),
        *sorted(weapons, key=lambda menu: not menu.current),
        Menu(_ARMOUR, (*armours, _NO_ARMOUR), armour),
        Menu(_SKILL, tuple(RULES.skills)),
    ]
    return [menu for menu in found if menu.options not in ((), (_NO_ARMOUR,))]


def choose(scene: GameScene, who: int, key: str, option: str) -> None:
    before = scene[who]
    sheet = before.sheet
    if key == _CLASS:
        _take_class(scene, who, option)
    elif key == _SWAP:
        swap_scores(scene, who, option)
    elif key == _SKILL:
        scene.change_sheet(who, skills=tuple(sorted({*sheet.skills} ^ {option.lower()})))
    else:
        _swap(scene, who, "armour" if key == _ARMOUR else "weapon", option)
    editing.put_edited(scene, injuries.resized(before, scene[who]))

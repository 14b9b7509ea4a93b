"""Making a character, which rolls no dice."""

from collections.abc import Mapping
from itertools import combinations

from engine.game import Menu
from engine.games.strange import gear, growth
from engine.games.strange.content import Calling, world
from engine.games.strange.sheet import ATTRIBUTES, GameScene, Sheet, score
from engine.harm import ledger
from engine.items import equipment
from engine.names import find

PRESETS = {"Calling": growth.CALLINGS, "Class": growth.CALLINGS}
_SCORES = (3, 2, 1, 1, 0)
_RANKS = {"Best": 0, "Second best": 1, "Worst": -1}
_PURSE = 20


def create(scene: GameScene, who: int, scores: Mapping[str, int], presets: Mapping[str, str]) -> None:
    calling = _take_calling(scene, who, next(iter(presets.values()), growth.CALLINGS[0]))
    _set_scores(scene, who, _arranged(calling, scores))
    scene.change(who, purse=_PURSE)
    scene.note(who, f"{scene[who].mention} sets out as a {calling.name} (callings are a house rule).")


def _arranged(calling: Calling, typed: Mapping[str, int]) -> dict[str, int]:
    """The typed scores, and what they leave of 3, 2, 1, 1, 0 in the calling's order."""
    left = list(_SCORES)
    for name, usual in zip(calling.favours, _SCORES, strict=True):
        if name in typed:
            wanted = typed[name] if typed[name] in left else usual
            left.remove(min(left, key=lambda value: abs(value - wanted)))
    return {name: typed[name] if name in typed else left.pop(0) for name in calling.favours}


def _set_scores(scene: GameScene, who: int, scores: Mapping[str, int]) -> None:
    ledger.settle(scene, who)
    scene.put(growth.regrown(scene[who], **{name.lower(): value for name, value in scores.items()}))


def _take_calling(scene: GameScene, who: int, name: str) -> Calling:
    ledger.settle(scene, who)
    scene.put(growth.called(scene[who], name))
    calling = growth.calling_of(scene[who].sheet)
    assert calling is not None
    scene.change_sheet(who, proficient=calling.proficient)
    for item in calling.kit:
        _issue(scene, who, item)
    return calling


def _issue(scene: GameScene, who: int, name: str) -> None:
    item = find(name, world().item)
    assert item is not None
    equipment.equip_if_free(scene, who, equipment.gain(scene, who, item))


def _hand_in(scene: GameScene, who: int, name: str) -> None:
    if scene[who].count(name):
        equipment.lose(scene, who, name)


def _weapons() -> tuple[str, ...]:
    return tuple(item.name for item in world().item if item.kind == "weapon")


def _hand_in_weapon(scene: GameScene, who: int) -> None:
    if scene[who].main_hand in _weapons():
        _hand_in(scene, who, scene[who].main_hand)


def _ranked(sheet: Sheet) -> list[str]:
    return sorted(ATTRIBUTES, key=lambda name: -score(sheet, name))


def menus(scene: GameScene, who: int) -> list[Menu]:
    creature = scene[who]
    sheet, calling = creature.sheet, growth.calling_of(creature.sheet)
    training = tuple(map(" + ".join, combinations(ATTRIBUTES, len(calling.proficient) if calling else 2)))
    return [
        Menu("Calling", growth.CALLINGS, sheet.calling),
        Menu("Weapon", _weapons(), creature.main_hand),
        *(Menu(key, ATTRIBUTES, _ranked(sheet)[rank]) for key, rank in _RANKS.items()),
        Menu("Training", training, " + ".join(name for name in ATTRIBUTES if name in sheet.proficient)),
    ]


def choose(scene: GameScene, who: int, key: str, option: str) -> None:
    sheet = scene[who].sheet
    if key == "Calling":
        _change_calling(scene, who, option)
    elif key == "Weapon":
        _hand_in_weapon(scene, who)
        _issue(scene, who, option)
        gear.wield(scene, who, option)
    elif key == "Training":
        scene.change_sheet(who, proficient=tuple(option.split(" + ")))
    else:
        holder = _ranked(sheet)[_RANKS[key]]
        _set_scores(scene, who, {holder: score(sheet, option), option: score(sheet, holder)})


def _change_calling(scene: GameScene, who: int, name: str) -> None:
    """Scores follow the new calling only if the player has left them alone."""
    sheet, old = scene[who].sheet, growth.calling_of(scene[who].sheet)
    if name == sheet.calling:
        return
    _hand_in_weapon(scene, who)
    for item in old.kit[1:] if old else ():
        _hand_in(scene, who, item)
    new = _take_calling(scene, who, name)
    if old and tuple(score(sheet, each) for each in old.favours) == _SCORES:
        _set_scores(scene, who, _arranged(new, {}))

"""Making a character. Nothing is rolled: a build spreads the points, and menus move them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.game import Menu
from engine.games.dark import gear, pools
from engine.games.dark.sheet import ATTRIBUTES, FOLKS, TECHNIQUES, GameScene, Sheet, folk_point
from engine.items import equipment
from engine.names import find
from engine.refusal import Refusal

POINTS, LOWEST, HIGHEST = 56, 1, 9
NOTHING = "Nothing"
_KIT = {
    "Weapon": ("Sword", "Axe", "Spear", "Bow", "Greataxe", "Greatsword", "Staff"),
    "Armour": ("Leather", "Chain", NOTHING),
    "Extra": ("Shield", "Wand", "Potion", "Fen draught", "Rope and lantern"),
}


class Build(Struct, frozen=True):
    spread: tuple[int, ...]  # before the folk's point
    folk: str
    technique: str
    casts_with: str
    kit: tuple[str, str, str]


BUILDS = {
    "The Wanderer": Build(
        (6, 8, 6, 5, 4, 9, 7, 4, 4, 3),
        "Mountainfolk",
        "Instinct Fighting",
        "Intelligence",
        ("Sword", "Leather", "Rope and lantern"),
    ),
    "The Breaker": Build(
        (9, 4, 7, 3, 4, 6, 7, 6, 8, 2),
        "Mountainfolk",
        "Blood Rage",
        "Instinct",
        ("Axe", "Chain", "Rope and lantern"),
    ),
    "The Shadow Fighter": Build(
        (5, 8, 4, 6, 5, 7, 5, 4, 3, 9),
        "Fenfolk",
        "Shadow Fighting",
        "Instinct",
        ("Sword", "Leather", "Rope and lantern"),
    ),
    "The Hexer": Build(
        (3, 7, 5, 8, 5, 7, 9, 5, 3, 4),
        "Fog People",
        "Instinct Fighting",
        "Intelligence",
        ("Staff", "Leather", "Fen draught"),
    ),
}
PRESETS = {"Build": tuple(BUILDS), "Folk": tuple(FOLKS)}


def _spread(sheet: Sheet) -> dict[str, int]:
    return {name: getattr(sheet, name.lower()) for name in ATTRIBUTES}


def _set_spread(scene: GameScene, who: int, spread: Mapping[str, int]) -> None:
    scene.change_sheet(who, **{name.lower(): value for name, value in spread.items()})


def unspent(sheet: Sheet) -> int:
    return POINTS - sum(_spread(sheet).values())


def create(scene: GameScene, who: int, scores: Mapping[str, int], presets: Mapping[str, str]) -> None:
    _take_build(scene, who, presets.get("Build", next(iter(BUILDS))))
    if "Folk" in presets:
        scene.change_sheet(who, folk=presets["Folk"])
    if scores:
        _take_scores(scene, who, scores, presets)
    creature = scene[who]
    scene.note(who, f"{creature.mention} is of the {creature.sheet.folk}: +1 {FOLKS[creature.sheet.folk]}.")
    spread = _spread(creature.sheet).values()
    if unspent(creature.sheet) or max(spread) > HIGHEST:
        scene.note(
            who,
            f"{creature.mention} has {sum(spread)} points, the highest {max(spread)}. "
            f"A new character spreads {POINTS}, from {LOWEST} to {HIGHEST} each, so ask the GM.",
        )


def _take_scores(scene: GameScene, who: int, scores: Mapping[str, int], presets: Mapping[str, str]) -> None:
    """Typed numbers are final, unless they are plainly a spread that awaits its folk's point."""
    sheet = scene[who].sheet
    is_spread = sum(scores.values()) == POINTS if len(scores) == len(ATTRIBUTES) else "Folk" in presets
    typed = {name: value - (0 if is_spread else folk_point(sheet, name)) for name, value in scores.items()}
    rest = {name: value for name, value in _spread(sheet).items() if name not in typed}
    while rest and "Build" not in presets and (spare := POINTS - sum(typed.values()) - sum(rest.values())):
        name = (min if spare > 0 else max)(rest, key=rest.__getitem__)
        moved = rest[name] + (1 if spare > 0 else -1)
        if not LOWEST <= moved <= HIGHEST:
            break
        rest[name] = moved
    _set_spread(scene, who, typed | rest)


def _take_build(scene: GameScene, who: int, name: str) -> None:
    build = BUILDS[name]
    _set_spread(scene, who, dict(zip(ATTRIBUTES, build.spread, strict=True)))
    scene.change_sheet(who, folk=build.folk, casts_with=build.casts_with)
    _learn(scene, who, build.technique)
    for key, item in zip(_KIT, build.kit, strict=True):
        _outfit(scene, who, key, item)


def _learn(scene: GameScene, who: int, technique: str) -> None:
    scene.change_sheet(who, **{attr: int(name == technique) for name, attr in TECHNIQUES.items()})


def _carried(scene: GameScene, who: int, key: str) -> str:
    return next((item.name for item in scene[who].items if item.name in _KIT[key]), NOTHING)


def _outfit(scene: GameScene, who: int, key: str, name: str) -> None:
    if (old := _carried(scene, who, key)) != NOTHING:
        equipment.lose(scene, who, old)
    if item := find(name, gear.catalogue()):
        equipment.gain(scene, who, item)
        if key == "Weapon":
            equipment.equip(scene, who, name, equipment.MAIN_HAND)
    for carried in scene[who].items:
        equipment.equip_if_free(scene, who, carried.name)


def menus(scene: GameScene, who: int) -> Sequence[Menu]:
    creature = scene[who]
    sheet, spread = creature.sheet, _spread(creature.sheet)
    build = next((name for name, build in BUILDS.items() if build.spread == tuple(spread.values())), "")
    technique = next((name for name, attr in TECHNIQUES.items() if getattr(sheet, attr)), "")
    partners = tuple(
        name for name in ATTRIBUTES if name != "Willpower" and pools.may_cast_with(creature, name)
    )
    every = [
        Menu("Build", tuple(BUILDS), build),
        Menu("Folk", tuple(FOLKS), sheet.folk),
        Menu("Technique", tuple(TECHNIQUES), technique),
        Menu("Casting", partners, sheet.casts_with),
        Menu("Lower", tuple(name for name, value in spread.items() if value > LOWEST)),
        Menu("Raise", tuple(name for name, value in spread.items() if value < HIGHEST)),
        *(Menu(key, options, _carried(scene, who, key)) for key, options in _KIT.items()),
    ]
    return [menu for menu in every if menu.options]


def choose(scene: GameScene, who: int, key: str, option: str) -> None:
    sheet = scene[who].sheet
    if key == "Build":
        _take_build(scene, who, option)
    elif key == "Folk":
        scene.change_sheet(who, folk=option)
        if not pools.may_cast_with(scene[who], sheet.casts_with):
            scene.change_sheet(who, casts_with="Instinct")
            scene.note(
                who, f"Without a source of {sheet.casts_with}, {scene[who].mention} casts with Instinct."
            )
    elif key == "Technique":
        _learn(scene, who, option)
    elif key == "Casting":
        scene.change_sheet(who, casts_with=option)
    elif key in _KIT:
        _outfit(scene, who, key, option)
    elif key == "Raise" and unspent(sheet) <= 0:
        raise Refusal(f"All {POINTS} points are spent. Lower another attribute first.")
    else:
        _set_spread(scene, who, {option: _spread(sheet)[option] + (1 if key == "Raise" else -1)})

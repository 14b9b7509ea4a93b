"""Making a character, by the main chapters or by the Short List."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.game import Menu
from engine.games.common.fifth.scores import SCORES, SHORT_NAME, SWAPS, roll_scores, swap_scores
from engine.games.gritty import outfit
from engine.games.gritty.growth import HIT_DIE
from engine.games.gritty.state import GameCreature, GameScene
from engine.harm import ledger
from engine.model.events import Term
from engine.refusal import Refusal

_SCORES, _ROLLED, _POINT_BUY = "Scores", "Rolled", "Point buy"
_METHOD, _MAIN, _SHORT_LIST = "Method", "Main rules", "Short List"
_WEAPON, _ARMOUR, _SWAP, _RAISE, _LOWER, _SAVES = "Weapon", "Armour", "Swap scores", "Raise", "Lower", "Saves"
PRESETS = {_SCORES: (_ROLLED, _POINT_BUY), _METHOD: (_MAIN, _SHORT_LIST), _WEAPON: outfit.every_weapon()}

_POINTS = 27
_COSTS = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}
_BOUGHT = {"str": 15, "dex": 14, "con": 12, "int": 8, "wis": 13, "cha": 10}
_COMMON_SAVES, _RARE_SAVES = ("Dex", "Con", "Wis"), ("Str", "Int", "Cha")
_SAVE_PAIRS = tuple(f"{common} + {rare}" for common in _COMMON_SAVES for rare in _RARE_SAVES)


def create(scene: GameScene, who: int, scores: Mapping[str, int], presets: Mapping[str, str]) -> None:
    name = scene[who].mention
    outfit.remember(scene, who, short_list=presets.get(_METHOD) == _SHORT_LIST)
    if presets.get(_SCORES) == _POINT_BUY:
        _buy(
            scene,
            who,
            {each: scores.get(short, 8) for each, short in SHORT_NAME.items()} if scores else _BOUGHT,
        )
        outfit.remember(scene, who, point_buy=True)
    else:
        roll_scores(scene, who, scores)
    _choose_best_saves(scene, who)
    hp = scene.rolled(who, f"{name}'s HP", [scene.throw(1, HIT_DIE), Term(4)])
    ledger.rewrite(scene, who, hp=hp, maximum=hp)
    scene.change(who, purse=scene.rolled(who, f"{name}'s copper", scene.roll("4d10*10")))
    outfit.change(scene, who, weapon=presets.get(_WEAPON, outfit.STAFF), armour=outfit.PADDED)


def _choose_best_saves(scene: GameScene, who: int) -> None:
    sheet = scene[who].sheet
    groups = (SCORES,) if sheet.picks.short_list else (_COMMON_SAVES, _RARE_SAVES)
    _mark_saves(scene, who, [max(group, key=lambda name: sheet.scores[name.lower()]) for group in groups])


def _mark_saves(scene: GameScene, who: int, names: list[str]) -> None:
    scene.change_sheet(who, saves=tuple(name for name in SCORES if name in names))


def _buy(scene: GameScene, who: int, scores: dict[str, int]) -> None:
    example = "/char create name:… stats:point buy, 15 14 13 12 10 8"
    if any(score not in _COSTS for score in scores.values()):
        raise Refusal("With point buy each score is from 8 to 15.", example)
    cost = sum(_COSTS[score] for score in scores.values())
    if cost > _POINTS:
        raise Refusal(f"Those scores cost {cost} points, and there are {_POINTS}. Lower one first.", example)
    scene.change_sheet(who, scores=scores)
    scene.note(who, f"{scene[who].mention} has spent {cost} of {_POINTS} points.")


def _saves_menu(creature: GameCreature) -> Menu:
    options = SCORES if creature.sheet.picks.short_list else _SAVE_PAIRS
    current = (option for option in options if {*option.split(" + ")} == {*creature.sheet.saves})
    return Menu(_SAVES, options, next(current, ""))


def menus(scene: GameScene, who: int) -> list[Menu]:
    creature = scene[who]
    picks = creature.sheet.picks
    weapons = outfit.weapon_labels(scene, free=picks.short_list)
    found = [Menu(_WEAPON, tuple(weapons.values()), weapons.get(picks.weapon, ""))]
    if picks.short_list:
        found.append(Menu(_ARMOUR, outfit.armours(scene), picks.armour))
    if picks.point_buy:
        found += [Menu(_LOWER, SCORES), Menu(_RAISE, SCORES)]
    found += [Menu(_SWAP, tuple(SWAPS)), _saves_menu(creature)]
    found.append(Menu(_METHOD, PRESETS[_METHOD], _SHORT_LIST if picks.short_list else _MAIN))
    if picks.rolled or not picks.point_buy:
        found.append(Menu(_SCORES, PRESETS[_SCORES], _POINT_BUY if picks.point_buy else _ROLLED))
    return found


def choose(scene: GameScene, who: int, key: str, option: str) -> None:
    sheet = scene[who].sheet
    if key in (_WEAPON, _ARMOUR):
        outfit.change(scene, who, **{key.lower(): option.partition(" (")[0]})
    elif key == _SWAP:
        swap_scores(scene, who, option)
    elif key == _SAVES:
        _mark_saves(scene, who, option.split(" + "))
    elif key in (_RAISE, _LOWER):
        ability = option.lower()
        _buy(scene, who, {**sheet.scores, ability: sheet.scores[ability] + (1 if key == _RAISE else -1)})
    elif key == _METHOD and sheet.picks.short_list != (option == _SHORT_LIST):
        weapon = sheet.picks.weapon if option == _SHORT_LIST else outfit.STAFF
        outfit.change(scene, who, short_list=option == _SHORT_LIST, weapon=weapon, armour=outfit.PADDED)
        _choose_best_saves(scene, who)
    elif key == _SCORES and sheet.picks.point_buy != (option == _POINT_BUY):
        _switch_scores(scene, who)


def _switch_scores(scene: GameScene, who: int) -> None:
    sheet = scene[who].sheet
    if sheet.picks.point_buy:
        scene.change_sheet(
            who, scores=sheet.picks.rolled, picks=replace(sheet.picks, point_buy=False, rolled={})
        )
    else:
        outfit.remember(scene, who, point_buy=True, rolled=sheet.scores)
        _buy(scene, who, _BOUGHT)

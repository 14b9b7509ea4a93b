"""Hit Dice, rests and levels."""

from gritbot.engine.core import ledger
from gritbot.engine.core.commands import Rest
from gritbot.engine.core.events import Term
from gritbot.engine.core.fields import integer
from gritbot.engine.core.game import DYING
from gritbot.engine.games.fifth import conditions, stats
from gritbot.engine.games.gritty import dying
from gritbot.engine.games.gritty.rules import RULES
from gritbot.engine.games.gritty.state import Hero, Play
from gritbot.engine.names import fold, listing, pick_word
from gritbot.engine.refusal import Refusal

HIT_DIE = 8
MAX_LEVEL = 100
_BEST_SCORE = 21


def hit_dice(hero: Hero) -> tuple[int, int]:
    """How many are unspent, and how many it has."""
    most = max(0, 1 + hero.sheet.level // 2 + hero.sheet.extra_dice)
    return max(0, most - hero.sheet.spent_dice), most


def _refuse_dying(hero: Hero) -> None:
    if dying.vital(hero) is DYING:
        examples = "/char do ability:heal target:…", "/check what:death save"
        raise Refusal(f"{hero.name} is dying, and must be stable before resting.", *examples)


def _restore(scene: Play, who: int, hp: int) -> None:
    track = scene[who].track
    ledger.rewrite(scene, who, hp=min(track.most, hp), stable=False, successes=0, failures=0)


def short_rest(scene: Play, who: int, rest: Rest) -> None:
    hero, asked = scene[who], fold(rest.spend)
    _refuse_dying(hero)
    conditions.wear_off(scene, who, hours=1)
    left, missing = hit_dice(hero)[0], hero.track.most - hero.track.hp
    count = left if asked in ("", "all") else integer(asked, f"The number of {hero.name}'s Hit Dice", 0, left)
    dice: list[Term] = []
    healed = 0
    while len(dice) < count and (asked or healed < missing):
        dice.append(scene.throw(1, HIT_DIE))
        healed += dice[-1].value
    if dice:
        scene.rolled(who, f"{hero.name} spends Hit Dice", dice)
        scene.change_sheet(who, spent_dice=hero.sheet.spent_dice + len(dice))
        _restore(scene, who, hero.track.hp + healed)
    elif missing and not left:
        scene.note(who, f"{hero.name} has no Hit Dice left. A long rest brings them back.")


def long_rest(scene: Play, who: int, rest: Rest) -> None:
    hero = scene[who]
    _refuse_dying(hero)
    conditions.wear_off(scene, who, hours=8)
    spent = hero.sheet.spent_dice
    scene.change_sheet(who, spent_dice=max(0, spent - max(1, spent // 2)))
    _restore(scene, who, hero.track.most)


def level_picks(hero: Hero) -> list[str]:
    if (hero.sheet.level + 1) % 4 != 3:
        return []
    return [name for each, name in stats.FULL_NAME.items() if stats.score(RULES, hero, each) < _BEST_SCORE]


def level_up(scene: Play, who: int, pick: str) -> None:
    """Hit Dice and proficiency follow from the level."""
    hero = scene[who]
    level, picks = integer(str(hero.sheet.level + 1), "A level", 1, MAX_LEVEL), level_picks(hero)
    if picks:
        _raise_score(scene, who, pick, picks)
    elif level % 2 == 0:
        gain = scene.rolled(who, f"{hero.name}'s new Hit Die", [scene.throw(1, HIT_DIE)])
        hp = hero.track.hp
        ledger.rewrite(scene, who, most=hero.track.most + gain, hp=hp + gain * (hp > 0))
    scene.change_sheet(who, level=level)


def _raise_score(scene: Play, who: int, pick: str, picks: list[str]) -> None:
    hero, example = scene[who], f"/char levelup pick:{picks[0]}"
    name = pick_word(pick, stats.FULL_NAME.values(), "ability") if pick else ""
    if name not in picks:
        raise Refusal(
            f"This level raises one score by 1, to {_BEST_SCORE} at most: {listing(picks)}.", example
        )
    ability = name[:3].lower()
    scene.change_sheet(who, scores={**hero.sheet.scores, ability: stats.score(RULES, hero, ability) + 1})

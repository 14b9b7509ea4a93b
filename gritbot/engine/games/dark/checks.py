"""A check: a pool against a number of successes."""

from gritbot.engine.core.commands import Check
from gritbot.engine.core.fields import integer
from gritbot.engine.games.d20 import verdict
from gritbot.engine.games.dark import blood_rage, pools, rolls
from gritbot.engine.games.dark.sheet import Being, Dark, Pair
from gritbot.engine.games.dark.spells import MOST_SUCCESSES
from gritbot.engine.names import fold
from gritbot.engine.refusal import Refusal

FIGHTING, CASTING = "fighting", "casting"
_D20_DC = 10


def names(being: Being) -> list[str]:
    in_fight = bool(being.fight)
    pairs = (pair for pair in pools.PAIRS if not pools.barred(being, pair, in_fight=in_fight))
    return [*map(pools.spelled, pairs), FIGHTING, CASTING]


def needed(dc: int) -> int:
    return integer(str(dc), "The dc is the successes needed, and", 1, MOST_SUCCESSES)


def pool_named(scene: Dark, who: int, what: str) -> tuple[Pair, int]:
    """The pair, and its maximum pool."""
    being = scene[who]
    if fold(what) == FIGHTING:
        return pools.fighting(being)[0]
    pair = pools.casting_pair(being.sheet) if fold(what) == CASTING else pools.read_pair(what)
    pools.require_open(being, pair, in_fight=scene.fighting(who))
    return pair, pools.casting(being) if fold(what) == CASTING else pools.maximum(being, pair)


def dice_for(scene: Dark, who: int, pair: Pair, most: int) -> int:
    if scene.down(who):
        raise Refusal(f"{scene[who].name} is {scene.game.vital(scene[who]).state}, and has no die to roll.")
    return rolls.require_dice(scene[who], pair, most)


def check(scene: Dark, who: int, command: Check) -> bool | None:
    being, dc = scene[who], None if command.dc is None else needed(command.dc)
    if command.how:
        raise Refusal(f'"{command.how[0]}" does not apply to a check.', f"/check what:{command.what}")
    pair, most = pool_named(scene, who, command.what)
    boosted = command.bonus or any(effect.bonus for effect in being.effects)
    if dc and dc >= _D20_DC and dc > most + 1 and not boosted:
        raise Refusal(
            f"The dc here is the successes needed, usually 1 to 4. This pool cannot reach {dc}.",
            f"/check what:{command.what} dc:2",
        )
    if command.save and (scene.down(who) or not pools.effective(being, most)):
        scene.note(who, f"{being.name} has no die to roll, and fails the save.")
        return False
    thrown = rolls.throw(scene, who, pair, dice_for(scene, who, pair, most), command.edge, command.bonus)
    success = None if dc is None else thrown.successes >= dc
    label = f"{being.name} {'saves' if command.save else 'rolls'}"
    rolls.tell(scene, who, label, thrown, verdict(success), f"{dc} needed" if dc else "")
    blood_rage.offer_on_check(scene, who, thrown.successes, dc)
    return success

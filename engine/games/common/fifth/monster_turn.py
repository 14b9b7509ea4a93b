"""A stat block's action: its attacks in sequence, or a breath."""

from engine.game import DEAD
from engine.games.common import multiattack
from engine.games.common.fifth import conditions, riders, routine
from engine.games.common.fifth.rules import BOTH_HANDS, Rules, Strike
from engine.games.common.srd.blocks import MonsterAttack, SaveAction
from engine.model.commands import Act, Attack
from engine.model.fight import ACTION
from engine.names import listing, pick
from engine.refusal import Refusal
from engine.scene import Scene


def strike(rules: Rules, scene: Scene, move: Attack, afar: bool) -> Strike | None:
    """Spend what the next attack costs. None if the monster used an action that has no attack roll."""
    who, made = move.who, multiattack.made(scene, move.who)
    following = routine.following(rules, scene, who, move.target, made) if made else []
    deed = _chosen(rules, scene, move, following, afar)
    if isinstance(deed, SaveAction):
        scene.spend(who, ACTION)
        nearby = (other for other in scene.engaged(who) if other in scene.foes(who)) if deed.area else ()
        _unleash(rules, scene, who, deed, [move.target, *nearby])
        return None
    _require_fitting(rules, scene, deed, move.target)
    multiattack.count(scene, who, deed.name, first=not following)
    routine.spend(scene, who, deed)
    if not made:
        routine.roll_blows(rules, scene, who)
    bloodied = bool(deed.bloodied) and scene.game.harm.health(scene[who]) <= 0.5
    both_hands = BOTH_HANDS in move.how
    return routine.strike_of(rules, scene[who], deed, ranged=afar, both_hands=both_hands, bloodied=bloodied)


def _chosen(
    rules: Rules, scene: Scene, move: Attack, following: list[MonsterAttack], afar: bool
) -> routine.Deed:
    creature = scene[move.who]
    deed: routine.Deed | None
    if move.weapon:
        deed = pick(move.weapon, routine.deeds(rules.block(creature.sheet.block)), "attack")
        if following and deed not in following and not creature.sheet.attacks:
            left = listing(dict.fromkeys(attack.name for attack in following))
            raise Refusal(
                f"{creature.mention}'s multiattack goes on with {left}.", "/fight attack", "/fight done"
            )
    elif following:
        deed = next((attack for attack in following if attack.ranged or not afar), None)
    else:
        deed = routine.opening(rules, scene, move.who, move.target, ranged=afar)
    if deed is None or (afar and isinstance(deed, MonsterAttack) and not deed.ranged):
        lacking = "such ranged attack" if afar else "attack"
        raise Refusal(
            f"{creature.mention} has no {lacking} to make.", "/fight act action:stunt", "/fight done"
        )
    return deed


def _require_fitting(rules: Rules, scene: Scene, deed: routine.Deed, target: int) -> None:
    if not routine.fits(rules, scene, deed, target):
        raise Refusal(f"{deed.name} needs a target that is {listing(deed.needs)}.", "/fight attack")


def _unleash(rules: Rules, scene: Scene, who: int, action: SaveAction, named: list[int]) -> None:
    targets = [each for each in dict.fromkeys(named) if scene.game.harm.vital(scene[each]) != DEAD]
    if not targets or (len(targets) > 1 and not action.area):
        raise Refusal(f"{action.name} needs {'a' if action.area else 'exactly one'} living target.")
    _require_fitting(rules, scene, action, targets[0])
    riders.unleash(rules, scene, who, action, targets)


def specials(rules: Rules, scene: Scene, who: int) -> list[SaveAction]:
    key = scene[who].sheet.block
    return [each for each in rules.block(key).save_actions if routine.ready(scene, who, each)] if key else []


def unleash(rules: Rules, scene: Scene, act: Act) -> None:
    """A breath or the like, on exactly the targets named. `check` picks one of several."""
    who, ready = act.who, specials(rules, scene, act.who)
    if not ready:
        raise Refusal(f"{scene[who].mention} has no breath or other such action ready.", "/fight attack")
    conditions.require_free(rules, scene, who, "no_actions", "act")
    action = pick(act.check, ready, "action") if act.check else max(ready, key=routine.worth)
    # A dragon's Frightful Presence comes with its multiattack, not instead of it.
    included = action.name in rules.block(scene[who].sheet.block).multiattack_text and not action.save.damage
    scene.spend(who, action.name if included else ACTION)
    _unleash(rules, scene, who, action, list(act.targets))

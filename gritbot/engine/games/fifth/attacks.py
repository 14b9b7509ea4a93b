"""The Attack action: which blow comes next, and what it costs."""

from gritbot.engine.core.commands import Act, Attack
from gritbot.engine.core.creature import Creature, Item
from gritbot.engine.core.game import DEAD
from gritbot.engine.core.scene import Scene
from gritbot.engine.core.state import ACTION
from gritbot.engine.games.fifth import arms, blows, conditions, reactions, riders, routine, stats
from gritbot.engine.games.fifth.rules import (
    BONUS_ACTION,
    BOTH_HANDS,
    LONG_RANGE,
    OFF_HAND,
    THROWN,
    Rules,
    Strike,
)
from gritbot.engine.games.srd.blocks import MonsterAttack, SaveAction
from gritbot.engine.names import listing, pick, pick_word
from gritbot.engine.refusal import Refusal

_MADE = "attack with "
"""Each attack is noted among the used parts of the turn, which the core clears."""


def _made(scene: Scene, who: int) -> list[str]:
    return [used[len(_MADE) :] for used in scene.seats[who].used if used.startswith(_MADE)]


def _count(scene: Scene, who: int, name: str, *, first: bool) -> None:
    if first:
        scene.spend(who, ACTION)
    scene.change_seat(who, used=(*scene.seats[who].used, _MADE + name))


def weapons(rules: Rules, scene: Scene, who: int) -> list[str]:
    creature = scene[who]
    if block := stats.block_of(rules, creature):
        return [deed.name for deed in routine.deeds(block)]
    own = "Attack" if creature.monster and stats.of(creature).damage else arms.UNARMED.name
    return [*(item.name for item in arms.carried(creature)), own]


def usual_strike(rules: Rules, creature: Creature) -> Strike:
    """The one whose numbers the sheet's Attack and Damage show."""
    key = stats.of(creature).block
    if key and (attacks := routine.ranked_attacks(rules, key)):
        return routine.strike_of(rules, creature, attacks[0])
    return arms.strike_with(rules, creature, arms.in_hand(creature))


def has_more(rules: Rules, scene: Scene, who: int) -> bool:
    creature, made = scene[who], _made(scene, who)
    if not made:
        return False
    if creature.sheet.block:
        return _next_printed(rules, scene, who, made) is not None
    return len(made) < creature.sheet.attacks or _second_weapon(rules, scene, who, made) is not None


def attack(rules: Rules, scene: Scene, move: Attack) -> None:
    who = move.who
    creature = scene[who]
    if creature.effects:
        conditions.require_free(rules, scene, who, "no_actions", "attack")
        if conditions.spares(rules, creature, move.target):
            raise Refusal(f"{creature.name} is charmed by {scene[move.target].name}, and will not attack.")
    afar = THROWN in move.how or LONG_RANGE in move.how
    strike = (_printed_strike if creature.sheet.block else _armed_strike)(rules, scene, move, afar)
    if strike and strike.ranged and rules.shooting_provokes:
        reactions.provoke(rules, scene, who, scene.engaged(who))
    if strike and not scene.down(who) and not conditions.first_with(rules, scene[who], "no_actions"):
        blows.resolve(rules, scene, move, strike)


def _second_weapon(rules: Rules, scene: Scene, who: int, made: list[str]) -> Item | None:
    """The other of two light weapons, while its attack is still to be made."""
    creature = scene[who]
    if not creature.off_hand or scene.has_used(who, rules.off_hand_cost):
        return None
    pair = creature.equipped("weapon")
    if len(pair) < 2 or not all(map(rules.pairs, pair)) or (made and made[0] not in (i.name for i in pair)):
        return None
    second = pair[0] if made and made[0] != pair[0].name else pair[1]
    return None if arms.lacks(rules, scene, who, second) else second


def _armed_strike(rules: Rules, scene: Scene, move: Attack, afar: bool) -> Strike:
    who, made = move.who, _made(scene, move.who)
    creature, named = scene[who], None
    if move.weapon:
        named = creature.item(pick_word(move.weapon, weapons(rules, scene, who), "weapon")) or arms.UNARMED
    action_spent = len(made) >= max(1, creature.sheet.attacks)
    off_hand = OFF_HAND in move.how or (action_spent and has_more(rules, scene, who))
    if off_hand:
        item = _require_second_weapon(rules, scene, who, made, named)
        scene.spend(who, rules.off_hand_cost)
    else:
        item = named or arms.default_weapon(rules, scene, who, thrown=afar)
        _count(scene, who, item.name, first=not made or action_spent)
    thrown = afar and "ranged" not in item.tags
    arms.wield(rules, scene, who, item, thrown=thrown)
    one_hand = arms.hand_is_taken(rules, scene, who)
    return arms.strike_with(rules, scene[who], item, thrown=thrown, off_hand=off_hand, one_hand=one_hand)


def _require_second_weapon(rules: Rules, scene: Scene, who: int, made: list[str], named: Item | None) -> Item:
    name, second = scene[who].name, _second_weapon(rules, scene, who, made)
    if not second:
        reason = (
            f"{name} has no off-hand attack: it takes a light weapon in each hand, and comes once a turn."
        )
        raise Refusal(reason, "/item equip item:… to:off hand")
    if not made and rules.off_hand_cost != BONUS_ACTION:
        raise Refusal(f"{name} must attack with the first weapon before the second.", "/fight attack")
    if named and named.name != second.name:
        raise Refusal(f"{name} has only the {second.name}'s attack left.", "/fight attack", "/fight done")
    return second


def _next_printed(rules: Rules, scene: Scene, who: int, made: list[str]) -> MonsterAttack | None:
    for name in routine.left_to_make(rules, scene[who], made):
        for each in rules.block(scene[who].sheet.block).attacks:
            if each.name == name and routine.ready(scene, who, each):
                return each
    return None


def _printed_strike(rules: Rules, scene: Scene, move: Attack, afar: bool) -> Strike | None:
    """None if the monster used an action that has no attack roll."""
    who, made = move.who, _made(scene, move.who)
    creature = scene[who]
    block = rules.block(creature.sheet.block)
    following = _next_printed(rules, scene, who, made) if made else None
    deed = following or routine.opening(rules, scene, who, ranged=afar)
    if move.weapon:
        deed = pick(move.weapon, routine.deeds(block), "attack")
    if deed is None or (afar and isinstance(deed, MonsterAttack) and not deed.ranged):
        raise Refusal(
            f"{creature.name} has no such attack to make.", "/fight act action:stunt", "/fight done"
        )
    if isinstance(deed, SaveAction):
        scene.spend(who, ACTION)
        nearby = (other for other in scene.engaged(who) if other in scene.foes(who)) if deed.area else ()
        riders.unleash(rules, scene, who, deed, list(dict.fromkeys((move.target, *nearby))))
        return None
    counted = deed.name
    if following and deed.name not in (left := routine.left_to_make(rules, creature, made)):
        # Where the prose offers other sequences, the GM may put any attack in the next one's place.
        if not block.multiattack_more and not creature.sheet.attacks:
            raise Refusal(f"{creature.name} has only {listing(left, 'and')} left.", "/fight attack")
        counted = following.name
    _count(scene, who, counted, first=not following)
    routine.spend(scene, who, deed)
    bloodied = bool(deed.bloodied) and scene.game.health(creature) <= 0.5
    both_hands = BOTH_HANDS in move.how
    return routine.strike_of(rules, creature, deed, ranged=afar, both_hands=both_hands, bloodied=bloodied)


def specials(rules: Rules, scene: Scene, who: int) -> list[SaveAction]:
    block = stats.block_of(rules, scene[who])
    return [each for each in block.save_actions if routine.ready(scene, who, each)] if block else []


def unleash(rules: Rules, scene: Scene, act: Act) -> None:
    """A breath or the like, on exactly the targets named. `check` picks one of several."""
    ready = specials(rules, scene, act.who)
    if not ready:
        raise Refusal(f"{scene[act.who].name} has no breath or other such action ready.", "/fight attack")
    action = pick(act.check, ready, "action") if act.check else max(ready, key=routine.worth)
    targets = [each for each in dict.fromkeys(act.targets) if scene.game.vital(scene[each]) != DEAD]
    if not targets or (len(targets) > 1 and not action.area):
        raise Refusal(f"{action.name} needs {'a' if action.area else 'exactly one'} living target.")
    riders.unleash(rules, scene, act.who, action, targets)

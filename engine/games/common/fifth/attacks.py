"""The Attack action: which blow comes next, and what it costs."""

from engine.games.common import multiattack
from engine.games.common.fifth import arms, blows, conditions, monster_turn, reactions, routine, scores
from engine.games.common.fifth.rules import BONUS_ACTION, LONG_RANGE, OFF_HAND, THROWN, Rules, Strike
from engine.model.commands import Attack
from engine.model.creature import Creature, Item
from engine.names import pick_word
from engine.refusal import Refusal
from engine.scene import Scene


def weapons(rules: Rules, scene: Scene, who: int) -> list[str]:
    creature = scene[who]
    if block := scores.block_of(rules, creature):
        return [deed.name for deed in routine.deeds(block)]
    own = "Attack" if creature.monster and scores.of(creature).damage else arms.UNARMED.name
    return [*(item.name for item in arms.carried(creature)), own]


def usual_strike(rules: Rules, creature: Creature) -> Strike:
    """The one whose numbers the sheet's Attack and Damage show."""
    key = scores.of(creature).block
    for attack in routine.ranked_attacks(rules, key) if key else ():
        if not attack.needs:
            return routine.strike_of(rules, creature, attack)
    return arms.strike_with(rules, creature, arms.in_hand(creature))


def _might_strike_twice(rules: Rules, creature: Creature) -> bool:
    """A quick look, since it is asked after every blow."""
    sheet = creature.sheet
    if sheet.attacks or not sheet.block:
        return bool(sheet.attacks or creature.off_hand)
    block = rules.block(sheet.block)
    return bool(block.multiattack or block.multiattack_options or block.multiattack_dice)


def has_more(rules: Rules, scene: Scene, who: int) -> bool:
    creature = scene.creatures[who]
    if not _might_strike_twice(rules, creature) or not (made := multiattack.made(scene, who)):
        return False
    if creature.sheet.block:
        return bool(routine.following(rules, scene, who, scene.seats[who].last_target, made))
    return len(made) < creature.sheet.attacks or _second_weapon(rules, scene, who, made) is not None


def attack(rules: Rules, scene: Scene, move: Attack) -> None:
    who = move.who
    creature = scene[who]
    if creature.effects:
        conditions.require_free(rules, scene, who, "no_actions", "attack")
        if conditions.spares(rules, creature, move.target):
            raise Refusal(
                f"{creature.mention} is charmed by {scene[move.target].mention}, and will not attack."
            )
    afar = THROWN in move.how or LONG_RANGE in move.how
    strike = (monster_turn.strike if creature.sheet.block else _armed_strike)(rules, scene, move, afar)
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
    who, made = move.who, multiattack.made(scene, move.who)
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
        multiattack.count(scene, who, item.name, first=not made or action_spent)
    thrown = afar and "ranged" not in item.tags
    arms.wield(rules, scene, who, item, thrown=thrown)
    one_hand = arms.hand_is_taken(rules, scene, who)
    return arms.strike_with(rules, scene[who], item, thrown=thrown, off_hand=off_hand, one_hand=one_hand)


def _require_second_weapon(rules: Rules, scene: Scene, who: int, made: list[str], named: Item | None) -> Item:
    name, second = scene[who].mention, _second_weapon(rules, scene, who, made)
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

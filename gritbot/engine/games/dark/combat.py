"""An attack: one pool against another."""

from msgspec.structs import replace

from gritbot.engine.core import effects, harm
from gritbot.engine.core.commands import Attack
from gritbot.engine.core.creature import Entry, Item
from gritbot.engine.core.state import ACTION
from gritbot.engine.games.dark import blood_rage, blows, chaos, gear, pools, rolls, shadow_fighting
from gritbot.engine.games.dark.sheet import BOUND, IN_COVER, VANISHED, WARDED, Being, Dark, Pair
from gritbot.engine.names import matches, pick_item
from gritbot.engine.refusal import Refusal

WAYS = (*shadow_fighting.TRICKS, *map(pools.spelled, pools.FIGHTING))
_DEFENCE_DICE = ((IN_COVER, 1), (WARDED, 2))


def weapons(scene: Dark, who: int) -> list[str]:
    """A pool can be named in a weapon's place, and then goes with the weapon in hand."""
    being = scene[who]
    pairs = dict.fromkeys((*(pair for pair, _ in pools.fighting(being)), *being.sheet.permitted))
    return [*(weapon.name for weapon in gear.weapons(being)), *map(pools.spelled, pairs)]


def may_target(scene: Dark, who: int, target: int) -> bool:
    return not scene[target].effect(VANISHED) or gear.RANGED in gear.in_hand(scene[who]).tags


def unable(scene: Dark, who: int) -> str:
    return "is bound" if scene.creatures[who].effect(BOUND) else ""


def _means(being: Being, move: Attack) -> tuple[Item, Pair]:
    weapon, named = gear.in_hand(being), [way for way in move.how if "+" in way]
    if "+" in move.weapon and not matches(move.weapon, gear.weapons(being), lambda item: item.name):
        named.append(move.weapon)
    elif move.weapon:
        weapon = pick_item(move.weapon, gear.weapons(being), lambda item: item.name, "weapon")
    if not named:
        return weapon, pools.fighting(being)[0][0]
    pair, *others = {pools.read_pair(each) for each in named}
    if others:
        raise Refusal("An attack rolls one pool.", f"/fight attack weapon:{pools.spelled(pair)}")
    pools.require_fighting(being, pair)
    return weapon, pair


def attack(scene: Dark, move: Attack) -> None:
    who, target = move.who, move.target
    scene.spend(who, ACTION)
    if scene[who].sheet.casting:
        chaos.give_up(scene, who)
        if scene.down(who):
            return
    being, foe = scene[who], scene[target]
    weapon, pair = _means(being, move)
    melee, tricks = gear.RANGED not in weapon.tags, shadow_fighting.declared(being, move.how)
    if gear.POTION in move.how:
        raise Refusal("A potion helps only a spell.", "/cast spell:… how:potion")
    if melee and foe.effect(VANISHED):
        raise Refusal(f"{foe.name} has vanished, and cannot be attacked in melee.", "/fight attack target:…")
    dice = rolls.require_dice(being, pair, pools.maximum(being, pair))
    if melee:
        scene.engage(who, target)
    thrown = rolls.throw(scene, who, pair, dice, move.edge, move.bonus)
    rolls.tell(
        scene,
        who,
        f"{being.name} attacks {foe.name}",
        thrown,
        tool=weapon.name * (weapon.name != gear.UNNAMED),
    )
    helpless = scene.down(target)
    net = _defend(scene, target, thrown.successes)
    if shadow_fighting.has_tricks(being):
        for trick in shadow_fighting.affordable(scene, who, tricks, net):
            shadow_fighting.play(scene, who, target, trick)
            net -= 1
    tier, armour = gear.weapon_tier(being, weapon), gear.armour_tier(foe)
    blow = blows.blow(who, being.name, net, tier - armour, melee=melee)
    if helpless:
        blow = replace(blow, data={**blow.data, blows.UNOPPOSED: 1})
    if net > 0:
        _tell_sum(scene, who, target, blow, tier, armour)
        blow = harm.harm(scene, target, blow)
    _offer_techniques(scene, who, target, blow)


def _defending_pair(being: Being) -> Pair:
    named = being.sheet.defends_with
    if named and pools.may_fight_with(being, named) and pools.effective(being, pools.maximum(being, named)):
        return named
    return pools.fighting(being)[0][0]


def _outcome(net: int) -> str:
    return f"hit by {net}" if net > 0 else "miss"


def _defend(scene: Dark, who: int, against: int) -> int:
    """Roll the defence, and return the attack's net successes."""
    being = scene[who]
    if scene.down(who):
        scene.note(who, f"{being.name} cannot defend: {_outcome(against)}.")
        return against
    more = [("shield", 1)] if gear.has_shield(being) else []
    if being.effects:
        more += [(name, dice) for name, dice in _DEFENCE_DICE if being.effect(name)]
        effects.remove(scene, who, IN_COVER)
    pair = _defending_pair(being)
    thrown = rolls.throw(scene, who, pair, pools.effective(being, pools.maximum(being, pair)), more=more)
    net = against - thrown.successes
    rolls.tell(scene, who, f"{being.name} defends", thrown, _outcome(net), str(against))
    return net


def _tell_sum(scene: Dark, who: int, target: int, blow: Entry, tier: int, armour: int) -> None:
    """Only where the exhaustion is not simply the net successes."""
    net = blow.data[blows.NET]
    if scene.quiet or blow.amount == net:
        return
    working = f"{net} net" + f" + {tier} weapon" * bool(tier) + f" − {armour} armour" * bool(armour)
    if scene.private(who) or scene.private(target):
        # The words must not depend on tiers that players cannot see.
        why = "A hit deals at least" if net < blow.amount == blows.LEAST else "Weapon and armour make that"
        scene.note(who, f"{why} {blow.amount}.", working)
    else:
        least = ", the least for a hit" * (net + tier - armour < blows.LEAST)
        scene.note(who, f"{working} makes {blow.amount}{least}.")


def _offer_techniques(scene: Dark, who: int, target: int, blow: Entry) -> None:
    if not blow.attack:  # turned aside
        return
    if blood_rage.can_rage(scene[who]):
        blood_rage.offer_on_attack(scene, who, target, blow)
    if not blow.void and not scene.quiet and shadow_fighting.has_tricks(scene[who]):
        shadow_fighting.offer_tricks(scene, who, target, blow)


def has_order(scene: Dark, who: int, kind: str) -> bool:
    being = scene[who]
    return {
        blood_rage.RAGE: blood_rage.can_rage(being),
        blood_rage.GUARD.name: blood_rage.can_rage(being),
        blood_rage.HALVE.name: being.sheet.blood_rage >= 3,
        shadow_fighting.SPARE_SUCCESS: shadow_fighting.has_tricks(being),
        shadow_fighting.NEGATE.name: being.sheet.shadow_fighting >= 3,
    }.get(kind, True)

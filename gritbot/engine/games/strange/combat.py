"""The attack roll."""

from gritbot.engine.core.commands import Attack
from gritbot.engine.core.creature import Item
from gritbot.engine.core.events import Term
from gritbot.engine.core.scene import total_of
from gritbot.engine.games import swings
from gritbot.engine.games.d20 import roll_d20
from gritbot.engine.games.strange import blows, gear, grit, manoeuvres, parry, pool
from gritbot.engine.games.strange.content import AC, ATTACK, DAMAGE
from gritbot.engine.games.strange.sheet import Being, Stage, armour_class
from gritbot.engine.names import pick_word


def attack(scene: Stage, move: Attack) -> None:
    who, target = move.who, move.target
    swings.spend(scene, who)
    named = manoeuvres.declared(scene, who, move.how, ATTACK, DAMAGE) if move.how else []
    weapon = _drawn(scene, who, move.weapon) if move.weapon else gear.in_hand(scene[who])
    being, foe = scene[who], scene[target]
    strike = gear.strike_with(being, weapon)
    if strike.melee:
        scene.engage(who, target)
    terms = roll_d20(scene, who, [(move.edge, "")], _modifiers(being, strike), move.bonus)
    riders = [each for each in named if each.adds == DAMAGE]
    for manoeuvre in named:
        if manoeuvre.adds == ATTACK:
            terms += manoeuvres.perform(scene, who, manoeuvre)
    roll, ac, spent = total_of(terms), armour_class(foe), len(named) - len(riders)
    if not scene.quiet:
        using = f" ({strike.name})" if weapon or being.sheet.strike or not being.monster else ""
        label = f"{being.name} attacks {foe.name}{using}"
        scene.rolled(who, label, terms, "hit" if roll >= ac else "miss", f"AC {ac}", target)
    if roll >= ac:
        blows.land(scene, who, target, strike, roll=roll, ac=ac, spent=spent, riders=riders)
    elif being.sheet.grit or being.sheet.extras:
        grit.follow_up(scene, who, grit.Attempt(f"attack on {foe.name}", roll, ac, spent, target, strike))
    if spent or (riders and roll >= ac):
        pool.tell_left(scene, who)


def _modifiers(being: Being, strike: gear.Strike) -> list[Term]:
    if being.monster:
        return [Term(gear.attack_bonus(being, strike))]
    return [strike.attribute, Term(being.sheet.proficiency, "prof"), Term(being.sheet.attack_shift, "sheet")]


def _drawn(scene: Stage, who: int, typed: str) -> Item | None:
    being = scene[who]
    weapon = being.item(pick_word(typed, gear.weapons(scene, who), "weapon"))
    if weapon and weapon.name not in (being.main_hand, being.off_hand):
        gear.wield(scene, who, weapon.name)
        ac = armour_class(scene[who])
        changed = ac != armour_class(being) and not scene.private(who)
        scene.note(who, f"{being.name} draws {weapon.name}." + f" AC {ac}" * changed)
    return weapon


def has_order(scene: Stage, who: int, kind: str) -> bool:
    adds = {parry.PARRY.name: AC, blows.MORE_DAMAGE.name: DAMAGE}.get(kind)
    return not adds or bool(manoeuvres.known(scene, who, adds))

"""The attack roll."""

from engine.games.common import multiattack
from engine.games.common.d20 import roll_d20
from engine.games.strange import blows, gear, grit, manoeuvres, parry, pool
from engine.games.strange.content import AC, ATTACK, DAMAGE
from engine.games.strange.sheet import GameCreature, GameScene, armour_class
from engine.model.commands import Attack
from engine.model.creature import Item
from engine.model.events import Term
from engine.names import pick_word
from engine.scene import total_of


def attack(scene: GameScene, move: Attack) -> None:
    who, target = move.who, move.target
    multiattack.spend(scene, who)
    named = manoeuvres.declared(scene, who, move.how, ATTACK, DAMAGE) if move.how else []
    weapon = _drawn(scene, who, move.weapon) if move.weapon else gear.in_hand(scene[who])
    creature, foe = scene[who], scene[target]
    strike = gear.strike_with(creature, weapon)
    if strike.melee:
        scene.engage(who, target)
    terms = roll_d20(scene, who, [(move.edge, "")], _modifiers(creature, strike), move.bonus)
    riders = [each for each in named if each.adds == DAMAGE]
    for manoeuvre in named:
        if manoeuvre.adds == ATTACK:
            terms += manoeuvres.perform(scene, who, manoeuvre)
    roll, ac, spent = total_of(terms), armour_class(foe), len(named) - len(riders)
    if not scene.quiet:
        using = f" ({strike.name})" if weapon or creature.sheet.strike or not creature.monster else ""
        label = f"{creature.mention} attacks {foe.mention}{using}"
        scene.rolled(who, label, terms, "hit" if roll >= ac else "miss", f"AC {ac}", target)
    if roll >= ac:
        blows.land(scene, who, target, strike, roll=roll, ac=ac, spent=spent, riders=riders)
    elif creature.sheet.grit or creature.sheet.extras:
        grit.follow_up(scene, who, grit.Attempt(f"attack on {foe.mention}", roll, ac, spent, target, strike))
    if spent or (riders and roll >= ac):
        pool.tell_left(scene, who)


def _modifiers(creature: GameCreature, strike: gear.Strike) -> list[Term]:
    if creature.monster:
        return [Term(gear.attack_bonus(creature, strike))]
    return [
        strike.attribute,
        Term(creature.sheet.proficiency, "prof"),
        Term(creature.sheet.attack_shift, "sheet"),
    ]


def _drawn(scene: GameScene, who: int, typed: str) -> Item | None:
    creature = scene[who]
    weapon = creature.item(pick_word(typed, gear.weapons(scene, who), "weapon"))
    if weapon and weapon.name not in (creature.main_hand, creature.off_hand):
        gear.wield(scene, who, weapon.name)
        ac = armour_class(scene[who])
        changed = ac != armour_class(creature) and not scene.private(who)
        scene.note(who, f"{creature.mention} draws {weapon.name}." + (f" AC {ac}" if changed else ""))
    return weapon


def has_order(scene: GameScene, who: int, kind: str) -> bool:
    adds = {parry.PARRY.name: AC, blows.MORE_DAMAGE.name: DAMAGE}.get(kind)
    return not adds or bool(manoeuvres.known(scene, who, adds))

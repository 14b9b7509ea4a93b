"""Attacks: d20 + attribute against the foe's tier, then the weapon's die."""

import re

from msgspec.structs import replace

from engine.fight import actions
from engine.game import Action
from engine.games.common import d20, multiattack
from engine.games.grot import weapons
from engine.games.grot.checks import KNOWLEDGE, STEALTH, THIEVISH, succeeds
from engine.games.grot.items import RANGED
from engine.games.grot.sheet import (
    ATTRIBUTES,
    DEXTERITY,
    STRENGTH,
    THIEF,
    WARRIOR,
    GameCreature,
    GameScene,
    Sheet,
    Track,
    modifier,
)
from engine.harm.damage import harm
from engine.model.commands import Act, Attack
from engine.model.creature import HARM, Entry, Item
from engine.model.events import Term
from engine.model.fight import ACTION
from engine.refusal import Refusal
from engine.scene import total_of

THROWN = "thrown"
_DAMAGE_EDGES = {"damage advantage": 1, "damage disadvantage": -1}
_ATTRIBUTE_WAYS = {attribute.lower(): attribute for attribute in ATTRIBUTES}
WAYS = (STEALTH, THIEVISH, KNOWLEDGE, THROWN, *_DAMAGE_EDGES, *_ATTRIBUTE_WAYS)


def _attribute(attacker: GameCreature, how: tuple[str, ...], *, at_range: bool) -> list[Term]:
    """A monster's attack bonus already counts its attributes."""
    named = [_ATTRIBUTE_WAYS[way] for way in how if way in _ATTRIBUTE_WAYS]
    if len(set(named)) > 1 or KNOWLEDGE in how or THIEVISH in how:
        reason = "An attack adds one attribute, and only stealth gives a Thief's die."
        raise Refusal(reason, "/fight attack how:stealth", "/fight attack how:dexterity")
    if attacker.monster and not named:
        return []
    return [modifier(attacker.sheet, named[0] if named else DEXTERITY if at_range else STRENGTH)]


def _modifiers(attacker: GameCreature, how: tuple[str, ...], *, at_range: bool) -> list[Term]:
    return [*_attribute(attacker, how, at_range=at_range), Term(attacker.sheet.attack, "attack")]


def _warriors_bonus(attacker: GameCreature, weapon: Item) -> list[Term]:
    return [Term(1, WARRIOR)] if WARRIOR in attacker.sheet.packages and weapon.kind != weapons.BODY else []


def to_hit(attacker: GameCreature, weapon: Item) -> int:
    """What a plain attack adds to the d20."""
    modifiers = _modifiers(attacker, (), at_range=RANGED in weapon.tags)
    return total_of([*modifiers, *_warriors_bonus(attacker, weapon)])


def attack(scene: GameScene, move: Attack) -> None:
    who, target = move.who, move.target
    if STEALTH in move.how and THIEF not in scene[who].sheet.packages:
        reason = "Only a Thief adds a die from stealth. The GM may give anyone advantage."
        raise Refusal(reason, "/fight attack edge:advantage")
    multiattack.spend(scene, who)
    weapon = weapons.ready_weapon(scene, move)
    attacker, dc = scene[who], scene[target].sheet.tier
    at_range = RANGED in weapon.tags or THROWN in move.how
    if not at_range:
        scene.engage(who, target)
    modifiers = _modifiers(attacker, move.how, at_range=at_range)
    terms = d20.roll_d20(scene, who, [(move.edge, "")], modifiers, move.bonus)
    terms += _package_bonuses(scene, move, weapon)
    natural = terms[0].value
    hit = succeeds(natural, total_of(terms), dc)
    outcome = {20: "hit, wildly", 1: "miss, and things go bad"}.get(natural) or ("hit" if hit else "miss")
    label = f"{attacker.mention} attacks {scene[target].mention}"
    named = weapon.kind != weapons.BODY or attacker.sheet.strike or not attacker.monster
    scene.rolled(who, f"{label} ({weapon.name})" if named else label, terms, outcome, f"DC {dc}", target)
    if hit:
        damage = scene.rolled(who, "Damage", _damage(scene, move, weapon))
        harm(scene, target, Entry(HARM, damage, attacker.mention, who, attack=True, melee=not at_range))
    elif natural == 1 and RANGED in weapon.tags:
        weapons.set_loaded(scene, who, weapon, loaded=False)


def _package_bonuses(scene: GameScene, move: Attack, weapon: Item) -> list[Term]:
    """They are the same for the attack and for its damage."""
    terms = _warriors_bonus(scene[move.who], weapon)
    if STEALTH in move.how:
        terms.append(scene.throw(1, 6, THIEF))
    return terms


def _damage(scene: GameScene, move: Attack, weapon: Item) -> list[Term]:
    notation = weapons.damage_of(weapon)
    edge = d20.net_edge(_DAMAGE_EDGES.get(way, 0) for way in move.how) if move.how else 0
    terms = [_twice(scene, notation, edge)] if edge else scene.roll(notation)
    return [*terms, *_package_bonuses(scene, move, weapon), Term(scene[move.who].sheet.damage_bonus, "bonus")]


def _twice(scene: GameScene, notation: str, edge: int) -> Term:
    """The better or worse of two damage rolls."""
    if one_die := re.fullmatch(r"1?d([0-9]+)", notation):
        return d20.edged(scene, int(one_die[1]), edge)
    rolls = [scene.roll(notation), scene.roll(notation)]
    kept, lost = sorted(rolls, key=lambda terms: -edge * total_of(terms))
    faces = [face for term in kept for face in term.faces]
    spare = [face for term in lost for face in term.faces]
    dropped = tuple(range(len(faces), len(faces) + len(spare)))
    return Term(
        total_of(kept), "best of two" if edge > 0 else "worst of two", notation, (*faces, *spare), dropped
    )


def _sneak_attack(scene: GameScene, act: Act) -> None:
    if len(act.targets) > 1:
        raise Refusal("An attack has one target.", "/fight attack how:stealth target:…")
    move = Attack(who=act.who, member=act.member, target=act.targets[0], how=(STEALTH, *act.how))
    actions.perform(scene, replace(move, edge=act.edge, bonus=act.bonus, keep_turn=act.keep_turn))


SNEAK_ATTACK: Action[Sheet, Track] = Action(
    "sneak attack",
    _sneak_attack,
    cost="",  # the attack spends the action
    target="foe",
    offered=lambda scene, who: THIEF in scene[who].sheet.packages and not scene.has_used(who, ACTION),
)

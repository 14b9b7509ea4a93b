"""Everything that can be set by hand, on a character or a monster."""

import re
from dataclasses import replace

from engine.games.common import hit_points
from engine.games.grot import armour, items
from engine.games.grot.lists import WOUND_FIELDS, lines_field
from engine.games.grot.magic import WIDEST_RANGE
from engine.games.grot.sheet import ATTRIBUTES, MOOK, PACKAGES, GameCreature, Sheet, Track
from engine.games.grot.weapons import bare_attack
from engine.names import pick_word
from engine.refusal import Refusal
from engine.sheet import fields
from engine.sheet.fields import Field, altered, integer

_TIERS = {"mook": MOOK, "large": 15, "dragon": 20, "villain": 20}
_HIT_DICE = re.compile(r"([1-9][0-9]?)(?:d8)?([-+][0-9]{1,2})?")
_HP = hit_points.field("hit protection", "health")
_SLOTS = fields.derived("Slots", items.capacity, "extra_slots", 0, 999, "item slots")


def _attribute(name: str) -> Field[Sheet, Track]:
    others = ("pers", "cha", "charisma") if name == "Personality" else ()
    plain = fields.number(name, name.lower(), -5, 10, name[:3], *others)

    def put(creature: GameCreature, typed: str) -> GameCreature:
        try:
            return plain.set(creature, typed)
        except Refusal as refusal:
            usual = f"An attribute here is the modifier itself, usually −1 to 4: {name[:3].lower()} 2."
            raise Refusal(f"{refusal} {usual}") from None

    return replace(plain, set=put)


def _set_hp(creature: GameCreature, typed: str) -> GameCreature:
    edited: GameCreature = _HP.set(creature, typed)
    if creature.track.hp and not edited.track.hp and not creature.monster:
        reason = f"{creature.mention} cannot stay at 0 HP: a fall means Death's Door or death."
        raise Refusal(reason, f"/char harm amount:{creature.track.hp}", "/char set field:state value:dead")
    return edited


def _set_state(creature: GameCreature, typed: str) -> GameCreature:
    dead = pick_word(typed, ("alive", "standing", "dead"), "state") == "dead"
    return altered(creature, "track", hp=0 if dead else max(1, creature.track.hp))


def _set_tier(creature: GameCreature, typed: str) -> GameCreature:
    if not any(character.isdigit() for character in typed):
        return altered(creature, "sheet", tier=_TIERS[pick_word(typed, _TIERS, "tier")])
    try:
        return altered(creature, "sheet", tier=integer(typed, "Tier", MOOK, 30))
    except Refusal:
        reason = (
            "In place of AC a creature has a tier, the DC to hit it: "
            "mook (10), large (15), dragon or villain (20), or any number from 10 to 30."
        )
        raise Refusal(reason, "/fight add monster:Ogre stats:hd 4, tier large") from None


def _set_hit_dice(creature: GameCreature, typed: str) -> GameCreature:
    """Each is worth a d8's average."""
    text = "".join(typed.lower().split())
    if text == "none":
        return altered(creature, "sheet", hit_dice="")
    if text in ("1/2", "½", "0.5"):
        hp = 2
    elif found := _HIT_DICE.fullmatch(text):
        hp = hit_points.average(int(found[1]), 8, int(found[2] or 0))
    else:
        raise Refusal(f'Hit Dice are written like 3, 3+1 or 1/2, not "{typed[:40]}".')
    return altered(altered(creature, "sheet", hit_dice=text), "track", hp=hp, maximum=hp)


def _set_slots(creature: GameCreature, typed: str) -> GameCreature:
    """Of `9/13`, only the 13 can be set."""
    return _SLOTS.set(creature, typed.rpartition("/")[2])


FIELDS: list[Field[Sheet, Track]] = [
    *map(_attribute, ATTRIBUTES),
    replace(_HP, set=_set_hp),
    Field("Negations", armour.show_negations, armour.set_negations, ("negation",), gauge=True, late=True),
    Field(
        "State", lambda creature: "alive" if creature.track.hp else "dead", _set_state, ("status",), late=True
    ),
    fields.flag("Death's Door used", "door", "death's door", "deaths door", "door", on="track"),
    *WOUND_FIELDS,
    lines_field("Scars", "scars", "scar", on="track"),
    fields.number("Failure range", "failure_range", 1, WIDEST_RANGE, "misfire", "range"),
    fields.flag("Meal eaten", "meal_eaten", "meal"),
    fields.flag("Reroll used", "reroll_used", "reroll"),
    replace(_SLOTS, set=_set_slots),
    fields.words("Package", "packages", PACKAGES, "packages", "class"),
    fields.text("Career", "career", "failed career", "background"),
    lines_field("Oddities", "oddities", "oddity"),
    lines_field("Training", "training"),
    lines_field("Spells", "spells", "spell"),
    Field("Tier", lambda creature: str(creature.sheet.tier), _set_tier, ("dc", "ac")),
    Field("Hit Dice", lambda creature: creature.sheet.hit_dice or "none", _set_hit_dice, ("hd",)),
    fields.number("Attack", "attack", -20, 30, "attack bonus", "to hit"),
    fields.number("Attacks", "attacks", 1, 9),
    fields.text("Strike", "strike", "attack name"),
    replace(fields.notation("Damage", "damage", "dmg"), get=lambda creature: bare_attack(creature).damage),
    fields.number("Damage bonus", "damage_bonus", -20, 30),
]

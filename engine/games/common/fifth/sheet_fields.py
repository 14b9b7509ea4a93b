"""The fields that both games' sheets have."""

import dataclasses
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.games.common.fifth import arms, attacks, damage_rolls, scores
from engine.games.common.fifth.rules import Rules
from engine.games.common.fifth.scores import (
    FULL_NAME,
    SCORES,
    SHORT_NAME,
    SIZES,
    armour_class,
    block_of,
    initiative,
    of,
    passive_perception,
    score,
    size,
)
from engine.model.creature import Creature
from engine.names import pick_word
from engine.scene import total_of
from engine.sheet import fields
from engine.sheet.fields import Field


def signed(name: str, value: Callable[[Creature], int], shift: str, *aliases: str) -> Field:
    field = fields.derived(name, value, shift, -20, 50, *aliases)
    return dataclasses.replace(field, get=lambda creature: f"{value(creature):+}")


def proficiency(rules: Rules, name: str, *aliases: str) -> Field:
    """Not `late`, since the attack bonus and others are worked out from it."""
    field = fields.derived(name, partial(scores.proficiency, rules), "proficiency_shift", 0, 30, *aliases)
    return dataclasses.replace(field, late=False)


def score_fields(rules: Rules) -> list[Field]:
    def field(ability: str) -> Field:
        name = SHORT_NAME[ability]

        def put(creature: Creature, typed: str) -> Creature:
            changed = {**of(creature).scores, ability: fields.integer(typed, name, 1, 30)}
            return fields.altered(creature, "sheet", scores=changed)

        return Field(name, lambda c: str(score(rules, c, ability)), put, (FULL_NAME[ability],))

    return [field(ability) for ability in SHORT_NAME]


def _saves() -> Field:
    spellings = (*SCORES, *FULL_NAME.values())
    field = fields.words("Saves", "saves", spellings, "save")

    def put(creature: Creature, typed: str) -> Creature:
        marked = {name[:3] for name in field.set(creature, typed).sheet.saves}
        return fields.altered(creature, "sheet", saves=tuple(name for name in SCORES if name in marked))

    return dataclasses.replace(field, set=put)


def _damage(rules: Rules) -> Field:
    """The dice of the weapon in hand; with none, of bare hands or of a monster's attacks."""
    own = fields.notation("Damage", "damage", "dmg")

    def get(creature: Creature) -> str:
        return next((part.dice for part in attacks.usual_strike(rules, creature).damage), "0")

    def put(creature: Creature, typed: str) -> Creature:
        changed, held = own.set(creature, typed), arms.in_hand(creature)
        if held is arms.UNARMED or creature.sheet.block:
            return changed
        tags = tuple(tag for tag in held.tags if not tag.startswith("versatile"))
        reforged = replace(held, damage=changed.sheet.damage, tags=tags)
        return replace(creature, items=tuple(reforged if item is held else item for item in creature.items))

    return dataclasses.replace(own, get=get, set=put)


def _size(rules: Rules) -> Field:
    return Field(
        "Size",
        lambda creature: SIZES[size(rules, creature)],
        lambda creature, typed: fields.altered(creature, "sheet", size=pick_word(typed, SIZES, "size")),
    )


def _attacks(rules: Rules) -> Field:
    def get(creature: Creature) -> str:
        block = block_of(rules, creature)
        return str(of(creature).attacks or (len(block.multiattack) if block else 0) or 1)

    return dataclasses.replace(fields.number("Attacks", "attacks", 1, 10, "multiattack"), get=get)


def common(rules: Rules, initiative_ability: str) -> list[Field]:
    def to_hit(creature: Creature) -> int:
        return total_of(attacks.usual_strike(rules, creature).to_hit)

    armour, perception = partial(armour_class, rules), partial(passive_perception, rules)
    return [
        fields.derived("AC", armour, "ac_shift", 0, 50, "armour class", "armor class"),
        signed("Attack", to_hit, "attack_shift", "attack bonus", "to hit", "atk"),
        _damage(rules),
        _attacks(rules),
        _saves(),
        signed("Initiative", lambda c: initiative(rules, c, initiative_ability), "initiative_shift", "init"),
        fields.derived("Passive Perception", perception, "perception_shift", 0, 50, "perception", "passive"),
        _size(rules),
        fields.words("Resistances", "resistances", damage_rolls.TYPES, "resistance", "resists", "resist"),
        fields.words("Immunities", "immunities", damage_rolls.TYPES, "immunity", "immune"),
        fields.words("Vulnerabilities", "vulnerabilities", damage_rolls.TYPES, "vulnerability", "vulnerable"),
    ]

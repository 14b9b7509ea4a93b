"""The fields that both games' sheets have."""

import dataclasses
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gritbot.engine.core import fields
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.fields import Field
from gritbot.engine.core.scene import total_of
from gritbot.engine.games.fifth import arms, attacks, damage, stats
from gritbot.engine.games.fifth.rules import Rules
from gritbot.engine.names import pick_word


def signed(name: str, value: Callable[[Creature], int], shift: str, *aliases: str) -> Field:
    field = fields.derived(name, value, shift, -20, 50, *aliases)
    return dataclasses.replace(field, get=lambda creature: f"{value(creature):+}")


def proficiency(rules: Rules, name: str, *aliases: str) -> Field:
    """Not `late`, since the attack bonus and others are worked out from it."""
    field = fields.derived(name, partial(stats.proficiency, rules), "proficiency_shift", 0, 30, *aliases)
    return dataclasses.replace(field, late=False)


def scores(rules: Rules) -> list[Field]:
    def field(ability: str) -> Field:
        name = stats.SHORT_NAME[ability]

        def put(creature: Creature, typed: str) -> Creature:
            changed = {**stats.of(creature).scores, ability: fields.integer(typed, name, 1, 30)}
            return fields.altered(creature, "sheet", scores=changed)

        return Field(name, lambda c: str(stats.score(rules, c, ability)), put, (stats.FULL_NAME[ability],))

    return [field(ability) for ability in stats.SHORT_NAME]


def _saves() -> Field:
    spellings = (*stats.SCORES, *stats.FULL_NAME.values())
    field = fields.words("Saves", "saves", spellings, "save")

    def put(creature: Creature, typed: str) -> Creature:
        marked = {name[:3] for name in field.set(creature, typed).sheet.saves}
        return fields.altered(creature, "sheet", saves=tuple(name for name in stats.SCORES if name in marked))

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
        lambda creature: stats.SIZES[stats.size(rules, creature)],
        lambda creature, typed: fields.altered(creature, "sheet", size=pick_word(typed, stats.SIZES, "size")),
    )


def _attacks(rules: Rules) -> Field:
    def get(creature: Creature) -> str:
        block = stats.block_of(rules, creature)
        return str(stats.of(creature).attacks or (len(block.multiattack) if block else 0) or 1)

    return dataclasses.replace(fields.number("Attacks", "attacks", 1, 10, "multiattack"), get=get)


def common(rules: Rules, initiative_ability: str) -> list[Field]:
    def to_hit(creature: Creature) -> int:
        return total_of(attacks.usual_strike(rules, creature).to_hit)

    armour, perception = partial(stats.armour_class, rules), partial(stats.passive_perception, rules)
    return [
        fields.derived("AC", armour, "ac_shift", 0, 50, "armour class", "armor class"),
        signed("Attack", to_hit, "attack_shift", "attack bonus", "to hit", "atk"),
        _damage(rules),
        _attacks(rules),
        _saves(),
        signed(
            "Initiative", lambda c: stats.initiative(rules, c, initiative_ability), "initiative_shift", "init"
        ),
        fields.derived("Passive Perception", perception, "perception_shift", 0, 50, "perception", "passive"),
        _size(rules),
        fields.words("Resistances", "resistances", damage.TYPES, "resistance", "resists", "resist"),
        fields.words("Immunities", "immunities", damage.TYPES, "immunity", "immune"),
        fields.words("Vulnerabilities", "vulnerabilities", damage.TYPES, "vulnerability", "vulnerable"),
    ]

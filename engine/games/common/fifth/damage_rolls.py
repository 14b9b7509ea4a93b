"""Rolling damage, and what resistances make of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.common.fifth import conditions, scores
from engine.games.common.fifth.details import TypedDamage
from engine.games.common.fifth.rules import Rules
from engine.games.common.srd.blocks import Damage, Nonmagical
from engine.harm.damage import harm
from engine.model.creature import Creature, Entry, detail_of
from engine.model.events import Term
from engine.scene import Scene, total_of

TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
QUALITIES = ("magic", "silvered", "adamantine")
"""Tags that take a weapon past a defence against ordinary ones."""
Parts = dict[str, int]
"""Amounts by damage type."""


def roll(
    scene: Scene,
    who: int,
    damage: Sequence[Damage],
    added: Sequence[Term] = (),
    *,
    critical: bool = False,
    halved: bool = False,
) -> Parts:
    parts: Parts = {}
    for part in damage:
        terms = scene.roll(part.dice)
        if critical:
            terms[1:1] = scene.roll(part.dice, "critical", dice_only=True)
        terms += added
        added = ()
        amount = total_of(terms)
        if not scene.quiet:
            label = f"{part.type} damage".strip().capitalize() + (", to be halved" if halved else "")
            scene.rolled(who, label, terms, "counts as 0" if amount < 0 else "")
        parts[part.type] = parts.get(part.type, 0) + max(0, amount)
    return parts


def deal(scene: Scene, target: int, blow: Entry, parts: Parts, tags: Sequence[str] = ()) -> Entry:
    """One blow, however many types it has."""
    typed = TypedDamage(tuple(parts.items()), tuple(tag for tag in tags if tag in QUALITIES))
    return harm(scene, target, replace(blow, amount=sum(parts.values()), detail=typed))


def prepare(rules: Rules, scene: Scene, who: int, blow: Entry) -> Entry:
    """Apply immunity, resistance and vulnerability. The GM's harm names its type in a comment: `2d6 fire`."""
    creature = scene[who]
    if not blow.detail:
        named = next((word for word in blow.damage_type.split() if word in TYPES), "")
        blow = replace(blow, detail=TypedDamage(((named, blow.amount),)))
    total = 0
    for kind, amount in detail_of(blow, TypedDamage).by_type:
        immune, resistant, vulnerable = _defences(rules, creature, kind, blow) if amount else (False,) * 3
        total += 0 if immune else amount // (1 + resistant) * (1 + vulnerable)
        if immune or resistant != vulnerable:
            word = "is immune to" if immune else "resists" if resistant else "is vulnerable to"
            scene.note(who, f"{creature.mention} {word} the {kind or 'blow’s'} damage.")
    return replace(blow, amount=total, detail=None)


def _defences(rules: Rules, creature: Creature, kind: str, blow: Entry) -> tuple[bool, bool, bool]:
    sheet, block = scores.of(creature), scores.block_of(rules, creature)
    immune, vulnerable = kind in sheet.immunities, kind in sheet.vulnerabilities
    resistant = kind in sheet.resistances or bool(conditions.first_with(rules, creature, "resists_all"))
    if not block:
        return immune, resistant, vulnerable
    return (
        immune or kind in block.immunities or _stops(block.nonmagical_immunity, kind, blow),
        resistant or kind in block.resistances or _stops(block.nonmagical_resistance, kind, blow),
        vulnerable or kind in block.vulnerabilities,
    )


def _stops(defence: Nonmagical | None, kind: str, blow: Entry) -> bool:
    if not defence or not blow.attack or kind not in defence.types:
        return False
    qualities = detail_of(blow, TypedDamage).qualities
    return "magic" not in qualities and defence.unless not in qualities

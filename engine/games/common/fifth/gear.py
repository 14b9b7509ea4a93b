"""What a sheet says of weapons and armour."""

from collections.abc import Collection, Iterator

from engine.game import Section
from engine.games.common.fifth import arms, scores
from engine.games.common.fifth.rules import Rules, Strike
from engine.games.common.srd import tag_value
from engine.games.common.srd.blocks import ABILITIES
from engine.model.creature import Creature, Item
from engine.names import find
from engine.scene import total_of

_WORTH_A_SWAP = 3
"""A gain in modifier."""


def sections(rules: Rules, creature: Creature, spoken_for: Collection[str] = ()) -> list[Section]:
    """`spoken_for` are the abilities that a new character should not swap into its attack."""
    attacks = [
        text for item in (*arms.carried(creature), arms.UNARMED) for text in _uses(rules, creature, item)
    ]
    if creature.draft:
        attacks += _swap_hint(rules, creature, spoken_for)
    armour = tuple(text for item in scores.protection(creature) for text in _worn(rules, creature, item))
    sections = [Section("Attacks", tuple(attacks))]
    if armour:
        sections.append(Section("Armour", armour))
    return sections


def line(strike: Strike) -> str:
    """`Spear +3, 1d8+2 piercing`."""
    added = total_of(strike.added)
    parts = [
        f"{_plus(part.dice, added if not at else 0)} {part.type}".strip()
        for at, part in enumerate(strike.damage)
    ]
    return f"{strike.name} {total_of(strike.to_hit):+}, {' and '.join(parts) or 'no damage'}"


def _plus(dice: str, added: int) -> str:
    return str(max(0, int(dice) + added)) if dice.isdigit() else dice + (f"{added:+}" if added else "")


def _uses(rules: Rules, creature: Creature, item: Item) -> Iterator[str]:
    """Its attack, and under it what a player must know before using it."""
    yield line(arms.strike_with(rules, creature, item))
    notes: list[str] = [tag for tag in ("light", "two-handed", "reach") if tag in item.tags]
    if "thrown" in item.tags and "ranged" not in item.tags:
        throw = arms.strike_with(rules, creature, item, thrown=True)
        notes.append(f"thrown {total_of(throw.to_hit):+}, {_plus(item.damage, total_of(throw.added))}")
    if feet := tag_value(item, "range"):
        notes.append(f"{feet} ft")
    if (shots := tag_value(item, "ammunition")) and not find(shots, creature.items):
        notes.append(f"needs {shots}")
    if not rules.trained_with(creature, item):
        notes.append("untrained")
    if notes:
        yield f"↳ {' · '.join(notes)}"


def _worn(rules: Rules, creature: Creature, item: Item) -> Iterator[str]:
    if item.kind == "shield":
        yield f"{item.name} +{item.value or scores.PLAIN_SHIELD}"
    else:
        maximum = scores.most_dex_in(item)
        dex = "" if maximum == 0 else " + Dex" if maximum is None else f" + Dex (max {maximum})"
        yield f"{item.name} {item.value or 10}{dex}"
    if not rules.trained_with(creature, item):
        yield "↳ untrained: disadvantage on attacks, Str and Dex"
    elif "stealth-disadvantage" in item.tags:
        yield "↳ disadvantage to hide"


def _swap_hint(rules: Rules, creature: Creature, spoken_for: Collection[str]) -> list[str]:
    used = arms.ability_for(rules, creature, arms.in_hand(creature), thrown=False)
    free = (ability for ability in ABILITIES if ability not in spoken_for)
    best = max(free, key=lambda ability: scores.score(rules, creature, ability))
    now, then = (scores.modifier(rules, creature, ability) for ability in (used, best))
    if not (now < 0 < then or then - now >= _WORTH_A_SWAP):
        return []
    pair = next(option for option, abilities in scores.SWAPS.items() if {*abilities} == {used, best})
    return [f"Tip: Swap scores → {pair} adds {then - now} to hit and damage."]

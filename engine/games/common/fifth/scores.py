"""The six scores, and the numbers that follow from them."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from engine.games.common.fifth.rules import Rules, Test
from engine.games.common.srd import tag_value
from engine.games.common.srd.blocks import ABILITIES, StatBlock
from engine.model.creature import Creature, Item
from engine.model.events import Term
from engine.scene import Scene

_FULL_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
FULL_NAME = dict(zip(ABILITIES, _FULL_NAMES, strict=True))
SHORT_NAME = {ability: ability.capitalize() for ability in ABILITIES}
SCORES = tuple(SHORT_NAME.values())
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
PERCEPTION = Test("wis", "perception")
_WALKING_SPEED = 30
PLAIN_SHIELD = 2


class Stats(Struct, frozen=True, omit_defaults=True):
    """What both games keep on a sheet. With a `block`, the rest holds only the GM's changes to it."""

    block: str = ""
    scores: dict[str, int] = {}
    printed_modifiers: dict[str, int] = {}  # where a book's modifier is not its score's
    level: int = 1
    saves: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    size: str = ""
    attacks: int = 0  # in one action; 0 for the usual number
    damage: str = ""  # of a monster's attacks, or a character's bare hands
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    ac_shift: int = 0
    attack_shift: int = 0
    initiative_shift: int = 0
    perception_shift: int = 0
    proficiency_shift: int = 0
    speed_shift: int = 0


def of(creature: Creature) -> Stats:
    sheet: Stats = creature.sheet
    return sheet


def block_of(rules: Rules, creature: Creature) -> StatBlock | None:
    key = creature.sheet.block
    return rules.block(key) if key else None


def score(rules: Rules, creature: Creature, ability: str) -> int:
    sheet = of(creature)
    if ability in sheet.scores:
        return sheet.scores[ability]
    return rules.block(sheet.block).scores[ABILITIES.index(ability)] if sheet.block else 10


def modifier(rules: Rules, creature: Creature, ability: str) -> int:
    sheet = of(creature)
    if ability in sheet.printed_modifiers and ability not in sheet.scores:
        return sheet.printed_modifiers[ability]
    return (score(rules, creature, ability) - 10) // 2


def proficiency(rules: Rules, creature: Creature) -> int:
    """A stat block's is the SRD's, which rises with every fourth step of challenge."""
    sheet = of(creature)
    if not sheet.block:
        return rules.proficiency_at(sheet.level) + sheet.proficiency_shift
    challenge = rules.block(sheet.block).challenge
    return 2 + max(0, int(challenge) - 1 if challenge.isdigit() else 0) // 4 + sheet.proficiency_shift


def training(rules: Rules, creature: Creature, test: Test, *, save: bool) -> int:
    """What proficiency adds to a check or save."""
    sheet, block = of(creature), block_of(rules, creature)
    name = test.ability if save else test.skill
    if block and name in (printed := block.saves if save else block.skills):
        return printed[name] - block.modifier(test.ability)
    marked = SHORT_NAME[name] in sheet.saves if save else name in sheet.skills
    return proficiency(rules, creature) if marked else 0


def size(rules: Rules, creature: Creature) -> int:
    """A place in `SIZES`."""
    block = block_of(rules, creature)
    return SIZES.index(of(creature).size or (block.size if block else "medium"))


def speed(rules: Rules, creature: Creature) -> int:
    block = block_of(rules, creature)
    feet = block.speed.partition(" ")[0] if block else str(_WALKING_SPEED)
    return (int(feet) if feet.isdigit() else 0) + of(creature).speed_shift


def initiative(rules: Rules, creature: Creature, ability: str) -> int:
    return modifier(rules, creature, ability) + of(creature).initiative_shift


def passive_perception(rules: Rules, creature: Creature) -> int:
    if block := block_of(rules, creature):
        return block.passive_perception + of(creature).perception_shift
    bonus = modifier(rules, creature, "wis") + training(rules, creature, PERCEPTION, save=False)
    return 10 + bonus + of(creature).perception_shift


def armour_class(rules: Rules, creature: Creature) -> int:
    sheet = of(creature)
    if sheet.block:
        return rules.block(sheet.block).ac + sheet.ac_shift
    dex = modifier(rules, creature, "dex")
    body, shield = 10 + dex, 0
    for item in protection(creature):
        if item.kind == "shield":
            shield = item.value or PLAIN_SHIELD
        else:
            maximum = most_dex_in(item)
            body = (item.value or 10) + (dex if maximum is None else maximum and min(dex, maximum))
    return body + shield + sheet.ac_shift


@lru_cache(maxsize=256)
def most_dex_in(armour: Item) -> int | None:
    """None for no limit. With 0, a Dex penalty does not count either."""
    if "heavy-armour" in armour.tags:
        return 0
    maximum = "2" if "medium-armour" in armour.tags else tag_value(armour, "max-dex")
    return int(maximum) if maximum else None


def protection(creature: Creature) -> list[Item]:
    """The armour that it wears and the shield that it holds."""
    worn, held = creature.worn, creature.off_hand
    return [
        item
        for item in creature.items
        if (item.kind == "armour" and item.name in worn) or (item.kind == "shield" and item.name == held)
    ]


def hampered_by_armour(rules: Rules, creature: Creature) -> bool:
    """Armour that its wearer is not trained with gives disadvantage on every Str and Dex roll."""
    return bool(creature.owner) and any(not rules.trained_with(creature, i) for i in protection(creature))


def values(rules: Rules, creature: Creature) -> dict[str, int]:
    named = {"prof": proficiency(rules, creature), "level": of(creature).level}
    for ability, name in FULL_NAME.items():
        named[ability] = named[name.lower()] = modifier(rules, creature, ability)
    return {**named, "ac": armour_class(rules, creature), "hp": creature.track.hp}


def score_lines(rules: Rules, creature: Creature) -> tuple[str, ...]:
    shown = [
        f"{name} {score(rules, creature, ability)} ({modifier(rules, creature, ability):+})"
        for ability, name in SHORT_NAME.items()
    ]
    return tuple(" · ".join(shown[at : at + 2]) for at in (0, 2, 4))


def roll_scores(scene: Scene, who: int, typed: Mapping[str, int]) -> None:
    """4d6 without the lowest, from Str to Cha, for each score that was not typed."""
    scores, told = {}, []
    for ability, name in SHORT_NAME.items():
        if name in typed:
            scores[ability] = typed[name]
        else:
            faces = scene.dice.faces(4, 6)
            scores[ability] = sum(faces) - min(faces)
            told.append(f"{name} {scores[ability]} ({' '.join(map(str, faces))})")
    scene.change_sheet(who, scores=scores)
    if told:
        scene.note(who, f"{scene[who].mention} rolls 4d6 and drops the lowest: {', '.join(told)}.")


def ability_term(rules: Rules, creature: Creature, ability: str) -> Term:
    return Term(modifier(rules, creature, ability), SHORT_NAME[ability])


SWAPS = {
    f"{SHORT_NAME[one]} and {SHORT_NAME[other]}": (one, other)
    for at, one in enumerate(ABILITIES)
    for other in ABILITIES[at + 1 :]
}


def swap_scores(scene: Scene, who: int, option: str) -> None:
    (one, other), scores = SWAPS[option], of(scene[who]).scores
    scene.change_sheet(who, scores={**scores, one: scores[other], other: scores[one]})

"""Negations: one pool, from a shield and from armour."""

from msgspec.structs import replace

from engine.game import Defence
from engine.games.grot.items import HEAVY
from engine.games.grot.sheet import GameCreature, GameScene, Sheet, Track
from engine.model.creature import Entry
from engine.sheet.fields import altered, read_gauge


def wears_heavy(creature: GameCreature) -> bool:
    return any(HEAVY in item.tags for item in creature.equipped("armour"))


def _worn(creature: GameCreature, kind: str) -> int:
    """The core's hands allow one shield, and none beside a two-handed weapon."""
    worn = creature.equipped(kind) if creature.items else ()
    return (worn[0].value or (2 if HEAVY in worn[0].tags else 1)) if worn else 0


def _sizes(creature: GameCreature) -> tuple[int, int]:
    """The shield's part of the pool, and the rest. They are spent apart, so a stowed shield keeps its own."""
    shield = _worn(creature, "shield")
    maximum = max(0, shield + _worn(creature, "armour") + creature.sheet.extra_negations)
    return min(shield, maximum), max(0, maximum - shield)


def negations(creature: GameCreature) -> tuple[int, int]:
    """How many are left, and of how many."""
    shield, armour = _sizes(creature)
    left = max(0, shield - creature.sheet.shield_spent) + max(0, armour - creature.sheet.armour_spent)
    return left, shield + armour


def show_negations(creature: GameCreature) -> str:
    return "{}/{}".format(*negations(creature))


def set_negations(creature: GameCreature, typed: str) -> GameCreature:
    left, maximum = read_gauge(typed, "Negations", negations(creature)[1])
    if (left, maximum) == negations(creature):
        return creature
    extra = maximum - _worn(creature, "shield") - _worn(creature, "armour")
    creature = altered(creature, "sheet", extra_negations=extra)
    on_shield = min(maximum - left, _sizes(creature)[0])
    return altered(creature, "sheet", shield_spent=on_shield, armour_spent=maximum - left - on_shield)


def mend(scene: GameScene, who: int) -> None:
    scene.change_sheet(who, shield_spent=0, armour_spent=0)


def _negate(scene: GameScene, who: int, blow: Entry) -> Entry:
    creature = scene[who]
    if creature.sheet.shield_spent < _sizes(creature)[0]:
        scene.change_sheet(who, shield_spent=creature.sheet.shield_spent + 1)
    else:
        scene.change_sheet(who, armour_spent=creature.sheet.armour_spent + 1)
    scene.used_up(who, "Negations")
    scene.note(who, f"{creature.mention} negates {blow.amount} damage{_from(blow)}.")
    return replace(blow, void=True)


def _from(blow: Entry) -> str:
    return f" from {blow.source}" if blow.source else ""


NEGATE: Defence[Sheet, Track] = Defence(
    "negate",
    label=lambda blow: f"Negate {blow.amount}{_from(blow)}",
    fits=lambda scene, who, blow: blow.attack,
    uses=lambda scene, who: negations(scene[who])[0],
    amend=_negate,
    at_best=lambda creature, blow: replace(blow, void=True),
)

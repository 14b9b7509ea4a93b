"""Mana: ready, spent or tapped.

Tapped mana lives in the effect that it sustains, so it returns however that effect ends.
"""

from engine.fight import effects
from engine.games.strange.sheet import GameCreature, GameScene, Tapped
from engine.model.creature import Effect, detail_of
from engine.names import find
from engine.refusal import Refusal

TAPPED = "tapped"
"""The way of casting that sustains an improvised spell."""
MOST = 99


def sustained(creature: GameCreature) -> list[Effect]:
    return [effect for effect in creature.effects if isinstance(effect.detail, Tapped)]


def tapped(creature: GameCreature) -> int:
    return sum(detail_of(effect, Tapped).mana for effect in sustained(creature))


def ready(creature: GameCreature) -> int:
    return max(0, creature.sheet.mana - creature.sheet.mana_spent - tapped(creature))


def gauge(creature: GameCreature) -> str:
    return f"{ready(creature)}/{creature.sheet.mana}"


def _require(scene: GameScene, who: int, amount: int) -> None:
    creature = scene[who]
    if amount > ready(creature):
        has = "too little" if scene.private(who) else ready(creature) or "none"
        examples = ["/char do ability:release mana"] if sustained(creature) else []
        if not creature.sheet.mana:
            examples.append("/char set field:Mana value:2/2")
        elif not scene.fighting(who):
            examples.append("/rest kind:good")
        reason = (
            f"That takes {amount} mana, and {creature.mention} has {has} ready. Spent mana returns at dawn."
        )
        raise Refusal(reason, *examples)


def spend(scene: GameScene, who: int, amount: int) -> None:
    _require(scene, who, amount)
    scene.change_sheet(who, mana_spent=scene[who].sheet.mana_spent + amount)
    if amount:
        scene.used_up(who, "Mana", amount)


def tap(scene: GameScene, who: int, name: str, tapping: Tapped) -> None:
    if present := find(name, scene[who].effects):
        example = f"/char do ability:release mana detail:{present.name}"
        raise Refusal(f"{scene[who].mention} already has {present.name}.", example)
    _require(scene, who, tapping.mana)
    note = "attuned" if tapping.attuned else TAPPED
    effects.add(scene, who, Effect(name, note=note, lasting=True, detail=tapping))


def release(scene: GameScene, who: int, effect: Effect) -> None:
    effects.remove(scene, who, effect.name)
    tell(scene, who, f"releases {effect.name}")


def tell(scene: GameScene, who: int, deed: str) -> None:
    text, left = f"{scene[who].mention} {deed}.", f"Mana {gauge(scene[who])}"
    if scene.private(who):
        scene.note(who, text, left)
    else:
        scene.note(who, f"{text} {left}")


def dawn(scene: GameScene, who: int) -> None:
    scene.change_sheet(who, mana_spent=0)

"""Mana: ready, spent or tapped.

Tapped mana lives in the effect that it sustains, so it returns however that effect ends.
"""

from gritbot.engine.core import effects
from gritbot.engine.core.creature import Effect
from gritbot.engine.games.strange.sheet import Being, Stage
from gritbot.engine.names import find
from gritbot.engine.refusal import Refusal

TAPPED = "tapped"
ATTUNED = "attuned"
MOST = 99


def sustained(being: Being) -> list[Effect]:
    return [effect for effect in being.effects if TAPPED in effect.data]


def tapped(being: Being) -> int:
    return sum(effect.data[TAPPED] for effect in sustained(being))


def ready(being: Being) -> int:
    return max(0, being.sheet.mana - being.sheet.mana_spent - tapped(being))


def gauge(being: Being) -> str:
    return f"{ready(being)}/{being.sheet.mana}"


def _require(scene: Stage, who: int, amount: int) -> None:
    being = scene[who]
    if amount > ready(being):
        has = "too little" if scene.private(who) else ready(being) or "none"
        examples = ["/char do ability:release mana"] * bool(sustained(being))
        if not being.sheet.mana:
            examples.append("/char set field:Mana value:2/2")
        elif not scene.fighting(who):
            examples.append("/rest kind:good")
        reason = f"That takes {amount} mana, and {being.name} has {has} ready. Spent mana returns at dawn."
        raise Refusal(reason, *examples)


def spend(scene: Stage, who: int, amount: int) -> None:
    _require(scene, who, amount)
    scene.change_sheet(who, mana_spent=scene[who].sheet.mana_spent + amount)
    if amount:
        scene.used_up(who, "Mana", amount)


def tap(scene: Stage, who: int, amount: int, name: str, data: dict[str, int] | None = None) -> None:
    if present := find(name, scene[who].effects):
        example = f"/char do ability:release mana detail:{present.name}"
        raise Refusal(f"{scene[who].name} already has {present.name}.", example)
    _require(scene, who, amount)
    kept = {TAPPED: amount, **(data or {})}
    effects.add(
        scene, who, Effect(name, note=ATTUNED if ATTUNED in kept else TAPPED, lasting=True, data=kept)
    )


def release(scene: Stage, who: int, effect: Effect) -> None:
    effects.remove(scene, who, effect.name)
    tell(scene, who, f"releases {effect.name}")


def tell(scene: Stage, who: int, deed: str) -> None:
    text, left = f"{scene[who].name} {deed}.", f"Mana {gauge(scene[who])}"
    if scene.private(who):
        scene.note(who, text, left)
    else:
        scene.note(who, f"{text} {left}")


def dawn(scene: Stage, who: int) -> None:
    scene.change_sheet(who, mana_spent=0)

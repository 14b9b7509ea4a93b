"""Helpers for the games that roll a d20."""

from collections.abc import Iterable

from gritbot.engine.core import effects
from gritbot.engine.core.events import Term
from gritbot.engine.core.scene import Scene


def net_edge(edges: Iterable[int]) -> int:
    """Advantages do not stack, and any disadvantage cancels them all."""
    kinds = set(edges)
    return (1 in kinds) - (-1 in kinds)


def edged(scene: Scene, sides: int, edge: int, source: str = "") -> Term:
    """One die, or the better or worse of two. The term's value is the natural roll."""
    if not edge:
        return scene.throw(1, sides, source)
    first, second = scene.dice.faces(2, sides)
    kept = max(first, second) if edge > 0 else min(first, second)
    dice = f"2d{sides}{'kh1' if edge > 0 else 'kl1'}"
    return Term(kept, source, dice, (first, second), (1 if kept == first else 0,))


def roll_d20(
    scene: Scene, who: int, edges: Iterable[int], modifiers: Iterable[Term], bonus: str = ""
) -> list[Term]:
    """The d20 first, then the modifiers, with what the roller's effects and a typed bonus add."""
    if not scene[who].effects and not bonus:
        return [edged(scene, 20, net_edge(edges)), *modifiers]
    die = edged(scene, 20, net_edge([*edges, *effects.edges(scene, who)]))
    return [die, *modifiers, *effects.bonuses(scene, who, bonus)]


def d20_notation(scene: Scene, who: int, edges: Iterable[int], modifier: int) -> str:
    """What `roll_d20` would roll, for `/odds`."""
    die = ("1d20", "2d20kh1", "2d20kl1")[net_edge([*edges, *effects.edges(scene, who)])]
    return f"{die}{modifier:+}" + "".join(f"+({e.bonus})" for e in scene[who].effects if e.bonus)


def verdict(success: bool | None) -> str:
    return "" if success is None else "success" if success else "failure"

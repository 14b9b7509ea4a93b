"""One command for several creatures."""

from collections.abc import Callable, Sequence

from engine.refusal import Refusal
from engine.scene import Scene


def for_each(scene: Scene, everyone: Sequence[int], work: Callable[[int], object]) -> None:
    """One member's refusal does not stop a party's roll or rest: it is told, and the others go on."""
    refusals = []
    for who in everyone:
        try:
            with scene.attempt():
                work(who)
        except Refusal as refusal:
            refusals.append(refusal)
            name, reason = scene[who].mention, refusal.as_event
            scene.note(who, reason if name in reason else f"{name}: {reason}")
    if refusals and len(refusals) == len(everyone):
        raise refusals[-1]

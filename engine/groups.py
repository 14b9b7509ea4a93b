"""One command for several creatures."""

from collections.abc import Callable

from engine.refusal import Refusal
from engine.scene import Scene


def for_one_of(scene: Scene, everyone: tuple[int, ...], who: int, work: Callable[[], object]) -> None:
    """One member's refusal does not stop a party's roll or rest: it is told, and the others go on."""
    try:
        with scene.attempt():
            work()
    except Refusal as refusal:
        if len(everyone) == 1 or (who == everyone[-1] and not any(e.who for e in scene.events)):
            raise
        scene.note(
            0, refusal.reason if scene[who].name in refusal.reason else f"{scene[who].name}: {refusal}"
        )

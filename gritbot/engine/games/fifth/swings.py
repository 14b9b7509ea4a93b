"""The attacks made so far in a turn. They are noted among its used parts, which the core clears."""

from gritbot.engine.core.scene import Scene
from gritbot.engine.core.state import ACTION

_MADE = "attack with "


def made(scene: Scene, who: int) -> list[str]:
    return [used[len(_MADE) :] for used in scene.seats[who].used if used.startswith(_MADE)]


def count(scene: Scene, who: int, name: str, *, first: bool) -> None:
    """The first attack of an action spends it."""
    if first:
        scene.spend(who, ACTION)
    scene.change_seat(who, used=(*scene.seats[who].used, _MADE + name))

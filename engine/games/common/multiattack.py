"""The attacks made so far in a turn. They are noted among its used parts, which the core clears."""

from engine.model.fight import ACTION
from engine.scene import Scene

_MADE = "attack with "


def made(scene: Scene, who: int) -> list[str]:
    return [used[len(_MADE) :] for used in scene.seats[who].used if used.startswith(_MADE)]


def count(scene: Scene, who: int, name: str, *, first: bool) -> None:
    """The first attack of an action spends it."""
    if first:
        scene.spend(who, ACTION)
    scene.change_seat(who, used=(*scene.seats[who].used, _MADE + name))


def has_more(scene: Scene, who: int) -> bool:
    """For a game in which the sheet's `attacks` is all that there is to it."""
    attacks: int = scene[who].sheet.attacks
    return attacks > 1 and 0 < len(made(scene, who)) < attacks


def spend(scene: Scene, who: int) -> None:
    """Pay for one of the attacks that `has_more` counts."""
    if scene[who].sheet.attacks > 1:
        count(scene, who, "", first=not has_more(scene, who))
    else:
        scene.spend(who, ACTION)

"""Eight hours of rest, good, wary or miserable, and the wounds and fatigue that it heals."""

from engine.games.strange import mana, pool
from engine.games.strange.sheet import MOST_FATIGUE, GameScene
from engine.harm import ledger
from engine.model.commands import Rest
from engine.sheet import editing


def tire(scene: GameScene, who: int, _: str) -> bool:
    """Fatigue from `/fight effect` goes on the sheet, where it blocks a die, and leaves no effect."""
    with editing.reporting(scene, who):
        scene.change_sheet(who, fatigue=min(MOST_FATIGUE, scene[who].sheet.fatigue + 1))
    return False


def mend(scene: GameScene, who: int, *, wound: bool, fatigue: bool) -> None:
    before = scene[who]
    ledger.rewrite(scene, who, wounds=max(0, before.track.wounds - wound))
    scene.change_sheet(who, fatigue=max(0, before.sheet.fatigue - fatigue))
    scene.put(pool.freed_as_spent(before, scene[who]))


def _recover(scene: GameScene, who: int, share: int) -> None:
    """Regain one part in `share` of all Grit and HP."""
    creature = scene[who]
    scene.put(pool.regained(creature, pool.rested_total(creature.sheet) // share))
    ledger.rewrite(
        scene, who, hp=min(creature.track.maximum, creature.track.hp + creature.track.maximum // share)
    )
    mana.dawn(scene, who)


def miserable(scene: GameScene, who: int, _: Rest) -> None:
    mana.dawn(scene, who)


def wary(scene: GameScene, who: int, _: Rest) -> None:
    _recover(scene, who, share=2)


def good(scene: GameScene, who: int, _: Rest) -> None:
    """Mending comes last: the dice that it frees were blocked during this rest, and need the next."""
    _recover(scene, who, share=1)
    mend(scene, who, wound=True, fatigue=True)

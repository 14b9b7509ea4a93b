"""What follows from calling, level and Might."""

from typing import Any

from engine.games.strange import pool
from engine.games.strange.content import Calling, powers
from engine.games.strange.sheet import MAX_LEVEL, GameCreature, GameScene, Sheet
from engine.harm import ledger
from engine.names import find
from engine.refusal import Refusal
from engine.sheet.fields import altered

CALLINGS = ("Fighter", "Rogue", "Caster")


def calling_of(sheet: Sheet) -> Calling | None:
    return find(sheet.calling, powers().calling)


def _allowance(sheet: Sheet) -> tuple[int, int, int]:
    """HP, Grit Dice and mana. Without a calling there is only a blank track's 1 HP."""
    calling = calling_of(sheet)
    if calling is None:
        return 1, 0, 0
    hp = max(1, calling.hp_a_level * sheet.level + 4 + sheet.might)
    return hp, 2 + sheet.level, (2 + sheet.level) * calling.has_mana


def regrown(creature: GameCreature, **changes: Any) -> GameCreature:
    """Change the sheet and move the maxima by as much as the rules do, so that hand edits survive."""
    old, sheet, track = creature.sheet, altered(creature, "sheet", **changes).sheet, creature.track
    hp, grit, mana = (new - was for new, was in zip(_allowance(sheet), _allowance(old), strict=True))
    creature = altered(
        creature, "track", maximum=max(1, track.maximum + hp), hp=track.hp and max(1, track.hp + hp)
    )
    ready, mana = max(0, pool.ready(creature) + grit), max(0, old.mana + mana)
    creature = altered(creature, "sheet", **changes, mana=mana, mana_spent=min(mana, old.mana_spent))
    return (
        pool.with_ready(altered(creature, "sheet", grit=max(0, old.grit + grit)), ready) if grit else creature
    )


def called(creature: GameCreature, name: str) -> GameCreature:
    """Swap one calling's dice, spells and manoeuvres for another's."""
    old, new = calling_of(creature.sheet), find(name, powers().calling)

    def swapped(kind: str) -> tuple[str, ...]:
        kept = (each for each in getattr(creature.sheet, kind) if each not in getattr(old, kind, ()))
        return tuple(dict.fromkeys((*getattr(new, kind, ()), *kept)))

    return regrown(
        creature,
        calling=new.name if new else "",
        grit_sides=new.grit_sides if new else creature.sheet.grit_sides,
        spells=swapped("spells"),
        manoeuvres=swapped("manoeuvres"),
    )


def level_up(scene: GameScene, who: int, _: str) -> None:
    creature = scene[who]
    if creature.sheet.level >= MAX_LEVEL:
        raise Refusal(f"{creature.mention} is at level {MAX_LEVEL}, the highest in this game.")
    ledger.settle(scene, who)
    scene.put(regrown(scene[who], level=creature.sheet.level + 1))

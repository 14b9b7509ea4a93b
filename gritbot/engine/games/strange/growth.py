"""What follows from calling, level and Might."""

from typing import Any

from gritbot.engine.core import ledger
from gritbot.engine.core.fields import altered
from gritbot.engine.games.strange import pool
from gritbot.engine.games.strange.content import Calling, powers
from gritbot.engine.games.strange.sheet import MAX_LEVEL, Being, Sheet, Stage
from gritbot.engine.names import find
from gritbot.engine.refusal import Refusal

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


def regrown(being: Being, **changes: Any) -> Being:
    """Change the sheet and move the maxima by as much as the rules do, so that hand edits survive."""
    old, sheet, track = being.sheet, altered(being, "sheet", **changes).sheet, being.track
    hp, grit, mana = (new - was for new, was in zip(_allowance(sheet), _allowance(old), strict=True))
    being = altered(being, "track", most=max(1, track.most + hp), hp=track.hp and max(1, track.hp + hp))
    ready, mana = max(0, pool.ready(being) + grit), max(0, old.mana + mana)
    being = altered(being, "sheet", **changes, mana=mana, mana_spent=min(mana, old.mana_spent))
    return pool.with_ready(altered(being, "sheet", grit=max(0, old.grit + grit)), ready) if grit else being


def called(being: Being, name: str) -> Being:
    """Swap one calling's dice, spells and manoeuvres for another's."""
    old, new = calling_of(being.sheet), find(name, powers().calling)

    def swapped(kind: str) -> tuple[str, ...]:
        kept = (each for each in getattr(being.sheet, kind) if each not in getattr(old, kind, ()))
        return tuple(dict.fromkeys((*getattr(new, kind, ()), *kept)))

    return regrown(
        being,
        calling=new.name if new else "",
        grit_sides=new.grit_sides if new else being.sheet.grit_sides,
        spells=swapped("spells"),
        manoeuvres=swapped("manoeuvres"),
    )


def level_up(scene: Stage, who: int, _: str) -> None:
    being = scene[who]
    if being.sheet.level >= MAX_LEVEL:
        raise Refusal(f"{being.name} is at level {MAX_LEVEL}, the highest in this game.")
    ledger.settle(scene, who)
    scene.put(regrown(scene[who], level=being.sheet.level + 1))

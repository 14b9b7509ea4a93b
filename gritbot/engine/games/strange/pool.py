"""Grit Dice: ready, spent or blocked.

Only spent dice are stored. Blocked ones follow from wounds and fatigue, so a wound that is taken
back gives its die back.
"""

from msgspec.structs import replace

from gritbot.engine.core.events import Term
from gritbot.engine.core.fields import altered
from gritbot.engine.games.strange import wounds
from gritbot.engine.games.strange.sheet import Being, Extra, Sheet, Stage, Track
from gritbot.engine.refusal import Refusal

GRIT = "Grit"


def blocked(being: Being) -> int:
    return min(being.sheet.grit, being.track.wounds + being.sheet.fatigue)


def ready(being: Being) -> int:
    return ready_with(being.sheet, being.track)


def ready_with(sheet: Sheet, track: Track) -> int:
    return max(0, sheet.grit - sheet.grit_spent - sheet.fatigue - track.wounds)


def spent(being: Being) -> int:
    return being.sheet.grit - blocked(being) - ready(being)


def with_ready(being: Being, count: int) -> Being:
    """With that many dice ready, and every other unblocked die spent."""
    return altered(being, "sheet", grit_spent=max(0, being.sheet.grit - blocked(being) - count))


def freed_as_spent(before: Being, now: Being) -> Being:
    """A die that healing has unblocked still needs a rest."""
    return with_ready(now, ready(before)) if blocked(now) < blocked(before) else now


def extra_named(sheet: Sheet, name: str) -> Extra | None:
    return next((extra for extra in sheet.extras if extra.name == name and extra.left), None)


def can_spend(being: Being, extra: str = "", entry: int = 0) -> bool:
    """A die spent against a ledger `entry` is spent before that harm, and so before its wound."""
    track = wounds.track_before(being, entry) if entry else being.track
    if wounds.condition(track).down:
        return False
    return extra_named(being.sheet, extra) is not None if extra else ready_with(being.sheet, track) > 0


def require_die(being: Being) -> None:
    if not can_spend(being):
        raise Refusal(f"{being.name} has no Grit Die ready.", "/rest kind:good")


def spend(scene: Stage, who: int, extra: str = "", source: str = GRIT) -> Term:
    """Roll one of the creature's own dice, or an extra one."""
    sheet = scene[who].sheet
    scene.used_up(who, GRIT)
    if extra and (used := extra_named(sheet, extra)):
        extras = (replace(each, left=each.left - 1) if each is used else each for each in sheet.extras)
        scene.change_sheet(who, extras=tuple(each for each in extras if each.left or each.returns))
        return scene.throw(1, used.sides, used.name)
    scene.change_sheet(who, grit_spent=sheet.grit_spent + 1)
    return scene.throw(1, sheet.grit_sides, source)


def tell_left(scene: Stage, who: int) -> None:
    if not scene.quiet and not scene.private(who):
        being = scene[who]
        scene.note(who, f"{being.name}: Grit {ready(being)}/{being.sheet.grit}")


def rested_total(sheet: Sheet) -> int:
    """The dice that rest can bring back."""
    return sheet.grit + sum(extra.most for extra in sheet.extras if extra.returns)


def regained(being: Being, count: int) -> Being:
    """Up to `count` spent dice come back, the creature's own first."""
    own = min(count, spent(being))
    count -= own
    extras = []
    for extra in being.sheet.extras:
        back = min(count, extra.most - extra.left) if extra.returns else 0
        count -= back
        extras.append(replace(extra, left=extra.left + back))
    return altered(with_ready(being, ready(being) + own), "sheet", extras=tuple(extras))

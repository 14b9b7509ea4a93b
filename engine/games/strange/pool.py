"""Grit Dice: ready, spent or blocked.

Only spent dice are stored. Blocked ones follow from wounds and fatigue, so a wound that is taken
back gives its die back.
"""

from msgspec.structs import replace

from engine.games.strange import wounds
from engine.games.strange.sheet import Extra, GameCreature, GameScene, Sheet, Track
from engine.model.events import Term
from engine.refusal import Refusal
from engine.sheet.fields import altered

GRIT = "Grit"


def blocked(creature: GameCreature) -> int:
    return min(creature.sheet.grit, creature.track.wounds + creature.sheet.fatigue)


def ready(creature: GameCreature) -> int:
    return ready_with(creature.sheet, creature.track)


def ready_with(sheet: Sheet, track: Track) -> int:
    return max(0, sheet.grit - sheet.grit_spent - sheet.fatigue - track.wounds)


def spent(creature: GameCreature) -> int:
    return creature.sheet.grit - blocked(creature) - ready(creature)


def with_ready(creature: GameCreature, count: int) -> GameCreature:
    """With that many dice ready, and every other unblocked die spent."""
    return altered(creature, "sheet", grit_spent=max(0, creature.sheet.grit - blocked(creature) - count))


def freed_as_spent(before: GameCreature, now: GameCreature) -> GameCreature:
    """A die that healing has unblocked still needs a rest."""
    return with_ready(now, ready(before)) if blocked(now) < blocked(before) else now


def extra_named(sheet: Sheet, name: str) -> Extra | None:
    return next((extra for extra in sheet.extras if extra.name == name and extra.left), None)


def can_spend(creature: GameCreature, extra: str = "", entry: int = 0) -> bool:
    """A die spent against a ledger `entry` is spent before that harm, and so before its wound."""
    track = wounds.track_before(creature, entry) if entry else creature.track
    if wounds.condition(track).down:
        return False
    return extra_named(creature.sheet, extra) is not None if extra else ready_with(creature.sheet, track) > 0


def require_die(creature: GameCreature) -> None:
    if not can_spend(creature):
        raise Refusal(f"{creature.mention} has no Grit Die ready.", "/rest kind:good")


def spend(scene: GameScene, who: int, extra: str = "", source: str = GRIT) -> Term:
    """Roll one of the creature's own dice, or an extra one."""
    sheet = scene[who].sheet
    scene.used_up(who, GRIT)
    if extra and (used := extra_named(sheet, extra)):
        extras = (replace(each, left=each.left - 1) if each is used else each for each in sheet.extras)
        scene.change_sheet(who, extras=tuple(each for each in extras if each.left or each.returns))
        return scene.throw(1, used.sides, used.name)
    scene.change_sheet(who, grit_spent=sheet.grit_spent + 1)
    return scene.throw(1, sheet.grit_sides, source)


def tell_left(scene: GameScene, who: int) -> None:
    if not scene.quiet and not scene.private(who):
        creature = scene[who]
        scene.note(who, f"{creature.mention}: Grit {ready(creature)}/{creature.sheet.grit}")


def rested_total(sheet: Sheet) -> int:
    """The dice that rest can bring back."""
    return sheet.grit + sum(extra.maximum for extra in sheet.extras if extra.returns)


def regained(creature: GameCreature, count: int) -> GameCreature:
    """Up to `count` spent dice come back, the creature's own first."""
    own = min(count, spent(creature))
    count -= own
    extras = []
    for extra in creature.sheet.extras:
        back = min(count, extra.maximum - extra.left) if extra.returns else 0
        count -= back
        extras.append(replace(extra, left=extra.left + back))
    return altered(with_ready(creature, ready(creature) + own), "sheet", extras=tuple(extras))

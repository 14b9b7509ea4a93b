"""The harm track. It has one number, which comes off every pool."""

from msgspec.structs import replace

from gritbot.engine.core import ledger
from gritbot.engine.core.creature import HEAL, Entry
from gritbot.engine.core.game import DEAD, STANDING, Vital
from gritbot.engine.games.dark import pools
from gritbot.engine.games.dark.sheet import Being, Dark, Track

STRAIN = "exhaustion"
"""An entry that is no blow, so nothing defends against it and it interrupts no spell."""
MOST = 999
_BREAKS = "breaks"
_INTERRUPTED = Vital(peril=10)
_OUT = Vital("out", down=True, peril=50)
_OUT_AND_INTERRUPTED = Vital("out", down=True, peril=60)


def fold(being: Being, entry: Entry) -> Track:
    track = being.track
    change = -entry.amount if entry.kind == HEAL else entry.amount
    exhaustion = min(MOST, max(0, track.exhaustion + change))
    return Track(exhaustion, track.dead, entry.data.get(_BREAKS, track.interrupted))


def prepare(scene: Dark, who: int, blow: Entry) -> Entry:
    """A blow names the spell that it breaks, so that `save me` can see what negating it would save."""
    casting = scene[who].sheet.casting
    return replace(blow, data={**blow.data, _BREAKS: casting.id}) if casting else blow


def interrupted(being: Being) -> bool:
    casting = being.sheet.casting
    return casting is not None and casting.id == being.track.interrupted


def vital(being: Being) -> Vital:
    track = being.track
    if track.dead:
        return DEAD
    out = track.exhaustion and track.exhaustion >= pools.best(being)
    if track.interrupted and interrupted(being):
        return _OUT_AND_INTERRUPTED if out else _INTERRUPTED
    return _OUT if out else STANDING


def health(being: Being) -> float:
    most = pools.best(being)
    return 0 if being.track.dead else pools.effective(being, most) / most


def narrate(before: Being, after: Being) -> list[str]:
    was_down, is_down = vital(before).down, vital(after).down
    if was_down == is_down:
        return []
    return [
        f"{after.name} has no die left, and is helpless." if is_down else f"{after.name} can fight again."
    ]


def strain(scene: Dark, who: int, amount: int, cause: str) -> None:
    text = f"{scene[who].name} takes {amount} exhaustion from {cause}"
    ledger.record(scene, who, Entry(STRAIN, amount, cause), text)

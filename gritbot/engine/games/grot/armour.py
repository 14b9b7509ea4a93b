"""Negations: one pool, from a shield and from armour."""

from msgspec.structs import replace

from gritbot.engine.core.creature import Entry
from gritbot.engine.core.fields import altered, read_gauge
from gritbot.engine.core.game import Defence
from gritbot.engine.games.grot.content import clip
from gritbot.engine.games.grot.items import HEAVY
from gritbot.engine.games.grot.sheet import Grot, Sheet, Track, Wretch


def wears_heavy(wretch: Wretch) -> bool:
    return any(HEAVY in item.tags for item in wretch.equipped("armour"))


def _worn(wretch: Wretch, kind: str) -> int:
    """The core's hands allow one shield, and none beside a two-handed weapon."""
    worn = wretch.equipped(kind) if wretch.items else ()
    return (worn[0].value or (2 if HEAVY in worn[0].tags else 1)) if worn else 0


def _sizes(wretch: Wretch) -> tuple[int, int]:
    """The shield's part of the pool, and the rest. They are spent apart, so a stowed shield keeps its own."""
    shield = _worn(wretch, "shield")
    most = max(0, shield + _worn(wretch, "armour") + wretch.sheet.extra_negations)
    return min(shield, most), max(0, most - shield)


def negations(wretch: Wretch) -> tuple[int, int]:
    """How many are left, and of how many."""
    shield, armour = _sizes(wretch)
    left = max(0, shield - wretch.sheet.shield_spent) + max(0, armour - wretch.sheet.armour_spent)
    return left, shield + armour


def show_negations(wretch: Wretch) -> str:
    return "{}/{}".format(*negations(wretch))


def set_negations(wretch: Wretch, typed: str) -> Wretch:
    left, most = read_gauge(typed, "Negations", negations(wretch)[1])
    if (left, most) == negations(wretch):
        return wretch
    extra = most - _worn(wretch, "shield") - _worn(wretch, "armour")
    wretch = altered(wretch, "sheet", extra_negations=extra)
    on_shield = min(most - left, _sizes(wretch)[0])
    return altered(wretch, "sheet", shield_spent=on_shield, armour_spent=most - left - on_shield)


def mend(scene: Grot, who: int) -> None:
    scene.change_sheet(who, shield_spent=0, armour_spent=0)


def _negate(scene: Grot, who: int, blow: Entry) -> Entry:
    wretch = scene[who]
    if wretch.sheet.shield_spent < _sizes(wretch)[0]:
        scene.change_sheet(who, shield_spent=wretch.sheet.shield_spent + 1)
    else:
        scene.change_sheet(who, armour_spent=wretch.sheet.armour_spent + 1)
    scene.used_up(who, "Negations")
    scene.note(who, f"{wretch.name} negates {blow.amount} damage{_from(blow)}.")
    return replace(blow, void=True)


def _from(blow: Entry) -> str:
    return f" from {clip(blow.source, 50)}" if blow.source else ""


NEGATE: Defence[Sheet, Track] = Defence(
    "negate",
    label=lambda blow: f"Negate {blow.amount}{_from(blow)}",
    fits=lambda scene, who, blow: blow.attack,
    uses=lambda scene, who: negations(scene[who])[0],
    amend=_negate,
    at_best=lambda wretch, blow: replace(blow, void=True),
)

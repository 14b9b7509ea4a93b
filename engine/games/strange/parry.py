"""Curtain of Iron, and any other manoeuvre that adds to AC once a hit is seen."""

from msgspec.structs import replace

from engine.game import Defence
from engine.games.strange import manoeuvres, pool
from engine.games.strange.content import AC, Manoeuvre
from engine.games.strange.sheet import GameScene
from engine.harm import offers
from engine.model.creature import Entry, Offer
from engine.model.events import Term
from engine.scene import total_of

_NAME = "Curtain of Iron"
_REACTED = "reacted"


def _best(scene: GameScene, who: int) -> Manoeuvre | None:
    return max(manoeuvres.known(scene, who, AC), key=lambda each: each.bonus, default=None)


def parryable(scene: GameScene, who: int, blow: Entry, roll: int, ac: int) -> Entry:
    """The blow, with what a parry will need to know if its target has one."""
    if not scene[who].sheet.manoeuvres or not (manoeuvre := _best(scene, who)):
        return blow
    # The reaction is the one held as the blow fell, though its button may be pressed a turn later.
    data = {"roll": roll, "ac": ac, "reaction": scene.seats[who].last_round + 1, "spent": 0}
    data["shown"] = 0 if scene.private(who) else max(1, roll - ac + 1 - manoeuvre.bonus)
    return replace(blow, note=manoeuvre.name, data=data)


def _label(blow: Entry) -> str:
    needs = f", needs {blow.data['shown']}+" if blow.data["shown"] else ""
    return f"Grit: {blow.note} ({blow.amount} damage{needs})"


def relabel(scene: GameScene, who: int, blow: Entry) -> None:
    """The blow has grown, so a parry still on offer would stop more than its button says."""
    open_offers = (
        replace(offer, label=_label(blow)) if (offer.kind, offer.entry) == (_NAME, blow.id) else offer
        for offer in scene[who].offers
    )
    scene.change(who, offers=tuple(open_offers))


def _uses(scene: GameScene, who: int) -> int:
    creature = scene[who]
    return (
        pool.ready_with(creature.sheet, creature.settled or creature.track)
        if creature.sheet.manoeuvres
        else 0
    )


def _fits(scene: GameScene, who: int, blow: Entry) -> bool:
    if not blow.data or not (manoeuvre := _best(scene, who)):
        return False
    creature, data = scene[who], blow.data
    dice = min(creature.sheet.grit_limit - data["spent"], _uses(scene, who))
    return (
        (data["spent"] > 0 or data["reaction"] > scene.marked(who, _REACTED))
        and data["ac"] + dice * (creature.sheet.grit_sides + manoeuvre.bonus) > data["roll"]
        and pool.can_spend(creature, entry=blow.id)
    )


def _parry(scene: GameScene, who: int, blow: Entry) -> Entry:
    manoeuvre, data = _best(scene, who), blow.data
    assert manoeuvre is not None
    scene.mark(who, _REACTED, max(data["reaction"], scene.marked(who, _REACTED)))
    terms = manoeuvres.perform(scene, who, manoeuvre)
    ac = data["ac"] + total_of(terms)
    deflected = ac > data["roll"]
    scene.rolled(
        who,
        f"{scene[who].mention} parries {blow.source}",
        terms if scene.private(who) else [*terms, Term(data["ac"], "AC")],
        "deflected" if deflected else "it still hits",
        f"attack {data['roll']}",
    )
    if deflected:
        return replace(blow, void=True)
    shown = data["shown"] and max(1, data["shown"] - total_of(terms))
    blow = replace(blow, data={**data, "ac": ac, "spent": data["spent"] + 1, "shown": shown})
    if _fits(scene, who, blow):
        offers.add(scene, who, Offer(_NAME, _label(blow), blow.id))
    return blow


PARRY = Defence(_NAME, _label, _fits, _uses, _parry, at_best=lambda creature, blow: replace(blow, void=True))

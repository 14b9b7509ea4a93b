"""Rests and levels."""

import re

from gritbot.engine.core import kit, ledger, offers, sheets
from gritbot.engine.core.commands import Rest
from gritbot.engine.core.creature import Offer
from gritbot.engine.core.game import Choice
from gritbot.engine.games.dont import carry, injuries
from gritbot.engine.games.dont.rules import MAX_LEVEL
from gritbot.engine.games.dont.state import Hero, Play, Sheet, Track
from gritbot.engine.games.fifth import conditions
from gritbot.engine.names import fold, pick_word
from gritbot.engine.refusal import Refusal

_KIND = "long rest"
_INJURY, _DOWNTIME, _RATIONS = "injury", "downtime", "rations"
_LABELS = {
    _INJURY: "Heal an injury (1 inspiration)",
    _DOWNTIME: "Downtime (1 inspiration)",
    _RATIONS: "Fill up with rations",
}


def short_rest(scene: Play, who: int, rest: Rest) -> None:
    hero = scene[who]
    ration = next(filter(carry.is_ration, hero.items), None)
    if ration:
        kit.lose(scene, who, ration.name)
        scene.note(who, f"{hero.name} eats a ration, and has {ration.count - 1} left.")
    elif not hero.monster:  # a hireling or mount finds its own food
        raise Refusal(f"A short rest takes a ration, and {hero.name} has none.", "/item buy item:Rations")
    conditions.wear_off(scene, who, hours=1 / 6)
    ledger.rewrite(scene, who, hp=hero.track.most)


def long_rest(scene: Play, who: int, rest: Rest) -> None:
    """What `spend` does not ask for stays on offer."""
    typed = re.findall(r"(?!and\b)\b\w+", fold(rest.spend).replace("inspiration", _INJURY))
    wanted = {pick_word(word, _LABELS, "use of a long rest") for word in typed}
    if {_INJURY, _DOWNTIME} <= wanted:
        raise Refusal("Inspiration buys an injury or downtime, not both.", "/rest kind:long spend:injury")
    conditions.wear_off(scene, who, hours=10)
    ledger.rewrite(scene, who, hp=scene[who].track.most)
    if scene[who].monster:
        return
    group, inspired = scene.new_id(), wanted - {_RATIONS}
    for boon, label in _LABELS.items():
        if boon in wanted:
            _grant(scene, who, boon)
        elif boon == _RATIONS or not inspired:
            offers.offer(scene, who, Offer(_KIND, label, note=boon, group=group * (boon != _RATIONS)))


def _obstacle(hero: Hero, boon: str) -> str:
    if boon == _RATIONS:
        return "no empty carry slot" * (carry.used(hero) >= carry.limit(hero))
    if not hero.sheet.inspiration:
        return "no inspiration"
    return "no injury" * (boon == _INJURY and not hero.track.injuries)


def _grant(scene: Play, who: int, boon: str) -> None:
    hero = scene[who]
    if boon == _RATIONS:
        kit.gain(scene, who, carry.ware(carry.RATIONS), count := max(0, carry.limit(hero) - carry.used(hero)))
        scene.note(who, f"{hero.name} packs {count} more rations. {carry.load(scene[who])}")
        return
    if obstacle := _obstacle(hero, boon):
        raise Refusal(f"{hero.name} has {obstacle}.", "/rest kind:long")
    scene.change_sheet(who, inspiration=hero.sheet.inspiration - 1)
    if boon == _INJURY:
        ledger.rewrite(scene, who, injuries=hero.track.injuries - 1)
    else:
        scene.note(who, f"{hero.name} takes an extra downtime activity. Tell the GM which.")


def _take(scene: Play, who: int, offer: Offer) -> None:
    with sheets.reporting(scene, who):
        _grant(scene, who, offer.note)


def _usable(scene: Play, who: int, offer: Offer) -> bool:
    return not scene[who].fight and not scene.down(who) and not _obstacle(scene[who], offer.note)


AFTER_A_LONG_REST: Choice[Sheet, Track] = Choice(_KIND, _take, _usable, has_order=False)


def level_up(scene: Play, who: int, pick: str) -> None:
    before = scene[who]
    if before.sheet.level >= MAX_LEVEL:
        raise Refusal(f"{before.name} is at level {MAX_LEVEL}, the highest.")
    scene.change_sheet(who, level=before.sheet.level + 1)
    sheets.put_edited(scene, injuries.resized(before, scene[who]))
    scene.note(who, f"Record {before.name}'s new class features with /char set, /char macro and /item add.")

"""Changing a blow after it has landed. Every rule, choice and ruling that does so comes through `amend`."""

from itertools import combinations

from engine.game import Defence
from engine.harm import ledger, offers
from engine.model.creature import HARM, Creature, Entry, Offer
from engine.model.events import Harmed
from engine.scene import Scene

_OFFERS_SEARCHED = 8
_MOST_DEFENCES_AT_ONCE = 3


def amend(scene: Scene, who: int, amended: Entry, text: str) -> None:
    """Put `amended` in place of the entry with its id, let standing orders answer, and report with `text`."""
    before = scene[who]
    old = ledger.entry_of(before, amended.id)
    lost_effects = _put_in_place(scene, who, amended)
    is_heavier = amended.kind == HARM and not amended.void and amended.amount > old.amount
    told = len(scene.events)
    took_a_defence = is_heavier and _offer_defences(scene, before, amended)
    took_a_defence |= _save_them(scene, before)
    report(scene, before, text, defences_told_from=told if took_a_defence else None)
    for name in lost_effects:
        scene.note(who, f"{before.mention} is no longer {name}.")
    if scene.game.harm.vital(before).down and not scene.down(who):
        _give_back_turn(scene, who)


def _put_in_place(scene: Scene, who: int, amended: Entry) -> list[str]:
    """Fold the ledger again and say nothing. Returns the names of the effects that went with a void entry."""
    creature = scene[who]
    old = ledger.entry_of(creature, amended.id)
    scene.put(ledger.refolded(scene.game, creature, (amended if e is old else e for e in creature.ledger)))
    if old.kind == HARM:
        ledger.count_harm(scene, who, old, (0 if amended.void else amended.amount) - old.amount)
    if not amended.void:
        return []
    scene.change(
        who,
        offers=tuple(offer for offer in creature.offers if offer.entry != old.id),
        effects=tuple(effect for effect in creature.effects if effect.cause != old.id),
    )
    return [effect.name for effect in creature.effects if effect.cause == old.id]


def _give_back_turn(scene: Scene, who: int) -> None:
    """The fall never happened, so a turn that it cost is taken now, ahead of whoever is up."""
    if not scene.fighting(who) or not scene.seats[who].lost_turn:
        return
    scene.change_seat(who, lost_turn=False, held=False)
    fight = scene.fight
    if who not in fight.waiting:
        scene.change_fight(
            turn=scene.new_id(),
            slot=fight.slot if who in fight.slot else (*fight.slot, who),
            waiting=(*fight.waiting, who),
            catching_up=(*fight.catching_up, who),
        )
        scene.note(who, f"{scene[who].mention} gets back the turn that the fall cost.")


def report(scene: Scene, before: Creature, text: str, *, defences_told_from: int | None) -> None:
    """Say what happened and how the creature stands. Defences that were taken go between the two."""
    if defences_told_from is not None:
        scene.tell(Harmed(before.id, scene.hidden(before.id), text), at=defences_told_from)
        text = before.mention
    ledger.tell(scene, before, text)


def answer_blow(scene: Scene, before: Creature, blow: Entry) -> bool:
    """Offer the defences against a new blow, and say whether a standing order took any."""
    took_a_defence = _offer_defences(scene, before, blow)
    return _save_them(scene, before) or took_a_defence


def _offer_defences(scene: Scene, before: Creature, blow: Entry) -> bool:
    who, took_one = before.id, False
    for defence in scene.game.harm.defences:
        if blow.void or not defence.uses(scene, who) or not defence.fits(scene, who, blow):
            continue
        if any((offer.kind, offer.entry) == (defence.name, blow.id) for offer in scene[who].offers):
            continue
        offer = offers.add(scene, who, Offer(defence.name, blow.id))
        if offers.order_for(scene.game, before, defence.name) == offers.ALWAYS:
            blow, took_one = defended(scene, who, defence, offer), True
            _put_in_place(scene, who, blow)
    return took_one


def _save_them(scene: Scene, before: Creature) -> bool:
    """The order `save me`. A defence that rolls may fail, so this looks again after each one."""
    who, vital, took_one = before.id, scene.game.harm.vital, False
    while vital(scene[who]).peril > vital(before).peril and (saving := _saving_defence(scene, who)):
        _put_in_place(scene, who, defended(scene, who, *saving))
        took_one = True
    return took_one


def defended(scene: Scene, who: int, defence: Defence, chosen: Offer) -> Entry:
    """Spend a defence, and return what it makes of the blow."""
    offers.drop(scene, who, chosen)
    return defence.amend(scene, who, ledger.entry_of(scene[who], chosen.entry))


def _saving_defence(scene: Scene, who: int) -> tuple[Defence, Offer] | None:
    """The first of the fewest open defences that would lessen the creature's peril."""
    game, creature = scene.game, scene[who]
    defences = {
        defence.name: defence
        for defence in game.harm.defences
        if offers.order_for(game, creature, defence.name) != offers.ASK and defence.uses(scene, who)
    }
    candidates = [
        offer
        for offer in reversed(creature.offers)
        if offer.kind in defences and offers.usable(scene, who, offer)
    ]
    candidates.sort(key=lambda offer: -ledger.entry_of(creature, offer.entry).amount)
    best, lowest = None, game.harm.vital(creature).peril
    for size in range(1, _MOST_DEFENCES_AT_ONCE + 1):
        for group in combinations(candidates[:_OFFERS_SEARCHED], size):
            kinds = [offer.kind for offer in group]
            if any(kinds.count(kind) > defences[kind].uses(scene, who) for kind in kinds):
                continue
            entries = {entry.id: entry for entry in creature.ledger}
            for offer in group:
                entries[offer.entry] = defences[offer.kind].at_best(creature, entries[offer.entry])
            peril = game.harm.vital(ledger.refolded(game, creature, entries.values())).peril
            if peril < lowest:
                best, lowest = group[0], peril
        if best:
            return defences[best.kind], best
    return None

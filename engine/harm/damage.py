"""A blow lands at once; standing orders answer it, and what they leave stays on offer."""

from itertools import combinations

from msgspec.structs import replace

from engine.game import DEAD, Defence
from engine.harm import ledger, offers
from engine.model.commands import Check
from engine.model.creature import HEAL, Creature, Entry, Offer
from engine.model.events import Harmed
from engine.refusal import Refusal
from engine.scene import Scene

IF_SAVED = "if_saved"
_SEARCHED = 8
_MOST_AT_ONCE = 3


def harm(scene: Scene, who: int, blow: Entry) -> Entry:
    """Deal a `HARM` entry, and return it as it stands after standing orders."""
    game = scene.game
    if game.prepare:
        blow = game.prepare(scene, who, blow)
    if blow.amount <= 0:
        scene.note(who, f"{scene[who].mention} takes no {game.harm_unit}.")
        return replace(blow, amount=0, void=True)
    before = scene[who]
    blow = ledger.append(scene, who, blow)
    ledger.count_harm(scene, who, blow, blow.amount)
    text = f"{before.mention} takes {blow.amount} {game.harm_unit}"
    if game.defences:
        told = len(scene.events)
        if _defend(scene, before, blow):
            scene.tell(Harmed(who, scene.hidden(who), text), at=told)
            text = before.mention
            blow = next(entry for entry in scene[who].ledger if entry.id == blow.id)
    ledger.tell(scene, before, text)
    if not blow.void:
        game.after_harm(scene, who, blow)
    return blow


def heal(scene: Scene, who: int, amount: int, source: str = "") -> None:
    creature = scene[who]
    if scene.game.vital(creature) == DEAD:
        raise Refusal(f"{creature.mention} is dead, and healing cannot change that.", "/char set field:state")
    ledger.record(
        scene, who, Entry(HEAL, max(0, amount), source), f"{creature.mention} heals {max(0, amount)}"
    )


def _defend(scene: Scene, before: Creature, blow: Entry) -> bool:
    """Offer each defence that fits, and say whether a standing order took any."""
    who, taken = before.id, False
    for defence in scene.game.defences:
        if blow.void or not defence.uses(scene, who) or not defence.fits(scene, who, blow):
            continue
        offer = offers.add(scene, who, Offer(defence.name, defence.label(blow), blow.id))
        if offers.order_for(scene.game, before, defence.name) == offers.ALWAYS:
            blow, taken = offers.defend(scene, who, defence, offer), True
    vital = scene.game.vital
    # A defence that rolls may fail, so look again after each one.
    while vital(scene[who]).peril > vital(before).peril and (saving := _saving(scene, who)):
        offers.defend(scene, who, *saving)
        taken = True
    return taken


def _saving(scene: Scene, who: int) -> tuple[Defence, Offer] | None:
    """The first of the fewest open defences that would lessen the creature's peril."""
    game, creature = scene.game, scene[who]
    defences = {
        defence.name: defence
        for defence in game.defences
        if offers.order_for(game, creature, defence.name) != offers.ASK and defence.uses(scene, who)
    }
    candidates = [
        offer
        for offer in reversed(creature.offers)
        if offer.kind in defences and offers.usable(scene, who, offer)
    ]
    candidates.sort(key=lambda offer: -ledger.entry_of(creature, offer.entry).amount)
    best, lowest = None, game.vital(creature).peril
    for size in range(1, _MOST_AT_ONCE + 1):
        for group in combinations(candidates[:_SEARCHED], size):
            kinds = [offer.kind for offer in group]
            if any(kinds.count(kind) > defences[kind].uses(scene, who) for kind in kinds):
                continue
            entries = {entry.id: entry for entry in creature.ledger}
            for offer in group:
                entries[offer.entry] = defences[offer.kind].at_best(creature, entries[offer.entry])
            peril = game.vital(ledger.refolded(game, creature, entries.values())).peril
            if peril < lowest:
                best, lowest = group[0], peril
        if best:
            return defences[best.kind], best
    return None


def harm_unless_saved(scene: Scene, who: int, blow: Entry, save: Check, if_saved: int) -> None:
    """Roll a save and deal `blow`, or `if_saved` of it. A choice on a failed save can still lessen it."""
    before, first = scene[who], scene.serial
    saved = scene.game.vital(before) != DEAD and scene.game.check(scene, who, save)
    last = scene.serial
    blow = harm(scene, who, replace(blow, amount=if_saved) if saved else blow)
    if saved or blow.void:
        return
    tied = (
        replace(offer, entry=blow.id, data={**offer.data, IF_SAVED: if_saved})
        if first < offer.id <= last
        else offer
        for offer in scene[who].offers
    )
    scene.change(who, offers=tuple(tied))
    while offer := _saving_choice(scene, before, replace(blow, amount=if_saved, void=not if_saved)):
        offers.take(scene, who, offer)


def _saving_choice(scene: Scene, before: Creature, lessened: Entry) -> Offer | None:
    """An open choice on the save that `save me` should take, since success would lessen new peril."""
    game, who = scene.game, before.id
    creature = scene[who]
    entries = (lessened if entry.id == lessened.id else entry for entry in creature.ledger)
    peril = game.vital(creature).peril
    if peril <= max(game.vital(before).peril, game.vital(ledger.refolded(game, creature, entries)).peril):
        return None
    helpful = (
        offer
        for choice in game.choices
        if offers.order_for(game, creature, choice.name) != offers.ASK
        for offer in creature.offers
        if (offer.kind, offer.entry) == (choice.name, lessened.id)
        and choice.usable(scene, who, offer)
        and choice.could_save(scene, who, offer)
    )
    return next(helpful, None)


def save_succeeds(scene: Scene, who: int, offer: Offer) -> None:
    """A choice has turned a failed check into a success: if harm hung on it, lessen that harm."""
    if IF_SAVED in offer.data:
        before = scene[who]
        entry = ledger.entry_of(before, offer.entry)
        amount = min(offer.data[IF_SAVED], entry.amount)
        ledger.amend(scene, who, replace(entry, amount=amount, void=not amount))
        ledger.tell(scene, before, f"{before.mention} takes {amount} {scene.game.harm_unit} instead")

"""Taking back a step: its records return to what they were."""

from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import pacing, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.journal import JournalEntry
from gritbot.bot.store.kinds import CREATURES, FIGHTS, KINDS
from gritbot.bot.store.limits import UNDO, UNDO_OF_A_STEP, in_megabytes
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.events import Note
from gritbot.engine.core.state import Fight
from gritbot.engine.refusal import Refusal


@dataclass(frozen=True)
class Undone:
    entry: JournalEntry
    outcome: Outcome
    restored: list[Creature]


def _governs(visit: Visit, entry: JournalEntry) -> bool:
    party, fight = visit.party, visit.fight
    ours = (party is not None and entry.party == party.id) or (fight is not None and entry.fight == fight.id)
    return visit.caller.admin or (visit.is_gm and ours)


def _within_reach(visit: Visit, entry: JournalEntry, befores: list[tuple[str, int, bytes | None]]) -> bool:
    """Someone else's step that was not the party's business is a GM's only if it touched just this fight."""
    party = visit.party
    if entry.member == visit.member or visit.caller.admin or (party and entry.party == party.id):
        return True
    return all(
        name == CREATURES.name or (name, key) == (FIGHTS.name, visit.channel) for name, key, _ in befores
    )


def undo(visit: Visit) -> Undone:
    fight = visit.fight
    entries = visit.journal.undoable(visit.channel, fight.id if fight else 0)
    entry = next((each for each in entries if each.member == visit.member or _governs(visit, each)), None)
    if entry is None:
        raise Refusal(
            "Only a GM can undo someone else's step." if entries else "There is nothing to undo here."
        )
    if entry.rolled and not _governs(visit, entry):
        raise Refusal(f"Your last step ({entry.label}) rolled dice, and only a GM can undo a roll.")
    if later := visit.journal.later_touch(entry):
        where = "" if later.channel == visit.channel else ", in another channel"
        raise Refusal(f"{entry.label} cannot be undone: a later step builds on it ({later.label}{where}).")
    befores = visit.journal.befores(entry)
    if len(befores) != entry.touched:
        raise Refusal(
            "That step is too far back to undo, or too large. The bot keeps the last 50 steps of each "
            f"character and fight, up to {in_megabytes(UNDO_OF_A_STEP)} for a step and "
            f"{in_megabytes(UNDO)} for a server."
        )
    if not _within_reach(visit, entry, befores):
        raise Refusal(f"{entry.label} reaches beyond this fight, so only the member who gave it can undo it.")
    restored, channels = [], []
    for name, key, document in befores:
        kind = KINDS[name]
        value = kind.decode(document) if document else None
        if kind is CREATURES and value:
            value = _with_new_offers(visit, value)
            restored.append(value)
        elif kind is FIGHTS:
            value = value and _with_new_turn(visit, value)
            channels.append(key)
        visit.records.put(kind, key, value)
    for each in visit.records.all(FIGHTS):
        runner = visit.party_of(each.channel)
        if runner is None or runner.channel != each.party or runner.id > each.id:
            raise Refusal("That cannot be undone: it would leave a fight without its party.")
    note = Note(0, False, f"Undone: {entry.label}.")
    for channel in channels:
        pacing.keep_time(visit, channel)
        if channel != visit.channel and visit.records.get(FIGHTS, channel) is not None:
            pacing.owe(visit, channel, [note])
    visit.undone = entry.id
    stepping.record(visit, [note], entry.fight, undoable=False)
    now = visit.fight if entry.fight else None
    game = now.game if now else restored[0].game if restored else visit.game_here()
    outcome = stepping.look(visit, game, [each for each in restored if each.game == game], now)
    outcome.before = fight if entry.fight else None
    return Undone(entry, outcome, restored)


def _with_new_turn(visit: Visit, fight: Fight) -> Fight:
    """A new id keeps the old buttons dead and gives fresh time. Whoever has come back since stays back."""
    present = visit.records.get(FIGHTS, fight.channel)
    missed = tuple(member for member in fight.missed if not present or member in present.missed)
    return replace(fight, turn=visit.new_id(), missed=missed)


def _with_new_offers(visit: Visit, creature: Creature) -> Creature:
    """Offers that the step had closed come back under new ids."""
    present = visit.records.get(CREATURES, creature.id)
    still_open = {offer.id for offer in present.offers} if present else set()
    offers = (
        offer if offer.id in still_open else replace(offer, id=visit.new_id()) for offer in creature.offers
    )
    return replace(creature, offers=tuple(offers))

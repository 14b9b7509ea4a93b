"""Moving a fight out of a channel that is gone, or where the bot can no longer post."""

from collections.abc import Collection

from msgspec.structs import replace

from gritbot.bot.play import fights, pacing, parties, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import CREATURES, FIGHTS, PACES, PARTIES
from gritbot.engine.core import commands as c
from gritbot.engine.core.events import Note
from gritbot.engine.core.state import Fight
from gritbot.engine.refusal import Refusal

_FAILURES = 3


def candidates(visit: Visit) -> list[Fight]:
    """With no fight here, those elsewhere that the caller may run."""
    return [
        fight
        for fight in ([] if visit.fight else visit.records.all(FIGHTS))
        if (party := visit.party_of(fight.channel)) and (visit.caller.admin or visit.member in party.gms)
    ]


def resume(visit: Visit, closed: Collection[int]) -> Outcome:
    """`closed` are the channels that Discord says are deleted or locked."""
    for fight in candidates(visit):
        pace = pacing.pace_of(visit, fight.channel)
        if fight.channel in closed or pace.gone or (pace.owed and pace.owed.failures >= _FAILURES):
            return _move_here(visit, fight)
    return fights.resume(visit)


def _move_here(visit: Visit, fight: Fight) -> Outcome:
    old, records = visit.party_of(fight.channel), visit.records
    assert old is not None
    if visit.party not in (None, old):
        raise Refusal("Another party plays here. Resume the stranded fight in a channel that has none.")
    party = visit.party or parties.save(visit, replace(old, channel=visit.channel))
    owed = pacing.pace_of(visit, fight.channel).owed
    records.put(FIGHTS, fight.channel, None)
    records.put(PACES, fight.channel, None)
    if not any(other.party == fight.channel for other in records.all(FIGHTS)):
        records.put(PARTIES, fight.channel, None)
    for creature in visit.creatures(list(fight.seats)):
        records.put(CREATURES, creature.id, replace(creature, fight=visit.channel))
    moved = replace(fight, channel=visit.channel, party=party.channel, turn=visit.new_id())
    records.put(FIGHTS, visit.channel, moved)
    outcome = stepping.perform_in_fight(visit, c.Resume() if moved.paused else c.Proceed())
    outcome.events[:0] = [Note(0, False, "The fight moves to this channel."), *(owed.events if owed else ())]
    outcome.before = None
    return outcome

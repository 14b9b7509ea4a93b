"""What the timer does to one channel: remind, let a turn lapse, and keep track of its posts."""

from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import pacing, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import Owed
from gritbot.engine.core.commands import Lapse

_HELD_BACK = 10
_LATE = 15 * 60
"""A deadline found later than this passed while the bot was down, asleep or cut off."""


@dataclass(frozen=True)
class Post:
    owed: Owed
    outcome: Outcome | None  # None once the fight is over


def advance(visit: Visit, awake_since: int, *, archived: bool) -> Post | None:
    """Do what is due, and return what should now be posted."""
    channel, now, fight = visit.channel, visit.caller.now, visit.fight
    pace = pacing.pace_of(visit, channel)
    if not pace.due or pace.due > now:
        return None
    if not fight:
        pacing.keep_time(visit, channel)
    elif not pace.owed:
        settings, overdue = fight.settings, 0 < pace.lapse_at <= now
        # Once a turn only: a thread that archives itself within the hour would otherwise never lapse.
        reopening = archived and not pace.reopened
        if overdue and (reopening or pace.lapse_at <= awake_since or now - pace.lapse_at > _LATE):
            fresh = now + settings.deadline
            pacing.change(visit, channel, remind_at=0, lapse_at=fresh, reopened=pace.reopened or archived)
            pacing.owe(visit, channel, (), reminder=True)
        elif overdue and any(fight.seats[who].controller for who in fight.up):
            pacing.change(visit, channel, remind_at=0, lapse_at=0)
            pacing.owe(visit, channel, stepping.perform_in_fight(visit, Lapse()).events)
        elif overdue:
            # Monsters wait for the GM, who has been reminded, so the fight goes quiet.
            pacing.change(visit, channel, remind_at=0, lapse_at=0)
        else:
            # A reminder that comes late still leaves its full warning.
            pacing.change(
                visit, channel, remind_at=0, lapse_at=pace.lapse_at and pace.lapse_at + now - pace.remind_at
            )
            pacing.owe(visit, channel, (), reminder=True)
    owed = pacing.pace_of(visit, channel).owed
    if not owed:
        return None
    if not owed.reminder or owed.failures:
        pacing.keep_time(visit, channel, afresh=True)
    # If the bot dies before it hears back, this is tried again under the same nonce.
    pacing.change(visit, channel, owed=replace(owed, retry_at=now + pacing.RETRIES[0]))
    return Post(owed, stepping.look(visit, visit.fight.game, fight=visit.fight) if visit.fight else None)


def recover(visit: Visit, key: str) -> None:
    """The bot died with this step's reply unsent, if the step was saved at all."""
    entry = visit.journal.by_key(key)
    if entry and not entry.undone:
        pacing.owe(visit, entry.channel, entry.told())


def posted(visit: Visit, sent: Owed, delay: int) -> None:
    """`delay` is how long Discord held the post back. That time is not the players'."""
    pace = pacing.pace_of(visit, visit.channel)
    if delay > _HELD_BACK:
        remind_at, lapse_at = (at and at + delay for at in (pace.remind_at, pace.lapse_at))
        pacing.change(visit, visit.channel, remind_at=remind_at, lapse_at=lapse_at)
    owed = pace.owed
    if owed:
        rest = None if owed.id == sent.id else replace(owed, events=owed.events[len(sent.events) :])
        pacing.change(visit, visit.channel, owed=rest)


def not_posted(visit: Visit, *, gone: bool) -> None:
    owed = pacing.pace_of(visit, visit.channel).owed
    if owed:
        wait = pacing.RETRIES[owed.failures : owed.failures + 1]
        retry_at = visit.caller.now + wait[0] if wait else 0
        pacing.change(
            visit, visit.channel, gone=gone, owed=replace(owed, retry_at=retry_at, failures=owed.failures + 1)
        )

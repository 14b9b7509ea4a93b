"""What the timer does to one channel: remind, let a turn lapse, and keep track of its posts."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.play import run_command
from bot.play.context import Context
from bot.play.run_command import Outcome
from bot.play.schedule import schedules
from bot.store.kinds import PendingPost
from engine.model.commands import Lapse

_HELD_BACK = 10
_LATE = 15 * 60
"""A deadline found later than this passed while the bot was down, asleep or cut off."""


@dataclass(frozen=True)
class Post:
    pending: PendingPost
    outcome: Outcome | None  # None once the fight is over


def advance(context: Context, awake_since: int, *, archived: bool) -> Post | None:
    """Do what is due, and return what should now be posted."""
    channel, now, fight = context.channel, context.caller.now, context.fight
    schedule = schedules.schedule_of(context, channel)
    if not schedule.due or schedule.due > now:
        return None
    if not fight:
        schedules.keep_time(context, channel)
    elif not schedule.pending:
        settings, overdue = fight.settings, 0 < schedule.lapse_at <= now
        # Once a turn only: a thread that archives itself within the hour would otherwise never lapse.
        reopening = archived and not schedule.reopened
        if overdue and (reopening or schedule.lapse_at <= awake_since or now - schedule.lapse_at > _LATE):
            fresh = now + settings.deadline
            schedules.change(
                context, channel, remind_at=0, lapse_at=fresh, reopened=schedule.reopened or archived
            )
            schedules.post_later(context, channel, (), reminder=True)
        elif overdue and any(fight.seats[who].controller for who in fight.up):
            schedules.change(context, channel, remind_at=0, lapse_at=0)
            schedules.post_later(context, channel, run_command.perform_in_fight(context, Lapse()).events)
        elif overdue:
            # Monsters wait for the GM, who has been reminded, so the fight goes quiet.
            schedules.change(context, channel, remind_at=0, lapse_at=0)
        else:
            # A reminder that comes late still leaves its full warning.
            schedules.change(
                context,
                channel,
                remind_at=0,
                lapse_at=schedule.lapse_at and schedule.lapse_at + now - schedule.remind_at,
            )
            schedules.post_later(context, channel, (), reminder=True)
    pending = schedules.schedule_of(context, channel).pending
    if not pending:
        return None
    if not pending.reminder or pending.failures:
        schedules.keep_time(context, channel, afresh=True)
    # If the bot dies before it hears back, this is tried again under the same nonce.
    schedules.change(context, channel, pending=replace(pending, retry_at=now + schedules.RETRIES[0]))
    return Post(
        pending, run_command.look(context, context.fight.game, fight=context.fight) if context.fight else None
    )


def recover(context: Context, key: str) -> None:
    """The bot died with this step's reply unsent, if the step was saved at all."""
    entry = context.journal.by_key(key)
    if entry and not entry.undone:
        schedules.post_later(context, entry.channel, entry.told())


def posted(context: Context, sent: PendingPost, delay: int) -> None:
    """`delay` is how long Discord held the post back. That time is not the players'."""
    schedule = schedules.schedule_of(context, context.channel)
    if delay > _HELD_BACK:
        remind_at, lapse_at = (at and at + delay for at in (schedule.remind_at, schedule.lapse_at))
        schedules.change(context, context.channel, remind_at=remind_at, lapse_at=lapse_at)
    pending = schedule.pending
    if pending:
        rest = None if pending.id == sent.id else replace(pending, events=pending.events[len(sent.events) :])
        schedules.change(context, context.channel, pending=rest)


def not_posted(context: Context, *, gone: bool) -> None:
    pending = schedules.schedule_of(context, context.channel).pending
    if pending:
        wait = schedules.RETRIES[pending.failures : pending.failures + 1]
        retry_at = context.caller.now + wait[0] if wait else 0
        schedules.change(
            context,
            context.channel,
            gone=gone,
            pending=replace(pending, retry_at=retry_at, failures=pending.failures + 1),
        )

"""A channel's deadlines, and what it is still owed."""

from collections.abc import Sequence

from msgspec.structs import replace

from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import FIGHTS, PACES, Owed, Pace
from gritbot.engine.core.events import Event

RETRIES = (60, 300, 1800, 7200, 21600, 86400, 86400, 86400)
"""Seconds between tries at a post. After the last, it waits until someone uses the channel."""
_MOST_OWED = 400


def pace_of(visit: Visit, channel: int) -> Pace:
    return visit.records.get(PACES, channel) or Pace()


def change(visit: Visit, channel: int, **changes: object) -> None:
    pace = replace(pace_of(visit, channel), **changes)
    visit.records.put(PACES, channel, None if pace == Pace() else pace)


def keep_time(visit: Visit, channel: int, *, afresh: bool = False) -> None:
    """Start the clock if the turn is a new one, and stop it if no turn is running."""
    fight, now = visit.records.get(FIGHTS, channel), visit.caller.now
    visit.fight_channels.add(channel)
    if not fight or not fight.round or fight.paused:
        change(visit, channel, turn=(), remind_at=0, lapse_at=0, reopened=False)
        return
    reminder, deadline = fight.settings.reminder, fight.settings.deadline
    turn = (fight.turn, reminder, deadline)
    if afresh or turn != pace_of(visit, channel).turn:
        change(
            visit,
            channel,
            turn=turn,
            remind_at=reminder and now + reminder,
            lapse_at=deadline and now + deadline,
            reopened=False,
        )


def owe(visit: Visit, channel: int, events: Sequence[Event], *, reminder: bool = False) -> None:
    """Have the timer post these. No deadline runs until it has."""
    old = pace_of(visit, channel).owed
    told = (*(old.events if old else ()), *(event for event in events if not event.secret))[-_MOST_OWED:]
    owed = Owed(visit.new_id(), told, reminder and not old, visit.caller.now)
    change(visit, channel, owed=owed)


def channel_is_alive(visit: Visit) -> None:
    """Someone has used the channel, so a post that was given up on is worth another try."""
    pace, now = pace_of(visit, visit.channel), visit.caller.now
    if pace.gone:
        change(visit, visit.channel, gone=False)
    # One that is about to be tried anyway is left alone, or every command would cost a refused request.
    if pace.owed and not 0 < pace.owed.retry_at <= now + RETRIES[0]:
        change(visit, visit.channel, owed=replace(pace.owed, retry_at=now, failures=0))

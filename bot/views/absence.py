"""Who is away, and where a member is awaited."""

from collections.abc import Sequence

from bot.play.schedule.absence import Absence, Awaited
from bot.views.reply import Reply
from bot.views.text import clip, escape, person, when


def absence_reply(absence: Absence) -> Reply:
    if not absence.until:
        return Reply([f"{person(absence.member, absence.name)} is back."])
    return Reply(
        [
            f"{person(absence.member, absence.name)} is away until {when(absence.until, 'f')}.",
            "-# Their turns pass at once, by standing order. `/away until:back` ends it.",
        ]
    )


def turns_reply(guild: int, awaited: Sequence[Awaited]) -> Reply:
    lines = [
        f"- [Round {each.round}](https://discord.com/channels/{guild}/{each.channel}) in <#{each.channel}>: "
        + escape(clip(", ".join(each.names), 200))
        + (" · paused" if each.paused else f" · due {when(each.lapse_at)}" if each.lapse_at else "")
        for each in awaited
    ]
    return Reply(
        ["You are awaited:", *lines] if lines else ["Nobody is waiting for you on this server."], True
    )

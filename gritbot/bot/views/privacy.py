"""What `/privacy` says."""

import gzip

from gritbot.bot.play.privacy import Erasure
from gritbot.bot.store.backups import KEPT_DAYS
from gritbot.bot.views.reply import Button, File, Reply, control_id

_PLAIN_UP_TO = 8 * 2**20


def _unread(count: int) -> list[str]:
    return [f"{count} damaged data file(s) could not be searched. Tell whoever hosts the bot."] * bool(count)


def _backups(days: int) -> str:
    return f"The bot's backups keep it for up to {max(days, KEPT_DAYS) + 1} more days."


def _reach(partial: bool) -> list[str]:
    advice = (
        "This bot may keep some servers on other machines. If one of yours is not counted, repeat this there."
    )
    return [advice] * partial


def export_reply(data: bytes, unread: int, *, sharded: bool) -> Reply:
    file = (
        File("my-data.json", data)
        if len(data) <= _PLAIN_UP_TO
        else File("my-data.json.gz", gzip.compress(data, 3))
    )
    return Reply(
        ["All that the bot stores about you.", *_unread(unread), *_reach(sharded)], True, files=[file]
    )


def confirm_reply(member: int, now: int, backup_days: int) -> Reply:
    lines = [
        "This erases your characters, settings and steps **on every server**, and cannot be undone.",
        f"{_backups(backup_days)} Messages already posted stay in Discord.",
        "-# To keep a copy first: `/privacy export`, or `/char export` for each character.",
    ]
    return Reply(lines, True, rows=[[Button("Erase everything", control_id("erase", member, now), "danger")]])


def erased_reply(erasure: Erasure, backup_days: int, *, sharded: bool) -> Reply:
    lines = [
        f"Your data is erased from {erasure.done} server{'s' * (erasure.done != 1)}. {_backups(backup_days)}"
    ]
    lines += [f"It goes from {erasure.pending} more within the hour."] * bool(erasure.pending)
    return Reply([*lines, *_unread(erasure.unread), *_reach(sharded)], True)

"""Copies of the guilds' files: daily ones, `gritbot backup`, `restore` and `check`. All of these block."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

import msgspec

from gritbot.bot.store import migrate
from gritbot.bot.store.errors import TooNew
from gritbot.bot.store.folder import SUFFIX, Folder, companions, copy_database, make_private_folder, opened
from gritbot.bot.store.kinds import KINDS

KEPT_DAYS = 14
_DAY = 86400
Problems = dict[int, str]


def _changed_at(path: Path) -> int:
    """Opening a file makes an empty log, which is no change."""
    stats = [each.stat() for each in companions(path)[:2] if each.exists()]
    return max(stat.st_mtime_ns for stat in stats if stat.st_size or stat is stats[0])


def daily(folder: Folder, guild: int, now: int, kept_days: int = KEPT_DAYS) -> None:
    """One copy a day while the guild changes. Copies expire, but for the newest daily one."""
    home, source = folder.backups(guild), folder.guild(guild)
    today = home / f"{time.strftime('%Y-%m-%d', time.gmtime(now))}{SUFFIX}"
    dailies = sorted(home.glob(f"[0-9]*{SUFFIX}"))
    changed = _changed_at(source)
    if not today.exists() and (not dailies or dailies[-1].stat().st_mtime_ns < changed):
        copy_database(source, today)
        os.utime(today, ns=(changed, changed))
        dailies.append(today)
    oldest = time.strftime("%Y-%m-%d", time.gmtime(now - kept_days * _DAY))
    for path in dailies[:-1]:
        if path.stem <= oldest:
            path.unlink()
    for path in home.glob(f"[a-z]*{SUFFIX}*"):
        if path.stat().st_mtime < now - kept_days * _DAY:
            path.unlink()


def purge(folder: Folder, guild: int) -> None:
    shutil.rmtree(folder.backups(guild), ignore_errors=True)
    for path in reversed(companions(folder.guild(guild))):
        path.unlink(missing_ok=True)


def back_up(folder: Folder, target: Path) -> tuple[int, Problems]:
    problems: Problems = {}
    guilds = folder.guild_ids()
    make_private_folder(target)
    for guild in guilds:
        try:
            copy_database(folder.guild(guild), Folder(target).guild(guild))
        except (sqlite3.Error, OSError) as error:
            problems[guild] = str(error)
    return len(guilds) - len(problems), problems


def problem_with(path: Path) -> str:
    """Why a guild's file cannot be used, or ""."""
    try:
        with opened(path) as connection:
            if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                return str(verdict)
            (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
            if migrate.is_current(revision):
                for kind, document in connection.execute("SELECT kind, doc FROM records"):
                    KINDS[kind].decode(document)
    except TooNew:
        return "saved by a newer Gritbot"
    except (sqlite3.Error, msgspec.DecodeError, KeyError, ImportError) as error:
        return f"damaged ({error})"
    return ""


def check(files: Iterable[tuple[int, Path]]) -> Problems:
    return {guild: problem for guild, path in files if (problem := problem_with(path))}


def found_in(source: Path) -> dict[int, Path]:
    """What a path offers to restore: a `gritbot backup` folder, the daily copies' folder, or one of those."""
    if source.is_file():
        name = source.stem if source.stem.isdecimal() else source.parent.name
        return {int(name): source} if name.isdecimal() else {}
    if guilds := Folder(source).guild_ids():
        return {guild: Folder(source).guild(guild) for guild in guilds}
    dailies = sorted([*source.glob(f"[0-9]*/[0-9]*{SUFFIX}"), *source.glob(f"[0-9]*{SUFFIX}")])
    return {guild: path for daily_copy in dailies for guild, path in found_in(daily_copy).items()}


def restore(folder: Folder, files: dict[int, Path], now: int) -> None:
    """The bot must be stopped. What is replaced is kept among the backups, damaged or not."""
    # A guild without a row in the index is due now, so no restored deadline is missed.
    if folder.index.exists():
        with opened(folder.index) as index, index:
            index.executemany("DELETE FROM due WHERE guild = ?", [(guild,) for guild in files])
    for guild, source in files.items():
        live = folder.guild(guild)
        incoming = live.with_suffix(".incoming")
        copy_database(source, incoming)
        make_private_folder(folder.backups(guild))
        kept = companions(folder.backups(guild) / f"before-restore-{now}{SUFFIX}")
        for old, aside in reversed(list(zip(companions(live), kept, strict=True))):
            if old.exists():
                old.replace(aside)
                os.utime(aside)
        incoming.replace(live)

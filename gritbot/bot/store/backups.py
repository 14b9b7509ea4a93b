"""Copies of the guilds' files: daily ones, `gritbot backup`, `restore` and `check`. All of these block."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import msgspec

from gritbot.bot.store import migrate
from gritbot.bot.store.errors import TooNew
from gritbot.bot.store.folder import SUFFIX, Folder, companions, copy_database, make_private_folder, opened
from gritbot.bot.store.index import digest
from gritbot.bot.store.kinds import KINDS
from gritbot.engine.core.events import Event

KEPT_DAYS = 14
_DAY = 86400
# Past every id of the days that are being lost, so that none of their buttons comes to life.
_SKIP_IDS = "UPDATE records SET doc = CAST(CAST(doc AS INTEGER) + 10000000 AS BLOB) WHERE kind = 'serial'"
Problems = dict[int, str]


def _changed_at(path: Path) -> int:
    """Opening a file makes an empty log, which is no change."""
    stats = [each.stat() for each in companions(path)[:2] if each.exists()]
    return max(stat.st_mtime_ns for stat in stats if stat.st_size or stat is stats[0])


def daily(folder: Folder, guild: int, now: int, kept_days: int = KEPT_DAYS) -> None:
    """One copy a day while the guild changes. A copy is kept until the next one is `kept_days` old."""
    home, source = folder.backups(guild), folder.guild(guild)
    today = home / f"{_day(now)}{SUFFIX}"
    dailies, changed = sorted(home.glob(f"[0-9]*{SUFFIX}")), _changed_at(source)
    expired = [old for old, new in pairwise(dailies) if new.stem <= _day(now - kept_days * _DAY)]
    others = (path for path in home.glob(f"[a-z]*{SUFFIX}*") if path.stat().st_mtime < now - KEPT_DAYS * _DAY)
    for path in [*(expired if kept_days else dailies), *others]:
        path.unlink()
    if kept_days and not today.exists() and (not dailies or dailies[-1].stat().st_mtime_ns < changed):
        copy_database(source, today)
        os.utime(today, ns=(changed, changed))


def _day(seconds: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(seconds))


def copy_before_import(folder: Folder, guild: int, now: int) -> None:
    copy_database(folder.guild(guild), folder.backups(guild) / f"before-import-{now}{SUFFIX}")
    # The first stays too: it is the one from before a run of bad imports.
    for path in sorted(folder.backups(guild).glob(f"before-import-*{SUFFIX}"))[1:-2]:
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
                for (events,) in connection.execute("SELECT events FROM journal"):
                    msgspec.json.decode(events, type=list[Event])
    except TooNew:
        return "saved by a newer Gritbot"
    except (sqlite3.Error, msgspec.DecodeError, KeyError, ImportError) as error:
        return f"damaged ({error})"
    return ""


def missing(folder: Folder) -> Problems:
    """Guilds that have backups and no file."""
    lost = found_in(folder.root / "backups").keys() - set(folder.guild_ids())
    return dict.fromkeys(lost, "its file is missing, though it has backups")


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


def _tell_index(folder: Folder, guild: int, copy: sqlite3.Connection) -> None:
    """The guild is due now, and whoever has been erased since the copy was made is erased again."""
    (made,) = copy.execute("SELECT coalesce(max(at), 0) FROM journal").fetchone()
    members = [member for (member,) in copy.execute("SELECT id FROM records WHERE kind = 'member'")]
    try:
        with opened(folder.index) as index, index:
            since = {
                row[0]
                for row in index.execute(
                    "SELECT digest FROM erased WHERE guild = ? AND at >= ?", (guild, made)
                )
            }
            index.executemany(
                "INSERT OR IGNORE INTO erasures VALUES (?, ?)",
                [(guild, m) for m in members if digest(m) in since],
            )
            index.execute("DELETE FROM due WHERE guild = ?", (guild,))
    except sqlite3.DatabaseError:
        for path in companions(folder.index):
            path.unlink(missing_ok=True)


def restore(folder: Folder, files: dict[int, Path], now: int) -> None:
    """The bot must be stopped. What is replaced is kept among the backups, damaged or not."""
    for guild, source in files.items():
        live = folder.guild(guild)
        incoming = live.with_suffix(".incoming")
        copy_database(source, incoming)
        with opened(incoming) as copy, copy:
            copy.execute(_SKIP_IDS)
            _tell_index(folder, guild, copy)
        make_private_folder(folder.backups(guild))
        kept = companions(folder.backups(guild) / f"before-restore-{now}{SUFFIX}")
        for old, aside in reversed(list(zip(companions(live), kept, strict=True))):
            if old.exists():
                old.replace(aside)
                os.utime(aside)
        incoming.replace(live)

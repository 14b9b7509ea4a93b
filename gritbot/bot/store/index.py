"""One small file for all guilds: a lower bound on when each needs the timer, and chores between processes.

Losing it loses no game data: a guild without a row counts as due now.
"""

import asyncio
import hashlib
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

import aiosqlite

from gritbot.bot.store.errors import Damaged, explain
from gritbot.bot.store.folder import Folder, companions, make_private_folder

log = logging.getLogger(__name__)
NOW = 1
NEVER = 0

_SCHEMA = """
PRAGMA journal_mode=WAL;
PRAGMA synchronous=FULL;
PRAGMA secure_delete=ON;
CREATE TABLE IF NOT EXISTS due (guild INTEGER PRIMARY KEY, at INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS removed (guild INTEGER PRIMARY KEY, at INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS erasures (guild INTEGER, member INTEGER, PRIMARY KEY (guild, member));
CREATE TABLE IF NOT EXISTS erased (guild INTEGER, digest BLOB, at INTEGER NOT NULL, PRIMARY KEY (guild, digest));
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""


def digest(member: int) -> bytes:
    return hashlib.sha256(str(member).encode()).digest()


class Index:
    """Connects on first use, and tries again after a failure, so a disk that recovers needs no restart."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._connection: aiosqlite.Connection | None = None
        self._connecting = asyncio.Lock()

    async def _connect(self) -> aiosqlite.Connection:
        make_private_folder(self._folder.root)
        # Never touch an existing file: closing any descriptor drops this process's SQLite locks on it.
        if not self._folder.index.exists():
            self._folder.index.touch(0o600)
        connection = await aiosqlite.connect(self._folder.index, timeout=10, isolation_level=None)
        try:
            await connection.executescript(_SCHEMA + "SELECT count(at) FROM due;")
        except BaseException:
            await connection.close()
            raise
        return connection

    async def _connected(self) -> aiosqlite.Connection:
        async with self._connecting:
            try:
                self._connection = self._connection or await self._connect()
            except sqlite3.DatabaseError as error:
                if not isinstance(explain(error), Damaged):
                    raise
                log.warning("The index is damaged, and will be rebuilt from the guilds' files")
                for path in companions(self._folder.index):
                    path.unlink(missing_ok=True)
                self._connection = await self._connect()
            return self._connection

    async def close(self) -> None:
        if self._connection:
            await self._connection.close()
            self._connection = None

    async def _run(self, statement: str, *values: object) -> Iterable[Sequence[Any]]:
        return await (self._connection or await self._connected()).execute_fetchall(statement, values)

    async def due(self) -> dict[int, int]:
        return {row[0]: row[1] for row in await self._run("SELECT guild, at FROM due")}

    async def set_due(self, guild: int, at: int) -> None:
        await self._run("INSERT OR REPLACE INTO due VALUES (?, ?)", guild, at)

    async def removed(self) -> dict[int, int]:
        """When the bot was first seen to be gone from each guild."""
        return {row[0]: row[1] for row in await self._run("SELECT guild, at FROM removed")}

    async def set_removed(self, guild: int, at: int | None) -> None:
        if at is None:
            await self._run("DELETE FROM removed WHERE guild = ?", guild)
        else:
            await self._run("INSERT OR REPLACE INTO removed VALUES (?, ?)", guild, at)

    async def erasures(self) -> list[tuple[int, int]]:
        return [(row[0], row[1]) for row in await self._run("SELECT guild, member FROM erasures")]

    async def request_erasure(self, guild: int, member: int) -> None:
        await self._run("INSERT OR IGNORE INTO erasures VALUES (?, ?)", guild, member)

    async def finish_erasure(self, guild: int, member: int, at: int) -> None:
        """A digest stays, so that restoring an older backup erases them again."""
        await self._run("INSERT OR REPLACE INTO erased VALUES (?, ?, ?)", guild, digest(member), at)
        await self._run("DELETE FROM erasures WHERE guild = ? AND member = ?", guild, member)

    async def forget(self, guild: int) -> None:
        for table in ("due", "removed", "erasures", "erased"):
            await self._run(f"DELETE FROM {table} WHERE guild = ?", guild)

    async def fact(self, name: str) -> str:
        return next(
            (str(row[0]) for row in await self._run("SELECT value FROM facts WHERE name = ?", name)), ""
        )

    async def set_fact(self, name: str, value: str) -> None:
        await self._run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

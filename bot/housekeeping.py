"""The hourly chores: erasures that other processes asked for, daily backups, and guilds that removed the bot."""

import asyncio
import logging
from collections.abc import Awaitable

import discord

from bot.delivery.messages import now
from bot.play.durations import DAY
from bot.play.server import privacy
from bot.play.service import Service
from bot.store import backups, parts
from bot.store.files import remove_partials

log = logging.getLogger(__name__)
AFTER_REMOVAL = 30 * DAY
UNUSED_WITHOUT_THE_BOT = 730 * DAY
"""Discord never says when an app that was installed for its commands alone is removed."""
_FIRST, _EVERY = 600, 3600


class Housekeeping:
    def __init__(self, client: discord.Client, service: Service, backup_days: int) -> None:
        self._client = client
        self._service = service
        self._store = service.store
        self._backup_days = backup_days
        self._alarm: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._used_at: dict[int, int] = {}  # guilds that lack the bot's user

    def start(self, delay: int = _FIRST) -> None:
        self._alarm = self._alarm or asyncio.get_running_loop().call_later(delay, self._ring)

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if self._alarm:
            self._alarm.cancel()

    async def note_removal(self, guild: int) -> None:
        if guild in self._store.due:
            self._used_at.pop(guild, None)
            await _logged(self._store.index.set_just_removed(guild, now()), guild)

    async def note_use_without_the_bot(self, guild: int) -> None:
        if guild in self._store.due and now() - self._used_at.get(guild, 0) > DAY:
            self._used_at[guild] = now()
            await _logged(self._store.index.set_used_without_the_bot(guild, now()), guild)

    def _ring(self) -> None:
        self._task = asyncio.create_task(self._sweep())

    async def _sweep(self) -> None:
        for chore in (self._erase, self._back_up, self._remove_leftovers, self._forget_removed):
            await _logged(chore())
        self._alarm = None
        self.start(_EVERY)

    async def _erase(self) -> None:
        for guild, member in await self._store.index.erasures():
            if guild in self._store.due:
                await _logged(privacy.erase_in(self._service, guild, member, now()), guild)
        await self._store.index.empty_log()

    async def _back_up(self) -> None:
        for guild in list(self._store.due):
            if self._store.folder.guild(guild).exists():
                copy = asyncio.to_thread(backups.daily, self._store.folder, guild, now(), self._backup_days)
                await _logged(copy, guild)

    async def _remove_leftovers(self) -> None:
        folder, owns = self._store.folder, self._store.owns

        def remove() -> None:
            parts.remove_stale(folder)
            # Another process may be writing those of its own guilds.
            for guild in {path.name.partition(".")[0] for path in folder.guilds.glob("[0-9]*.partial*")}:
                if owns(int(guild)):
                    remove_partials(folder.guilds, f"{guild}.*")

        await asyncio.to_thread(remove)

    async def _forget_removed(self) -> None:
        """An unavailable guild stays in the client's list, so an outage is never taken for removal."""
        index, application = self._store.index, str(self._client.application_id)
        if not await index.fact("application"):
            await index.set_fact("application", application)
        if await index.fact("application") != application:
            # Under another bot's token every guild would look removed.
            log.warning(
                "This data was another application's, so no guild's is deleted. To adopt it, delete index.db."
            )
            return
        if not self._client.is_ready():
            return
        joined, removed = await index.joined(), await index.removed()
        present = {guild for guild in self._store.due if self._client.get_guild(guild)}
        if present - joined:
            await index.add_joined(present - joined)
        for guild in present & removed.keys():
            await index.set_removed(guild, None)
        for guild in self._store.due.keys() - present:
            if guild not in removed:
                await index.set_removed(guild, now())
            elif now() - removed[guild] >= (AFTER_REMOVAL if guild in joined else UNUSED_WITHOUT_THE_BOT):
                await _logged(self._purge(guild), guild)

    async def _purge(self, guild_id: int) -> None:
        try:
            await self._client.fetch_guild(guild_id, with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            async with self._store.guild(guild_id) as guild:
                # It may have been used since the sweep began, or while the index could not be written.
                if now() - self._used_at.get(guild_id, 0) < UNUSED_WITHOUT_THE_BOT:
                    return
                await guild.close()
                await asyncio.to_thread(backups.purge, self._store.folder, guild_id)
                del self._store.due[guild_id]
                await self._store.index.forget(guild_id)
            log.info("Deleted the data of a guild that removed the bot", extra={"guild": guild_id})


async def _logged(chore: Awaitable[object], guild: int = 0) -> None:
    try:
        await chore
    except Exception:
        log.warning("A chore failed", exc_info=True, extra={"guild": guild})

"""The running bot, as its cogs see it."""

import asyncio
import logging
from collections import Counter, OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import discord

from gritbot.bot.delivery.messages import now
from gritbot.bot.delivery.timer import Timer
from gritbot.bot.delivery.tracker import Trackers
from gritbot.bot.housekeeping import Housekeeping
from gritbot.bot.play import deadlines
from gritbot.bot.play.service import Service, UseCase
from gritbot.bot.play.visit import Caller
from gritbot.bot.store.backups import KEPT_DAYS
from gritbot.bot.store.errors import StoreError
from gritbot.bot.store.folder import Folder
from gritbot.bot.store.store import Store
from gritbot.bot.workers import Workers
from gritbot.engine.dice import Dice

log = logging.getLogger(__name__)
_REMEMBERED = 10_000
_GOODBYE = 10


@dataclass(frozen=True)
class Config:
    """With no shard count, Discord's recommendation is used, and this process runs every shard."""

    data: Path
    dice: Dice
    shard_count: int | None = None
    shard_ids: tuple[int, ...] = ()
    backup_days: int = KEPT_DAYS

    def owns(self, guild: int) -> bool:
        return not self.shard_ids or (guild >> 22) % (self.shard_count or 1) in self.shard_ids


class Bot(discord.AutoShardedClient):
    service: Service
    trackers: Trackers

    def __init__(self, config: Config) -> None:
        shards: dict[str, object] = {
            "shard_count": config.shard_count,
            "shard_ids": list(config.shard_ids) or None,
        }
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
            **shards,  # type: ignore[arg-type]
        )
        self.config = config
        self.workers = Workers()
        self.answered: Counter[str] = Counter()
        self.seconds_answering = 0.0
        self.answering: set[asyncio.Task[object]] = set()
        self.searching = asyncio.Lock()  # one walk through every guild's file, or one import, at a time
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._chores: tuple[Timer, Housekeeping] | None = None

    async def setup_hook(self) -> None:
        self.service = Service(await Store.open(Folder(self.config.data), self.config.owns), self.config.dice)
        await self._recover_unsent()
        self.trackers = Trackers(self, self.service)
        self._chores = (
            Timer(self, self.service, self.trackers),
            Housekeeping(self, self.service, self.config.backup_days),
        )

    async def _recover_unsent(self) -> None:
        store = self.service.store
        for guild, key in store.unsent.left_over():
            if store.owns(guild):
                with suppress(StoreError):
                    recover: UseCase[None] = partial(deadlines.recover, key=key)
                    await self.service.run(Caller(guild, 0, "", now()), recover)
                    store.unsent.discard(guild, key)

    async def on_ready(self) -> None:
        for chore in self._chores or ():
            chore.start()
        log.info("Ready, on %d servers", len(self.guilds))

    def is_new(self, interaction: int) -> bool:
        """Discord may deliver an interaction twice. Across a restart, the journal's keys decide."""
        if interaction in self._seen:
            return False
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    async def wind_down(self) -> None:
        """Finish what has been started, then close the files."""
        chores, self._chores = self._chores, None
        if self.answering:
            await asyncio.wait(self.answering, timeout=_GOODBYE)
        self.workers.close()
        if chores:
            for chore in chores:
                await chore.stop()
            await self.service.store.close()

    @property
    def stopping(self) -> bool:
        return self._chores is None

    async def close(self) -> None:
        await self.wind_down()
        await super().close()

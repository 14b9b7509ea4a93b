"""One alarm for every guild's reminders, deadlines and undelivered posts."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from gritbot.bot.delivery.channels import GONE, SEND_ERRORS, find_channel, is_cut_off
from gritbot.bot.delivery.messages import message_options, now
from gritbot.bot.delivery.tracker import Trackers
from gritbot.bot.play import deadlines
from gritbot.bot.play.service import Service
from gritbot.bot.play.visit import Caller
from gritbot.bot.store.errors import StoreError
from gritbot.bot.store.index import NEVER
from gritbot.bot.store.kinds import PACES
from gritbot.bot.views.fights import post_reply

log = logging.getLogger(__name__)
_PATIENCE = 30
_AT_ONCE = 8
_AFTER_A_FAULT = 3600


class Timer:
    def __init__(self, client: discord.AutoShardedClient, service: Service, trackers: Trackers) -> None:
        self._client = client
        self._service = service
        self._store = service.store
        self._trackers = trackers
        self._awake_since = 0
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = 0
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if not self._awake_since:
            self._awake_since = now()
            self._store.on_earlier = self._wake_by
            self._rearm()

    async def stop(self) -> None:
        self._awake_since = 0
        if self._alarm:
            self._alarm.cancel()
        if self._task:
            await self._task

    def _rearm(self) -> None:
        self._task = None
        if earliest := min(filter(None, self._store.due.values()), default=NEVER):
            self._wake_by(earliest)

    def _wake_by(self, at: int) -> None:
        if self._task or not self._awake_since or (self._alarm and self._alarm_at <= at):
            return
        if self._alarm:
            self._alarm.cancel()
        delay = at - discord.utils.utcnow().timestamp()
        if delay <= 0:
            self._ring()
        else:
            self._alarm, self._alarm_at = asyncio.get_running_loop().call_later(delay, self._ring), at

    def _ring(self) -> None:
        self._alarm, self._task = None, asyncio.create_task(self._sweep())

    async def _sweep(self) -> None:
        moment = now()
        due = [guild for guild, at in self._store.due.items() if 0 < at <= moment]

        async def work() -> None:
            while due and self._awake_since:
                await self._serve_safely(due.pop())

        try:
            await asyncio.gather(*(work() for _ in range(min(_AT_ONCE, len(due)))))
        finally:
            self._rearm()

    async def _serve_safely(self, guild: int) -> None:
        """Whatever goes wrong in one guild, the others are served, and it is not retried in a loop."""
        try:
            await self._serve(guild)
        except Exception as error:
            level = logging.WARNING if isinstance(error, StoreError) else logging.ERROR
            log.log(level, "The timer failed for a guild", exc_info=True, extra={"guild": guild})
            self._store.due[guild] = now() + _AFTER_A_FAULT

    async def _serve(self, guild_id: int) -> None:
        for channel in await self._due_channels(guild_id):
            moment = now()
            caller = Caller(guild_id, channel, f"timer:{channel}:{moment}", moment, "a missed deadline")
            since = moment if is_cut_off(self._client, guild_id, channel) else self._awake_since
            if post := await self._service.run(caller, partial(deadlines.advance, awake_since=since)):
                await self._post(caller, post)
        await self._due_channels(guild_id)

    async def _due_channels(self, guild_id: int) -> list[int]:
        """With none due, move the guild's entry in the index on to its next time."""
        async with self._store.guild(guild_id) as guild:
            times = {channel: pace.due for channel, pace in (await guild.records()).items(PACES) if pace.due}
            earliest, moment = min(times.values(), default=NEVER), now()
            if (not earliest or earliest > moment) and earliest != self._store.due.get(guild_id):
                await self._store.set_due(guild_id, earliest)
        return [channel for channel, at in times.items() if at <= moment]

    async def _post(self, caller: Caller, post: deadlines.Post) -> None:
        """The library would sleep through any rate limit, and hold up every other guild."""
        try:
            async with asyncio.timeout(_PATIENCE):
                sent = await self._send(caller, post)
        except SEND_ERRORS as error:
            log.info(
                "A post was not delivered: %r",
                error,
                extra={"guild": caller.guild, "channel": caller.channel},
            )
            await self._service.run(
                caller, partial(deadlines.not_posted, gone=getattr(error, "code", 0) in GONE)
            )
            return
        done = partial(deadlines.posted, sent=post.owed) if sent else partial(deadlines.not_posted, gone=True)
        await self._service.run(caller, done)
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await self._trackers.refresh(caller.guild, caller.channel, may_pin=False)

    async def _send(self, caller: Caller, post: deadlines.Post) -> bool:
        channel = await find_channel(self._client, caller.channel)
        # An imported file could name any channel that the bot can see.
        guild = getattr(channel, "guild", None)
        if not isinstance(channel, discord.abc.Messageable) or not guild or guild.id != caller.guild:
            return False
        nonce = f"{caller.channel % 10**12}-{post.owed.id % 10**12}"
        await channel.send(**message_options(post_reply(post)), nonce=nonce)
        return True

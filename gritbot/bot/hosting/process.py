"""`gritbot run`: connect, serve, and stop cleanly on a signal."""

import asyncio
import gc
import logging
import os
import signal
from contextlib import AsyncExitStack, suppress

import aiohttp
import discord

from gritbot.bot.client import Gritbot
from gritbot.bot.context import Config
from gritbot.bot.hosting import health, logs
from gritbot.bot.hosting.settings import Settings
from gritbot.bot.store.claims import claim
from gritbot.bot.store.folder import Folder
from gritbot.engine.dice import SystemDice

log = logging.getLogger(__name__)


def run(settings: Settings, token: str) -> int:
    """The exit status: 2 for what a restart cannot fix."""
    os.umask(0o077)
    logs.set_up(token, settings.log_format, settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with claim(Folder(settings.data), settings.shard_count, settings.shards):
        try:
            asyncio.run(_serve(settings, token))
        except discord.LoginFailure:
            log.error(
                "Discord refused DISCORD_TOKEN. Reset it on the Developer Portal's Bot page, and copy it again."
            )
            return 2
        except (aiohttp.ClientError, discord.DiscordException, OSError) as error:
            log.error("Could not start or stay connected: %s", error)
            return 1
    log.info("Stopped")
    return 0


async def _freeze_when_ready(bot: Gritbot) -> None:
    """The code and the cache of guilds live for ever, and looking through them would stall every command."""
    await bot.wait_until_ready()
    gc.freeze()


async def _serve(settings: Settings, token: str) -> None:
    bot = Gritbot(
        Config(settings.data, SystemDice(), settings.shard_count, settings.shards, settings.backup_days)
    )
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        if settings.health_port:
            stack.push_async_callback(
                (await health.serve(bot, settings.health_host, settings.health_port)).cleanup
            )
        log.info("Data is in %s", settings.data)
        stack.callback(asyncio.create_task(_freeze_when_ready(bot)).cancel)
        serving, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if serving.done():
            serving.result()
        await bot.wind_down()
        serving.cancel()
        await asyncio.wait([serving])

"""Telling Discord which commands there are. The bot serves whether or not that has worked."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.delivery.channels import SEND_ERRORS

log = logging.getLogger(__name__)
GUILD_INSTALL, USER_INSTALL = 0, 1
_OTHERS_DMS = 2
_RETRIES = (10, 60, 300, 1800, 3600)


def installs_of(application: discord.AppInfo) -> set[int]:
    """The ways to install it that the Developer Portal has switched on. With none listed, there is only one."""
    configs = {
        GUILD_INSTALL: application.guild_integration_config,
        USER_INSTALL: application.user_integration_config,
    }
    return {install for install, config in configs.items() if config is not None} or {GUILD_INSTALL}


def declared(tree: app_commands.CommandTree[Any], installs: set[int]) -> list[dict[str, Any]]:
    """Discord refuses all the commands if one names a way to install that the application lacks."""
    commands = []
    for command in (each.to_dict(tree) for each in tree.get_commands()):
        command["integration_types"] = [each for each in command["integration_types"] if each in installs]
        if USER_INSTALL not in installs:
            command["contexts"] = [each for each in command["contexts"] if each != _OTHERS_DMS]
        if command["integration_types"]:
            commands.append(command)
    return commands


async def register(tree: app_commands.CommandTree[Any]) -> None:
    """Tries until it works. It overwrites every command, so only one process may call it."""
    client, failures = tree.client, 0
    while True:
        try:
            application = await client.application_info()
            commands: Any = declared(tree, installs_of(application))
            await client.http.bulk_upsert_global_commands(application.id, commands)
        except SEND_ERRORS as error:
            wait = _RETRIES[min(failures, len(_RETRIES) - 1)]
            failures += 1
            log.warning(
                "Discord did not take the commands, so any from an earlier run stay. "
                "The next try is in %d seconds, and `gritbot doctor` may say more: %s",
                wait,
                error,
            )
            await asyncio.sleep(wait)
        else:
            log.info("The commands are registered")
            return

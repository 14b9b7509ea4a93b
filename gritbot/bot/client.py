"""Gritbot itself: the running bot with its commands."""

import logging

import discord
from discord import app_commands

from gritbot.bot import cogs
from gritbot.bot.cogs.answering import respond
from gritbot.bot.cogs.controls import on_control
from gritbot.bot.context import Bot, Config
from gritbot.bot.views.reply import Reply

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


class Tree(app_commands.CommandTree[Bot]):
    async def on_error(
        self, interaction: discord.Interaction[Bot], error: app_commands.AppCommandError, /
    ) -> None:
        """Only what fails before a command starts comes here, such as one that this version lacks."""

        async def fail() -> Reply:
            raise error

        await respond(interaction, fail)


class Gritbot(Bot):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in cogs.COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await super().setup_hook()
        # Syncing overwrites the whole tree, so only one process does it. Unchanged commands cost nothing.
        if not self.config.shard_ids or 0 in self.config.shard_ids:
            await self.tree.sync()
        log.info(
            "Invite the bot: %s", discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        )

    async def on_interaction(self, interaction: discord.Interaction[Bot]) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_control(interaction)

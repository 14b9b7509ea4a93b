"""The group that the other files here add to."""

from functools import partial

from discord import app_commands

from bot.cogs import options

group = app_commands.Group(name="fight", description="Fights, turn by turn")
command = partial(options.command, group=group)

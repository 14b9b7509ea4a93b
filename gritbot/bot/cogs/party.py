"""`/party`."""

from functools import partial

import discord
from discord import app_commands

from gritbot.bot.cogs import options
from gritbot.bot.cogs.answering import Interaction, play
from gritbot.bot.cogs.options import As, Game, person
from gritbot.bot.play import parties
from gritbot.bot.views.fights import step_reply
from gritbot.bot.views.reply import plain
from gritbot.bot.views.sheets import party_heading_reply, party_reply

group = app_commands.Group(name="party", description="This channel's party")
command = partial(options.command, group=group)


@command("Found a party here, with you as its GM")
async def start(i: Interaction, game: Game | None = None) -> None:
    await play(i, lambda visit: parties.start(visit, game), party_heading_reply)


@command("Join the party; its GMs can then run your character", as_="Which of your characters")
async def join(i: Interaction, as_: As | None = None) -> None:
    await play(i, lambda visit: parties.join(visit, as_), plain)


@command("Leave the party, and any fight of its")
async def leave(i: Interaction, as_: As | None = None) -> None:
    await play(i, lambda visit: parties.leave(visit, as_), step_reply)


@command("Everyone's health and resources")
async def show(i: Interaction) -> None:
    await play(i, parties.show, party_reply)


@command("Name another GM, or stand one down", member="Who", remove="They stop being a GM")
async def gm(i: Interaction, member: discord.User, remove: bool = False) -> None:
    await play(i, lambda visit: parties.set_gm(visit, *person(member), remove), party_heading_reply)


@command("Disband the party; its characters stay with their players")
async def disband(i: Interaction) -> None:
    await play(i, parties.disband, plain)

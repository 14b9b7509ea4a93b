"""The one path from an interaction to its answer, for commands and controls alike."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeAlias, TypeVar

import discord

from gritbot.bot.context import Bot
from gritbot.bot.delivery.channels import SEND_ERRORS
from gritbot.bot.delivery.messages import message_options, now
from gritbot.bot.play import pacing
from gritbot.bot.play.service import UseCase
from gritbot.bot.play.visit import Caller, Visit
from gritbot.bot.store.errors import AlreadyDone, StoreError
from gritbot.bot.views.reply import Reply, plain, refusal_reply
from gritbot.engine.refusal import Refusal

log = logging.getLogger(__name__)
Interaction: TypeAlias = discord.Interaction[Bot]
X = TypeVar("X")
PATIENCE = 1.5
"""Seconds before a slow command is acknowledged. Discord allows three."""


def has_data(interaction: Interaction) -> bool:
    """Not in a DM, nor on a server where only the member has installed the app."""
    only_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and not only_theirs


def caller_of(interaction: Interaction, label: str = "") -> Caller:
    user, channel, command = interaction.user, interaction.channel, interaction.command
    if not has_data(interaction):
        raise Refusal(
            "Characters and macros live on a server that has added the bot. Here, use plain dice.",
            "/roll 1d20+3",
        )
    return Caller(
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        key=str(interaction.id),
        now=now(),
        label=label or (f"/{command.qualified_name}" if command else ""),
        member=user.id,
        name=user.name,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else 0,
        admin=interaction.permissions.manage_guild,
        roles=[role.id for role in user.roles if role] if isinstance(user, discord.Member) else (),
    )


async def respond(
    interaction: Interaction,
    make_reply: Callable[[], Awaitable[Reply]],
    afterwards: Callable[[Reply, bool], Awaitable[None]] | None = None,
) -> None:
    """`afterwards` hears whether a reply that was not a refusal reached Discord."""
    bot, task, started = interaction.client, asyncio.current_task(), perf_counter()
    if not bot.is_new(interaction.id) or task is None:
        return
    bot.answering.add(task)
    task.add_done_callback(bot.answering.discard)
    deferring: list[asyncio.Task[object]] = []

    def defer() -> None:
        deferring.append(asyncio.create_task(interaction.response.defer(ephemeral=True, thinking=True)))

    alarm = asyncio.get_running_loop().call_later(PATIENCE, defer)
    try:
        reply, result = await _reply_or_refusal(interaction, make_reply)
    except AlreadyDone:
        return
    finally:
        alarm.cancel()
    delivered = False
    try:
        await (_send_late(interaction, reply, deferring[0]) if deferring else _send(interaction, reply))
        delivered = True
        if reply.aside:
            await interaction.followup.send(**message_options(reply.aside), ephemeral=True)
    except SEND_ERRORS as error:
        # A 400 means that we built a bad message; anything else is the weather.
        fault = getattr(error, "code", 0) == 50035
        log.log(
            logging.ERROR if fault else logging.INFO,
            "A reply was not delivered: %s",
            error,
            extra=_where(interaction),
        )
    bot.answered[result] += 1
    bot.seconds_answering += perf_counter() - started
    if afterwards and result == "ok":
        await afterwards(reply, delivered)


def _where(interaction: Interaction) -> dict[str, object]:
    command = interaction.command.qualified_name if interaction.command else "control"
    return {"guild": interaction.guild_id, "channel": interaction.channel_id, "command": command}


async def _reply_or_refusal(
    interaction: Interaction, make_reply: Callable[[], Awaitable[Reply]]
) -> tuple[Reply, str]:
    try:
        if interaction.client.stopping:
            raise Refusal("The bot is restarting, and nothing has changed. Try again in a moment.")
        return await make_reply(), "ok"
    except StoreError as error:
        log.warning("%s: %r", type(error).__name__, error.__cause__, extra=_where(interaction))
        return refusal_reply(error), "not_saved"
    except Refusal as refusal:
        return refusal_reply(refusal), "refused"
    except AlreadyDone:
        raise
    except Exception:
        log.exception("A command failed", extra=_where(interaction))
        return plain("Something went wrong in the bot, and its host has the details.", private=True), "failed"


async def _send(interaction: Interaction, reply: Reply) -> None:
    if reply.replaces:
        await interaction.response.edit_message(**message_options(reply, editing=True))
    else:
        await interaction.response.send_message(**message_options(reply), ephemeral=reply.private)


async def _send_late(interaction: Interaction, reply: Reply, deferring: Awaitable[object]) -> None:
    """The placeholder is private, and an edit pings nobody, so a public reply is a message of its own."""
    await deferring
    if reply.private:
        await interaction.edit_original_response(**message_options(reply, editing=True))
        return
    await interaction.edit_original_response(content="…")
    await interaction.followup.send(**message_options(reply))
    with suppress(discord.HTTPException):
        await interaction.delete_original_response()


async def play(
    interaction: Interaction,
    use_case: UseCase[X],
    view: Callable[[X], Reply],
    *,
    label: str = "",
    first: Callable[[Caller], Awaitable[None]] | None = None,
) -> None:
    """Run a use case, and reply with its view. `first` is for slow work that must not hold the guild's lock."""
    bot = interaction.client
    visits: list[Visit] = []

    def watched(visit: Visit) -> Any:
        visits.append(visit)
        return use_case(visit)

    async def make_reply() -> Reply:
        caller = caller_of(interaction, label)
        if first:
            await first(caller)
        return view(await bot.service.run(caller, watched))

    async def afterwards(reply: Reply, delivered: bool) -> None:
        visit = visits[0]
        guild, entry = visit.caller.guild, visit.entry
        if entry and not delivered and not reply.private:
            with suppress(StoreError):
                timer = Caller(guild, visit.channel, "", now())
                await bot.service.run(timer, lambda later: pacing.owe(later, visit.channel, entry.told()))
                bot.service.store.unsent.discard(guild, entry.key)
            return
        if entry and entry.fight:
            bot.service.store.unsent.discard(guild, entry.key)
        for channel in visit.fight_channels:
            may_pin = (
                channel == visit.channel
                and can_post(interaction)
                and interaction.app_permissions.pin_messages
            )
            await bot.trackers.refresh(guild, channel, may_pin=may_pin)

    await respond(interaction, make_reply, afterwards)


def can_post(interaction: Interaction) -> bool:
    """Whether the bot may speak here unasked, as reminders need."""
    allowed, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    return allowed.view_channel and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)

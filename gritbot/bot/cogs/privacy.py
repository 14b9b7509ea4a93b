"""`/privacy`."""

from discord import app_commands

from gritbot.bot.cogs.answering import Interaction, respond
from gritbot.bot.cogs.options import command
from gritbot.bot.delivery.messages import now
from gritbot.bot.play import privacy
from gritbot.bot.views.privacy import confirm_reply, erased_reply, export_reply
from gritbot.bot.views.reply import Reply
from gritbot.engine.refusal import Refusal

_CONFIRM_WITHIN = 15 * 60

# In DMs too, for someone who has left every server that holds their data.
group = app_commands.Group(
    name="privacy",
    description="Your own data",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
)


@command("Get all that the bot stores about you, on every server", group=group)
async def export(i: Interaction) -> None:
    async def make_reply() -> Reply:
        async with i.client.searching:
            return export_reply(
                *await privacy.export(i.client.service, i.user.id), sharded=bool(i.client.config.shard_ids)
            )

    await respond(i, make_reply)


@command("Erase all that the bot stores about you, on every server", group=group)
async def erase(i: Interaction) -> None:
    async def make_reply() -> Reply:
        return confirm_reply(i.user.id, now(), i.client.config.backup_days)

    await respond(i, make_reply)


async def erase_for_good(i: Interaction, member: int, asked_at: int) -> None:
    async def make_reply() -> Reply:
        if member != i.user.id or now() - asked_at > _CONFIRM_WITHIN:
            raise Refusal("That button has lapsed, and nothing was erased.", "/privacy erase")
        async with i.client.searching:
            erasure, config = await privacy.erase(i.client.service, member, now()), i.client.config
        return erased_reply(erasure, config.backup_days, sharded=bool(config.shard_ids))

    await respond(i, make_reply)

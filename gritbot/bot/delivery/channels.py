"""What Discord says of a channel."""

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
GONE = (10003, 10004)


async def find_channel(client: discord.Client, channel: int) -> object:
    """An archived thread is not in the cache."""
    return client.get_channel(channel) or await client.fetch_channel(channel)


async def is_closed(client: discord.Client, channel: int) -> bool:
    """Deleted, hidden from the bot, or a locked thread."""
    try:
        return bool(getattr(await find_channel(client, channel), "locked", False))
    except SEND_ERRORS as error:
        return isinstance(error, discord.NotFound | discord.Forbidden)


def is_cut_off(client: discord.AutoShardedClient, guild_id: int, channel: int) -> bool:
    """Whether, as far as the cache knows, nobody could be playing there now."""
    guild = client.get_guild(guild_id)
    shard = client.get_shard(guild.shard_id) if guild else None
    if guild is None or guild.unavailable or shard is None or shard.is_closed():
        return True
    return bool(getattr(guild.get_channel_or_thread(channel), "locked", False))

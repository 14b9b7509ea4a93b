"""Commands that take a file: check who asks and how big it is, and only then download it."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from gritbot.bot.cogs.answering import Interaction, play
from gritbot.bot.delivery.channels import SEND_ERRORS
from gritbot.bot.play.visit import Caller, Visit
from gritbot.bot.views.reply import Reply
from gritbot.engine.refusal import Refusal

P = TypeVar("P")
X = TypeVar("X")
MEGABYTE = 2**20


async def download(file: discord.Attachment, limit: int = MEGABYTE) -> bytes:
    if file.size > limit:
        raise Refusal(f"That file has {file.size:,} bytes, and the limit is {limit // MEGABYTE} MB.")
    try:
        return await file.read()
    except SEND_ERRORS:
        raise Refusal("Discord would not hand over that file. Upload it again.") from None


async def play_upload(
    i: Interaction,
    file: discord.Attachment,
    reader_for: Callable[[Visit], Callable[[bytes], P]],
    use_case: Callable[[Visit, P], X],
    view: Callable[[X], Reply],
) -> None:
    """`reader_for` authorises the caller and says how to read the file, which happens outside the lock."""
    parsed: list[P] = []

    async def fetch(caller: Caller) -> None:
        read = await i.client.service.read(caller, reader_for)
        parsed.append(await asyncio.to_thread(read, await download(file)))

    await play(i, lambda visit: use_case(visit, parsed[0]), view, first=fetch)

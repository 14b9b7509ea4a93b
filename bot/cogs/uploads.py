"""Commands that take a file: check who asks and how big it is, and only then download it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord

from bot.cogs.answering import Interaction, play, queue_for_workers
from bot.delivery.channels import SEND_ERRORS
from bot.play.context import Caller, Context
from bot.store.limits import MEGABYTE, in_megabytes
from bot.views.reply import Reply
from engine.refusal import Refusal

P = TypeVar("P")
X = TypeVar("X")


async def download(file: discord.Attachment, limit: int = MEGABYTE) -> bytes:
    if file.size > limit:
        raise Refusal(f"That file has {file.size:,} bytes, and the limit is {in_megabytes(limit)}.")
    try:
        return await file.read()
    except SEND_ERRORS:
        raise Refusal("Discord would not hand over that file. Upload it again.") from None


async def play_upload(
    i: Interaction,
    file: discord.Attachment,
    reader_for: Callable[[Context], Callable[[bytes], P]],
    use_case: Callable[[Context, P], X],
    view: Callable[[X], Reply],
) -> None:
    """`reader_for` authorises the caller and says how to read the file, which a worker then does."""
    parsed: list[P] = []

    async def fetch(caller: Caller) -> None:
        read = await i.client.service.read(caller, reader_for)
        asker = queue_for_workers(i)
        parsed.append(await i.client.workers.run(asker, partial(read, await download(file))))

    await play(i, lambda context: use_case(context, parsed[0]), view, first=fetch)

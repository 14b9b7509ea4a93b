"""Commands that take a file: check who asks and how big it is, and only then download it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord

from gritbot.bot.cogs.answering import Interaction, play, queue_for_workers
from gritbot.bot.delivery.channels import SEND_ERRORS
from gritbot.bot.play.visit import Caller, Visit
from gritbot.bot.store.limits import MEGABYTE, in_megabytes
from gritbot.bot.views.reply import Reply
from gritbot.engine.refusal import Refusal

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
    reader_for: Callable[[Visit], Callable[[bytes], P]],
    use_case: Callable[[Visit, P], X],
    view: Callable[[X], Reply],
) -> None:
    """`reader_for` authorises the caller and says how to read the file, which a worker then does."""
    parsed: list[P] = []

    async def fetch(caller: Caller) -> None:
        read = await i.client.service.read(caller, reader_for)
        asker = queue_for_workers(i)
        parsed.append(await i.client.workers.run(asker, partial(read, await download(file))))

    await play(i, lambda visit: use_case(visit, parsed[0]), view, first=fetch)

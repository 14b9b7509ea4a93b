"""Commands that change one character: the one named, or else the one in use."""

from collections.abc import Callable

from gritbot.bot.cogs.answering import Interaction, play
from gritbot.bot.play import characters
from gritbot.bot.views.fights import step_reply
from gritbot.engine.core.commands import Command


async def play_for(i: Interaction, name: str | None, make: Callable[[int], Command]) -> None:
    await play(i, lambda visit: characters.do(visit, name, make), step_reply)

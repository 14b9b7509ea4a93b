"""`/roll` and `/odds`."""

from contextlib import suppress

from gritbot.bot.cogs.answering import Interaction, caller_of, respond
from gritbot.bot.cogs.options import As, command
from gritbot.bot.play import adventuring, questions
from gritbot.bot.views.odds import odds_reply
from gritbot.bot.views.reply import Reply
from gritbot.bot.views.rolls import roll_reply
from gritbot.engine.dice import NeedsNames, parse, roll_all


@command(
    "Roll dice, a macro, or both",
    anywhere=True,
    dice="4d6kh3, 1d20+5 adv, 1d20+str, or a macro's name",
    times="How many times, up to 20",
)
async def roll(
    i: Interaction, dice: str, times: int = 1, private: bool = False, as_: As | None = None
) -> None:
    async def make_reply() -> Reply:
        name, request = i.user.display_name, None
        with suppress(NeedsNames):
            request = None if as_ else parse(dice)
        if request is None:
            who, names = await i.client.service.read(
                caller_of(i), lambda v: adventuring.names_for_rolls(v, as_, dice)
            )
            name, request = who or name, parse(dice, names)
        return roll_reply(name, roll_all(request, i.client.config.dice, times), private)

    await respond(i, make_reply)


@command(
    "Exact chances of a roll, check or spell, with a chart",
    anywhere=True,
    dice="Notation, a macro, or the name of one of your checks or spells",
    target="The number to meet",
    versus="A roll to compare it with",
)
async def odds(
    i: Interaction,
    dice: str,
    target: int | None = None,
    versus: str = "",
    private: bool = False,
    as_: As | None = None,
) -> None:
    async def make_reply() -> Reply:
        bot = i.client
        question = questions.plain_odds(dice, target, versus) or await bot.service.read(
            caller_of(i), lambda visit: questions.sheet_odds(visit, as_, dice, target, versus)
        )
        summary, chart = await bot.workers.odds(i.user.id, question)
        return odds_reply(summary, chart, private or question.private)

    await respond(i, make_reply)

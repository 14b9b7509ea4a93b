"""`/check`, `/cast`, `/rest` and `/time`."""

from typing import Annotated

from gritbot.bot.cogs.answering import Interaction, play
from gritbot.bot.cogs.options import (
    As,
    CheckName,
    Edge,
    How,
    RestKind,
    Suggest,
    Targets,
    command,
    edge_of,
    manner,
    ways_of,
)
from gritbot.bot.play import adventuring, suggestions, turns
from gritbot.bot.views.fights import queued_reply, step_reply
from gritbot.engine.core import commands as c
from gritbot.engine.names import tidy

Rollers = Annotated[str, Suggest(suggestions.rollers, several=True)]
Spell = Annotated[str, Suggest(suggestions.spells)]


@command(
    "Roll a check or save under your character's game",
    what="What to roll: dex, agility+shadow",
    save="It is a saving throw",
    who="For a GM: party, a monster, or several names",
)
async def check(
    i: Interaction,
    what: CheckName,
    dc: int | None = None,
    edge: Edge | None = None,
    bonus: str = "",
    save: bool = False,
    who: Rollers | None = None,
    how: How | None = None,
    as_: As | None = None,
) -> None:
    roll = c.Check(who=(), what=what, dc=dc, edge=edge_of(edge), bonus=bonus, save=save, how=ways_of(how))
    await play(i, lambda visit: adventuring.check(visit, who or as_, roll), step_reply)


@command(
    "Cast a spell, known or improvised",
    spell="Its name",
    dc="The number to meet; without it the GM rules afterwards",
    target="Whom it is cast on",
    extend="Extend up to this many times, where the game allows",
)
async def cast(
    i: Interaction,
    spell: Spell,
    dc: int | None = None,
    target: Targets | None = None,
    extend: int = 0,
    edge: Edge | None = None,
    bonus: str | None = None,
    how: How | None = None,
    say: str | None = None,
    keep_turn: bool = False,
    queue: bool = False,
    as_: As | None = None,
) -> None:
    def move() -> c.Cast:
        return c.Cast(
            spell=tidy(spell, "spell's name"),
            dc=dc,
            extend=extend,
            **manner(edge, bonus, how, say, keep_turn),
        )

    await play(i, lambda visit: turns.cast(visit, as_, target, move(), queue), queued_reply)


@command(
    "Rest, as your game has it",
    kind="short, long, night, good, wary or miserable",
    party="For a GM: the whole party rests",
    spend="What to spend on it, such as a number of Hit Dice",
)
async def rest(
    i: Interaction, kind: RestKind, party: bool = False, spend: str | None = None, as_: As | None = None
) -> None:
    await play(i, lambda visit: adventuring.rest(visit, kind, party, spend, as_), step_reply)


@command("Show this channel's game clock, or move it on", pass_="3 turns, 1 watch, 2 days, or dawn")
async def time(i: Interaction, pass_: str | None = None) -> None:
    await play(i, lambda visit: adventuring.pass_time(visit, pass_), step_reply)

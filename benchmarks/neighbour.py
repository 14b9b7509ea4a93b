"""One server does its worst, just inside the limits, while another plays on the same `gritbot run`.

Name the cases to run, or none for all: `python -m benchmarks.neighbour tables flood`.
"""

import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from benchmarks.load import open_fight, turn
from benchmarks.report import percentile, table
from bot.store.files import opened
from bot.store.folder import Folder
from tests.loopback import SECONDS_ALLOWED, Discord, eventually, running, stand_in

NOISY, QUIET = 2 << 22, 3 << 22
SECONDS = 15
ONE_GIGABYTE = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))\n"
HEAVY = "hp 99999, ac 1, attack +0, attacks 10, damage 1000d6>=6"
REMINDER = 2
TABLES = 8
PROSE = "the a grim wet axe bites goblin misses ash for 3 7 12"


@dataclass
class Noise:
    """The noisy server. It has many members, so that no one member's rate hides the work."""

    discord: Discord
    data: Path
    members: list[int]
    channel: int
    outcomes: Counter[str] = field(default_factory=Counter)

    async def do(self, name: str, /, member: int = 0, **options: Any) -> Any:
        message = await self.discord.outcome(self.channel, self.members[member], name, **options)
        words = message.content.lower()
        refused = message.is_ephemeral and any(
            sign in words for sign in ("try again", "ask again", "limit", "more")
        )
        self.outcomes["refused" if refused and not message.attachments else "done"] += 1
        if "try again" in words:
            await asyncio.sleep(0.2)
        return message

    async def heavy_fight(self, effects: int, **settings: Any) -> None:
        await self.do("fight start", order="sides", deadline="off", reminder="off", **settings)
        await self.do("fight add", monster="Brute", count=50, stats=HEAVY)
        await self.do("fight add", monster="Thug", count=50, stats=HEAVY, side="party")
        for number in range(effects):
            await self.do("fight effect", target="everyone", name=f"boon {number}", bonus="999d999")

    async def big_characters(self) -> None:
        """Seventeen of 0.9 MB, two to a member, which all but fills the server."""
        await self.do("char create", name="Seed")
        (seed,) = self.discord.files(await self.do("char export")).values()
        character = json.loads(seed)
        character["items"] += [{"name": f"Stone {n}", "note": "é" * 900} for n in range(490)]
        file = json.dumps(character, ensure_ascii=False).encode()
        for number in range(17):
            await self.do("char import", 1 + number // 2, file=file, name=f"Big {number}")

    def lengthen_journal(self) -> None:
        """By 34 MB."""
        words = random.Random(1).choices(PROSE.split(), k=10**5)
        with opened(Folder(self.data).guild(NOISY)) as connection, connection:
            for step in range(34_000):
                text = " ".join(words[step : step + 30])
                events = json.dumps([{"type": "Note", "who": 0, "secret": False, "text": text}] * 6).encode()
                row = (f"old:{step}", self.members[0], self.channel, events)
                connection.execute(
                    "INSERT INTO journal VALUES (NULL, ?, 1, ?, ?, 0, 0, '', 0, NULL, 0, ?)", row
                )


Again = Callable[[], Awaitable[object]]


async def nothing(noise: Noise) -> Again:
    """Nothing"""
    return lambda: asyncio.sleep(1)


async def autopilot(noise: Noise) -> Again:
    """100 monsters on autopilot, each step using its whole budget"""
    await noise.heavy_fight(1, autopilot=True)
    await noise.do("fight begin", first="foes")
    return lambda: noise.do("fight resume")


async def refused_fight(noise: Noise) -> Again:
    """The same with 30 effects, begun again and again"""
    await noise.heavy_fight(30, autopilot=True)
    return lambda: noise.do("fight begin", first="foes")


async def forecasts(noise: Noise) -> Again:
    """Forecasts of 100 tarrasques, three at a time"""
    await noise.do("fight start", deadline="off", reminder="off")
    await noise.do("fight add", monster="Tarrasque", count=50)
    await noise.do("fight add", monster="Tarrasque", count=50, side="party", name="Ally")
    return lambda: asyncio.gather(*(noise.do("fight forecast") for _ in range(3)))


async def tables(noise: Noise) -> Again:
    """A table that rolls 180,000 dice"""
    await noise.do("table import", name="bb", file=b"{999d999k1}" * 90)
    await noise.do("table import", name="aa", file=b"{bb}" * 2)
    return lambda: asyncio.gather(*(noise.do("table roll", member, name="aa") for member in range(4)))


async def brackets(noise: Noise) -> Again:
    """Imports of a 1 MB table of `[`"""
    return lambda: noise.do("table import", name=f"t{random.randrange(4)}", file=(b"[" * 999 + b"\n") * 1040)


async def characters(noise: Noise) -> Again:
    """17 characters of 0.9 MB, in fights, forecasts and exports"""
    await noise.big_characters()
    await noise.do("party start")
    for number in range(17):
        await noise.do("party join", 1 + number // 2, as_=f"Big {number}")

    async def again() -> None:
        await noise.do("fight start")
        await noise.do("fight add", monster="Wolf")
        await noise.do("fight forecast")
        await noise.do("fight harm", target="everyone", amount="1")
        await noise.do("fight heal", target="everyone", amount="1")
        await noise.do("char sheet", 1)
        await noise.do("fight end")
        await noise.do("server export")

    return again


async def journal(noise: Noise) -> Again:
    """A 34 MB journal, exported and imported"""
    await noise.do("char create", name="Mal")
    noise.lengthen_journal()

    async def again() -> None:
        message = await noise.do("server export")
        for part in noise.discord.files(message).values():
            await noise.do("server import", file=part, replace=True)

    return again


async def flood(noise: Noise) -> Again:
    """300 commands and 20 `/privacy export` at once"""
    await noise.do("char create", name="Mal")
    noise.lengthen_journal()

    async def again() -> None:
        async with asyncio.TaskGroup() as commands:
            for number in range(320):
                edit = {"field": "notes", "value": str(random.random())}
                commands.create_task(
                    noise.do("privacy export") if number < 20 else noise.do("char set", **edit)
                )
                # Making them all in one go would stall the stand-in, and with it the stopwatch.
                await asyncio.sleep(0.001)

    return again


class Neighbour:
    """Eight tables take turns, a ninth waits for reminders, and someone asks for odds."""

    def __init__(self, discord: Discord) -> None:
        self.discord = discord
        self.members = [discord.add_user(f"quiet {number}") for number in range(TABLES + 2)]
        self.channels = [
            discord.add_guild(QUIET, self.members),
            *(discord.add_channel(QUIET) for _ in range(TABLES + 1)),
        ]
        self.commands: list[float] = []
        self.odds: list[float] = []
        self.lateness: list[float] = []

    async def prepare(self) -> None:
        for channel, member in zip(self.channels[:-1], self.members, strict=False):
            await open_fight(self.discord, channel, member)
        await self.discord.say(self.channels[-2], self.members[-2], "fight settings", reminder=f"{REMINDER}s")

    def tasks(self) -> list[asyncio.Task[None]]:
        return list(map(asyncio.create_task, [*map(self._play, range(TABLES)), self._wait(), self._ask()]))

    async def _play(self, place: int) -> None:
        while True:
            self.commands.append(await turn(self.discord, self.channels[place], self.members[place]))
            await asyncio.sleep(random.uniform(0.15, 0.35))

    async def _wait(self) -> None:
        channel = self.channels[-2]
        while True:
            due = int(time.time()) + REMINDER
            await self.discord.say(channel, self.members[-2], "fight skip")
            seen = len(self.discord.messages(channel, "Reminder"))
            await eventually(
                lambda seen=seen: self.discord.messages(channel, "Reminder")[seen:], patience=300
            )
            self.lateness.append(time.time() - due)

    async def _ask(self) -> None:
        while True:
            started = time.perf_counter()
            message = await self.discord.outcome(self.channels[-1], self.members[-1], "odds", dice="4d6kh3")
            assert message.attachments, message.content
            self.odds.append(time.perf_counter() - started)
            await asyncio.sleep(1)


async def watch_memory(bot: psutil.Process, peaks: list[float]) -> None:
    """Pages that the bot and its workers share are counted once."""

    def measure() -> None:
        with suppress(psutil.Error):
            together = sum(each.memory_full_info().pss for each in (bot, *bot.children()))
            peaks[:] = max(peaks[0], bot.memory_info().rss / 1e6), max(peaks[1], together / 1e6)

    while True:
        await asyncio.to_thread(measure)
        await asyncio.sleep(0.2)


async def run_case(case: Callable[[Noise], Awaitable[Again]], data: Path) -> list[object]:
    async with stand_in() as discord:
        members, neighbour = [discord.add_user(f"noisy {n}") for n in range(10)], Neighbour(discord)
        noise = Noise(discord, data, members, discord.add_guild(NOISY, members, owner=members[0]))
        async with running(discord, data, ONE_GIGABYTE + SECONDS_ALLOWED) as process:
            await process.ready()
            peaks = [0.0, 0.0]
            watching = asyncio.create_task(watch_memory(psutil.Process(process.child.pid), peaks))
            await neighbour.prepare()
            again = await case(noise)
            noise.outcomes.clear()
            tasks, until = neighbour.tasks(), time.perf_counter() + SECONDS
            while time.perf_counter() < until:
                await again()
                discord.forget()
            for task in (watching, *tasks):
                assert not task.done(), task.exception()
                task.cancel()
            assert '"level": "error"' not in process.log, process.log
    return [
        case.__doc__,
        f"{noise.outcomes['done']}, {noise.outcomes['refused']}",
        f"{percentile(neighbour.commands, 0.5) * 1e3:.0f}, {percentile(neighbour.commands, 0.99) * 1e3:.0f}",
        f"{max(neighbour.odds):.1f}",
        f"{max(neighbour.lateness):.1f}",
        f"{peaks[0]:.0f}, {peaks[1]:.0f}",
    ]


def measured(case: Callable[[Noise], Awaitable[Again]]) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(run_case(case, Path(folder) / "data"))


if __name__ == "__main__":
    # The stand-in's own collections would be counted as the bot's delays.
    gc.disable()
    cases = (nothing, autopilot, refused_fight, forecasts, tables, brackets, characters, journal, flood)
    table(
        [
            "The noisy server does",
            "Its commands: done, refused",
            "The other's: median, p99, ms",
            "Slowest `/odds`, s",
            "Latest reminder, s",
            "MB: the bot, with workers",
        ],
        (measured(case) for case in cases if case.__name__ in sys.argv or len(sys.argv) == 1),
    )

"""Running a use case: lock, load, do, save, release. The reply is sent after, by the caller.

A use case runs in a thread, so that even the heaviest leaves the event loop to everyone else.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from gritbot.bot.play import pacing
from gritbot.bot.play.rates import Locks, Rates
from gritbot.bot.play.visit import Caller, Visit
from gritbot.bot.store import limits
from gritbot.bot.store.errors import AlreadyDone, StoreError
from gritbot.bot.store.guild import Guild
from gritbot.bot.store.kinds import FIGHTS
from gritbot.bot.store.records import size_of
from gritbot.bot.store.store import Store
from gritbot.engine.core.budget import Budget, OverBudget
from gritbot.engine.dice import Dice
from gritbot.engine.refusal import Refusal

X = TypeVar("X")
UseCase = Callable[[Visit], X]
STEP_SECONDS = 2.0
"""Of processor time, for work that costs more than the engine's budget can tell."""
_BYTES_WRITTEN_A_SECOND = 50 * limits.MEGABYTE
_BYTES_BESIDE_EVENTS = 200
_threads = ThreadPoolExecutor(8, "play")


class Service:
    def __init__(self, store: Store, dice: Dice, rates: Rates) -> None:
        self.store = store
        self.dice = dice
        self.rates = rates
        # A member's commands wait here, so that only one of them is ever ahead of someone else's.
        self._turn_of = Locks()

    async def work(self, guild: int, member: int, task: Callable[[], X]) -> X:
        """For what a command does without its guild's data."""
        async with self._turn_of[guild, member]:
            if member:
                self.rates.require_time(guild, member)
            return await self._in_a_thread(guild, member, task)

    async def read(self, caller: Caller, use_case: UseCase[X]) -> X:
        """Whatever it changes is thrown away."""
        async with self._turn_of[caller.guild, caller.member], self.store.guild(caller.guild) as guild:
            return await self.apply(guild, caller, use_case)

    async def run(self, caller: Caller, use_case: UseCase[X]) -> X:
        async with self._turn_of[caller.guild, caller.member], self.store.guild(caller.guild) as guild:
            try:
                visit, result = await self.apply(guild, caller, lambda visit: (visit, use_case(visit)))
                await self._save(guild, visit)
            except StoreError:
                raise
            except Refusal as refusal:
                # A refusal changes nothing in the game, but it does show that its member is back.
                visit = Visit(caller, await guild.records(), guild.journal, Budget(self.dice))
                if not welcome_back(visit):
                    raise
                await self._save(guild, visit)
                raise Refusal(f"{refusal.reason} You are no longer marked away.", *refusal.examples) from None
            return result

    async def apply(self, guild: Guild, caller: Caller, use_case: UseCase[X]) -> X:
        """For one who holds the guild's lock. Nothing is saved."""
        if caller.member:
            self.rates.require_time(caller.guild, caller.member)
        records, journal = await guild.records(), guild.journal

        def task() -> X:
            stop_at = time.thread_time() + STEP_SECONDS
            budget = Budget(self.dice, out_of_time=lambda: time.thread_time() > stop_at)
            return use_case(Visit(caller, records, journal, budget))

        return await self._in_a_thread(caller.guild, caller.member, task)

    async def _in_a_thread(self, guild: int, member: int, task: Callable[[], X]) -> X:
        seconds = 0.0

        def timed() -> X:
            nonlocal seconds
            started = time.thread_time()
            try:
                return task()
            except OverBudget as spent:
                raise spent.refusal() from None
            finally:
                seconds = time.thread_time() - started

        try:
            return await asyncio.get_running_loop().run_in_executor(_threads, timed)
        finally:
            self.rates.charge_time(guild, member, seconds)

    async def _save(self, guild: Guild, visit: Visit) -> None:
        if visit.member:
            pacing.channel_is_alive(visit)
        if not visit.records.changes and not visit.entry:
            return
        if visit.member:
            visit.change_profile(name=visit.caller.name)
            await self._require_room(guild, visit)
            if visit.entry and visit.entry.fight:
                self.store.unsent.add(guild.id, visit.caller.key)
        try:
            await self.store.save(guild, visit.records, visit.entry, visit.undone)
        except AlreadyDone:
            self.store.unsent.discard(guild.id, visit.caller.key)
            raise

    async def _require_room(self, guild: Guild, visit: Visit) -> None:
        records, entry = visit.records, visit.entry
        limits.check(records, guild.size, undoing=bool(visit.undone))
        told = len(entry.events) + _BYTES_BESIDE_EVENTS if entry else 0
        if (added := told + records.growth()) > 0:
            self.rates.count_bytes(guild.id, visit.member, added, file_is_full=await guild.is_full())
        written = told + sum(map(size_of, records.changes.values()))
        self.rates.charge_time(guild.id, visit.member, written / _BYTES_WRITTEN_A_SECOND)


def welcome_back(visit: Visit) -> bool:
    fight = visit.fight
    if not fight or visit.member not in fight.missed:
        return False
    visit.records.put(FIGHTS, visit.channel, fight.with_member_back(visit.member))
    return True

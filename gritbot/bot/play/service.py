"""Running a use case: lock, load, do, save, release. The reply comes after, from the caller."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from gritbot.bot.play import pacing
from gritbot.bot.play.visit import Caller, Visit
from gritbot.bot.store.errors import AlreadyDone, StoreError
from gritbot.bot.store.guild import Guild
from gritbot.bot.store.kinds import FIGHTS
from gritbot.bot.store.store import Store
from gritbot.engine.dice import Dice
from gritbot.engine.refusal import Refusal

X = TypeVar("X")
UseCase = Callable[[Visit], Awaitable[X]] | Callable[[Visit], X]


class Service:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.store = store
        self.dice = dice

    async def visit(self, guild: Guild, caller: Caller) -> Visit:
        return Visit(caller, await guild.records(), guild.journal, self.dice)

    async def read(self, caller: Caller, use_case: Callable[[Visit], X]) -> X:
        """Whatever it changes is thrown away."""
        async with self.store.guild(caller.guild) as guild:
            return use_case(await self.visit(guild, caller))

    async def run(self, caller: Caller, use_case: UseCase[X]) -> X:
        async with self.store.guild(caller.guild) as guild:
            visit = await self.visit(guild, caller)
            try:
                result = use_case(visit)
                if inspect.isawaitable(result):
                    result = await result
            except StoreError:
                raise
            except Refusal as refusal:
                # A refusal changes nothing in the game, but it does show that its member is back.
                visit = await self.visit(guild, caller)
                if not welcome_back(visit):
                    raise
                await self.save(guild, visit)
                raise Refusal(f"{refusal.reason} You are no longer marked away.", *refusal.examples) from None
            await self.save(guild, visit)
            return cast(X, result)

    async def save(self, guild: Guild, visit: Visit) -> None:
        if visit.member:
            pacing.channel_is_alive(visit)
        if visit.records.changes or visit.entry:
            if visit.member:
                visit.change_profile(name=visit.caller.name)
            if visit.member and visit.entry and visit.entry.fight:
                self.store.unsent.add(guild.id, visit.caller.key)
            try:
                await self.store.save(guild, visit.records, visit.entry, visit.undone)
            except AlreadyDone:
                self.store.unsent.discard(guild.id, visit.caller.key)
                raise


def welcome_back(visit: Visit) -> bool:
    fight = visit.fight
    if not fight or visit.member not in fight.missed:
        return False
    visit.records.put(FIGHTS, visit.channel, fight.with_member_back(visit.member))
    return True

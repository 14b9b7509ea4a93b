"""How much one member or server may ask of the bot, so that nobody can slow the rest."""

import asyncio
import math
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from bot.play import durations
from bot.store.limits import MEGABYTE
from engine.refusal import Refusal

Clock = Callable[[], float]


class Allowance:
    """Each key may use `burst` at once, and gets `refill` back each second. Its last use may overdraw it."""

    def __init__(self, clock: Clock, burst: float, refill: float, limit: str) -> None:
        self._clock, self._burst, self._refill, self._limit = clock, burst, refill, limit
        self._whole_again_at: dict[Hashable, float] = {}
        self._tidy_above = 1000

    def require(self, key: Hashable) -> None:
        wait = self._whole_again_at.get(key, -math.inf) - self._clock() - self._burst / self._refill
        if wait >= 0:
            shown = durations.show(math.ceil(wait / 60) * 60) if wait > 59 else f"{math.floor(wait) + 1}s"
            raise Refusal(f"{self._limit} Nothing has changed. Try again in {shown}.")

    def charge(self, key: Hashable, amount: float) -> None:
        now = self._clock()
        self._whole_again_at[key] = max(self._whole_again_at.get(key, now), now) + amount / self._refill
        if len(self._whole_again_at) > self._tidy_above:
            self._whole_again_at = {each: at for each, at in self._whole_again_at.items() if at > now}
            self._tidy_above = 2 * len(self._whole_again_at) + 1000


class Rates:
    """Outside a server, `guild` is 0. What is refused for one member is never charged to their server."""

    def __init__(self, clock: Clock) -> None:
        self._member_commands = Allowance(
            clock, 200, 2, "A member can give 200 commands at once, and then 2 a second."
        )
        self._server_commands = Allowance(
            clock, 2000, 50, "A server can give 2,000 commands at once, and then 50 a second."
        )
        self._suggestions = Allowance(clock, 200, 10, "A member can get 10 lists of suggestions a second.")
        self._member_time = Allowance(
            clock, 10, 3 / 60, "A member's commands can take 10 seconds of work, and then 3 a minute."
        )
        self._server_time = Allowance(
            clock, 30, 12 / 60, "A server's commands can take 30 seconds of work, and then 12 a minute."
        )
        self._member_bytes = Allowance(
            clock, 32 * MEGABYTE, 32 * MEGABYTE / durations.DAY, "A member can store 32 MB a day on a server."
        )
        self._bytes_when_full = Allowance(
            clock,
            MEGABYTE / 2,
            MEGABYTE / 2 / durations.DAY,
            "This server's history is past its limit of 512 MB, so each member can add only 512 kB a day.",
        )

    def count_command(self, guild: int, member: int) -> None:
        self._member_commands.require((guild, member))
        if guild:
            self._server_commands.require(guild)
            self._server_commands.charge(guild, 1)
        self._member_commands.charge((guild, member), 1)

    def count_suggestions(self, member: int) -> None:
        self._suggestions.require(member)
        self._suggestions.charge(member, 1)

    def require_time(self, guild: int, member: int) -> None:
        self._member_time.require(member)
        if guild:
            self._server_time.require(guild)

    def charge_time(self, guild: int, member: int, seconds: float) -> None:
        self._member_time.charge(member, seconds)
        self._server_time.charge(guild, seconds)

    def count_bytes(self, guild: int, member: int, added: int, *, file_is_full: bool) -> None:
        if file_is_full:
            self._bytes_when_full.require((guild, member))
            self._bytes_when_full.charge((guild, member), added)
        self._member_bytes.require((guild, member))
        self._member_bytes.charge((guild, member), added)


class Locks:
    """A lock for each key, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

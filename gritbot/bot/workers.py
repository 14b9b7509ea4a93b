"""Odds, charts and forecasts run in other processes, so that nobody's turn waits for them."""

import asyncio
import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from gritbot.bot import jobs
from gritbot.bot.play.questions import OddsQuestion
from gritbot.engine.core.forecast import Forecast, merged
from gritbot.engine.core.state import State
from gritbot.engine.dice.summary import Summary
from gritbot.engine.refusal import Refusal

X = TypeVar("X")
_PROCESSES = 2
_MOST_WAITING = 8


class Workers:
    """Each job's work is bounded by the engine, so none needs to be killed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._members: set[int] = set()

    async def odds(self, member: int, question: OddsQuestion) -> tuple[Summary, bytes]:
        return (
            await self._run(member, [partial(jobs.odds, question.chances, question.versus, question.names)])
        )[0]

    async def forecast(self, member: int, game: str, state: State) -> Forecast:
        """The same fight gives the same forecast."""
        parts = [
            partial(jobs.forecast_part, game, state, state.serial * jobs.PARTS + part)
            for part in range(jobs.PARTS)
        ]
        return merged(await self._run(member, parts))

    async def _run(self, member: int, parts: Sequence[Callable[[], X]]) -> list[X]:
        if member in self._members:
            raise Refusal("Your last odds or forecast is still being worked out. Ask again when it arrives.")
        if len(self._members) >= _MOST_WAITING:
            raise Refusal("Too many odds and forecasts are being worked out. Ask again in a moment.")
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(_PROCESSES, context, jobs.start_worker)
        # A part at a time for each process, so that a quick question can slip in between.
        turn = asyncio.Semaphore(_PROCESSES)

        async def run(job: Callable[[], X]) -> X:
            async with turn:
                return await asyncio.wrap_future(pool.submit(job))

        self._members.add(member)
        try:
            return await asyncio.gather(*map(run, parts))
        except BrokenExecutor:
            self.close()
            raise Refusal("The process that works these out has stopped. Ask again.") from None
        finally:
            self._members.discard(member)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

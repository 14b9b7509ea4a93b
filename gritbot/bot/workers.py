"""Odds, charts and forecasts run in other processes, so that nobody's turn waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from gritbot.bot.play.questions import OddsQuestion
from gritbot.engine import games
from gritbot.engine.core.forecast import Forecast, forecast, merged
from gritbot.engine.core.state import State
from gritbot.engine.dice import SeededDice
from gritbot.engine.dice.summary import Summary
from gritbot.engine.refusal import Refusal

X = TypeVar("X")
FIGHTS = 1000
_PROCESSES = 2
_PARTS = 10
_MOST_TURNS = 200_000
_MOST_WAITING = 8


def _start_worker() -> None:
    """It yields the processor to the bot, and dies with it, even by SIGKILL."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _odds(question: OddsQuestion) -> tuple[Summary, bytes]:
    from gritbot.bot.views.chart import draw_chart
    from gritbot.engine.core.chances import summarise

    summary = summarise(question.chances, question.versus, question.names, SeededDice(0))
    return summary, draw_chart(summary)


def _forecast(game: str, state: State, seed: int) -> Forecast:
    return forecast(games.load(game), state, SeededDice(seed), FIGHTS // _PARTS, _MOST_TURNS // _PARTS)


class Workers:
    """Each job's work is bounded by the engine, so none needs to be killed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._members: set[int] = set()

    async def odds(self, member: int, question: OddsQuestion) -> tuple[Summary, bytes]:
        return (await self._run(member, [partial(_odds, question)]))[0]

    async def forecast(self, member: int, game: str, state: State) -> Forecast:
        """The same fight gives the same forecast."""
        jobs = [partial(_forecast, game, state, state.serial * _PARTS + part) for part in range(_PARTS)]
        return merged(await self._run(member, jobs))

    async def _run(self, member: int, jobs: Sequence[Callable[[], X]]) -> list[X]:
        if member in self._members:
            raise Refusal("Your last odds or forecast is still being worked out. Ask again when it arrives.")
        if len(self._members) >= _MOST_WAITING:
            raise Refusal("Too many odds and forecasts are being worked out. Ask again in a moment.")
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(_PROCESSES, context, _start_worker)
        # A part at a time for each process, so that a quick question can slip in between.
        turn = asyncio.Semaphore(_PROCESSES)

        async def run(job: Callable[[], X]) -> X:
            async with turn:
                return await asyncio.wrap_future(pool.submit(job))

        self._members.add(member)
        try:
            return await asyncio.gather(*map(run, jobs))
        except BrokenExecutor:
            self.close()
            raise Refusal("The process that works these out has stopped. Ask again.") from None
        finally:
            self._members.discard(member)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

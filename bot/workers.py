"""Slow jobs run in other processes, each within a time limit, and servers take turns at them."""

import asyncio
import multiprocessing
import os
import signal
import sqlite3
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter
from typing import TypeVar

from bot import jobs
from bot.store.errors import Stopping, explain
from engine.refusal import Refusal

X = TypeVar("X")
PROCESSES = 3
_PROCESSES_FOR_A_SERVER = 2
_PROCESSES_FOR_LONG_JOBS = 2
_WAITING_FOR_A_MEMBER = 3
_WAITING_FOR_A_SERVER = 12
_RETIRE_AFTER_SECONDS = 0.5


@dataclass(frozen=True)
class Asker:
    """Who takes a turn in the queue. Outside a server, a member stands for one."""

    guild: int
    member: int

    @property
    def turn(self) -> int:
        return self.guild or self.member


@dataclass(frozen=True)
class _Waiting:
    turn: int
    long: bool
    called: asyncio.Future[None]


@dataclass
class _Queue:
    """A free process goes to the server that holds fewest, and among those to the one served longest ago."""

    waiting: list[_Waiting] = field(default_factory=list)
    running: list[_Waiting] = field(default_factory=list)
    last_served: dict[int, float] = field(default_factory=dict)

    def join(self, job: _Waiting) -> None:
        self.waiting.append(job)
        self._call_next()

    def leave(self, job: _Waiting) -> None:
        (self.running if job in self.running else self.waiting).remove(job)
        if all(other.turn != job.turn for other in (*self.waiting, *self.running)):
            self.last_served.pop(job.turn, None)
        self._call_next()

    def _call_next(self) -> None:
        while len(self.running) < PROCESSES:
            held = Counter(job.turn for job in self.running)
            long = [job.turn for job in self.running if job.long]
            allowed = [
                job
                for job in self.waiting
                if held[job.turn] < _PROCESSES_FOR_A_SERVER
                and not (job.long and (job.turn in long or len(long) >= _PROCESSES_FOR_LONG_JOBS))
                and not job.called.cancelled()
            ]
            if not allowed:
                return
            job = min(allowed, key=lambda each: (held[each.turn], self.last_served.get(each.turn, 0)))
            self.waiting.remove(job)
            self.running.append(job)
            self.last_served[job.turn] = perf_counter()
            job.called.set_result(None)


class _Process:
    """A pool of one, so that its death takes no other job with it."""

    def __init__(self) -> None:
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), jobs.start_worker)
        self.pid = self.pool.submit(os.getpid)

    def end(self) -> None:
        if self.pid.done() and not self.pid.exception():
            with suppress(OSError):
                os.kill(self.pid.result(), signal.SIGTERM)
        self.pool.shutdown(wait=False, cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        self._queue = _Queue()
        self._idle: list[_Process] = []
        self._busy: set[_Process] = set()
        self._admitted: list[Asker] = []

    def warm_up(self) -> None:
        """So that the first job does not wait for a process to start."""
        if not self._idle and not self._busy:
            self._idle.append(_Process())

    def admit(self, asker: Asker) -> None:
        """Call this before any download. The place is held until the command's task ends, upload and all."""
        if sum(each.member == asker.member for each in self._admitted) >= _WAITING_FOR_A_MEMBER:
            raise Refusal(
                f"A member can wait for {_WAITING_FOR_A_MEMBER} odds, forecasts and files at a time. "
                "Ask again when one of yours has arrived."
            )
        if sum(each.turn == asker.turn for each in self._admitted) >= _WAITING_FOR_A_SERVER:
            raise Refusal(
                f"A server can wait for {_WAITING_FOR_A_SERVER} odds, forecasts and files at a time. "
                "Ask again in a moment."
            )
        task = asyncio.current_task()
        assert task is not None
        self._admitted.append(asker)
        task.add_done_callback(lambda _: self._admitted.remove(asker))

    async def run(self, asker: Asker, job: Callable[[], X], *, long: bool = False) -> X:
        """A `long` job reads a whole server. It has more time, and never holds every process."""
        place = _Waiting(asker.turn, long, asyncio.get_running_loop().create_future())
        self._queue.join(place)
        try:
            await place.called
            return await self._run_now(job, jobs.LONG_SECONDS if long else jobs.SECONDS, long)
        finally:
            self._queue.leave(place)

    async def run_parts(self, asker: Asker, parts: Sequence[Callable[[], X]]) -> list[X]:
        """Others' jobs slip in between the parts. The first part that fails stops the rest."""
        results: list[X] = []
        for start in range(0, len(parts), _PROCESSES_FOR_A_SERVER):
            together = parts[start : start + _PROCESSES_FOR_A_SERVER]
            ended = await asyncio.gather(
                *(self.run(asker, part) for part in together), return_exceptions=True
            )
            for result in ended:
                if isinstance(result, BaseException):
                    raise result
                results.append(result)
        return results

    async def _run_now(self, job: Callable[[], X], seconds: float, long: bool) -> X:
        process = self._idle.pop() if self._idle else _Process()
        self._busy.add(process)
        started, reusable = perf_counter(), True
        try:
            return await asyncio.wrap_future(process.pool.submit(partial(jobs.within, seconds, job)))
        except BrokenExecutor:
            reusable = False
            if process not in self._busy:
                raise Stopping from None
            if perf_counter() - started < seconds:
                raise Refusal("The process that works these out has stopped. Ask again.") from None
            raise Refusal(
                f"That took more than its limit of {seconds:g} seconds, so it was stopped."
            ) from None
        except (sqlite3.Error, OSError) as error:
            raise explain(error) from error
        except asyncio.CancelledError:
            reusable = False
            raise
        finally:
            self._busy.discard(process)
            # Ending a process is the one sure way to get back the memory that a large file took.
            if reusable and not (long and perf_counter() - started > _RETIRE_AFTER_SECONDS):
                self._idle.append(process)
            else:
                process.end()

    def stop_jobs(self) -> None:
        """Idle processes end with the interpreter."""
        for place in self._queue.waiting:
            place.called.cancel()
        busy, self._busy = self._busy, set()
        for process in busy:
            process.end()

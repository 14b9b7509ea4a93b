import asyncio
import re
import time
from functools import partial

import pytest

from bot import jobs
from bot.workers import Asker, Workers
from engine.refusal import Refusal


@pytest.fixture
def held(monkeypatch):
    """Workers whose jobs are names. Each runs until it is let go."""
    workers, started, gates = Workers(), [], {}

    async def run_now(job, seconds, long):
        started.append(job)
        await gates.setdefault(job, asyncio.Event()).wait()

    async def settle():
        for _ in range(10):
            await asyncio.sleep(0)

    async def ask(guild, *names, long=False):
        tasks.extend(asyncio.create_task(workers.run(Asker(guild, guild), name, long=long)) for name in names)
        await settle()

    async def finish(name):
        gates[name].set()
        await settle()

    tasks = []
    monkeypatch.setattr(workers, "_run_now", run_now)
    return ask, finish, started


async def test_one_server_never_holds_every_process_and_servers_take_turns(held):
    ask, finish, started = held
    await ask(1, "a1", "a2", "a3", "a4")
    await ask(2, "b1", "b2")
    await ask(3, "c1")
    assert started == ["a1", "a2", "b1"]
    await finish("a1")
    await finish("a2")
    assert started[3:] == ["c1", "a3"]


async def test_long_jobs_leave_a_process_for_quick_ones(held):
    ask, _, started = held
    await ask(1, "a1", "a2", long=True)
    await ask(2, "b1", long=True)
    await ask(3, "c1", long=True)
    await ask(4, "quick")
    assert started == ["a1", "b1", "quick"]


async def test_a_member_has_only_a_few_places_in_the_queue():
    workers = Workers()
    for _ in range(3):
        workers.admit(Asker(1, 7))
    with pytest.raises(Refusal, match="3 odds, forecasts and files"):
        workers.admit(Asker(2, 7))
    workers.admit(Asker(1, 8))


async def test_a_job_past_its_time_is_killed_even_inside_a_regular_expression(monkeypatch):
    monkeypatch.setattr(jobs, "SECONDS", 0.3)
    workers = Workers()
    endless = workers.run(Asker(1, 1), partial(re.match, "(a+)+$", "a" * 60 + "b"))
    stopped, other = await asyncio.gather(
        endless, workers.run(Asker(2, 2), partial(time.sleep, 1)), return_exceptions=True
    )
    assert "limit of 0.3 seconds" in stopped.reason and other is None
    assert await workers.run(Asker(1, 1), partial(abs, -2)) == 2

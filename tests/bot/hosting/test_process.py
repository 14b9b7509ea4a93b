"""`gritbot run` itself, in a subprocess, against the loopback stand-in."""

import asyncio
import json
import signal
import stat
import subprocess
import sys

import aiohttp
import pytest

from bot.store.files import opened
from bot.store.folder import Folder
from tests.crashes import Table, crash_repeatedly
from tests.loopback import TOKEN, buttons, free_port, running

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
GUILD = 2 << 22


async def test_it_logs_in_registers_answers_and_stops_on_sigterm(discord, tmp_path):
    channel, port = discord.add_guild(GUILD, [discord.gm]), free_port()
    async with running(discord, tmp_path / "data", health_port=port, log_level="debug") as process:
        await process.ready()
        assert {"roll", "char", "fight"} <= {name for name, _ in discord.backend.commands[None]}
        assert (await discord.say(channel, discord.gm, "roll", dice="3d1+14"))["content"].endswith("= **17**")
        assert not Folder(tmp_path / "data").guild_ids(), "a plain roll opens no database"
        await discord.say(channel, discord.gm, "char create", name="Ash")
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            assert (await http.get("/health")).status == 200
            assert "gritbot_guilds 1\n" in await (await http.get("/metrics")).text()
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "data").rglob("*")}
        assert modes == {0o600, 0o700}
        process.child.send_signal(signal.SIGTERM)
        assert await process.exit_status() == 0
    logged = [json.loads(line) for line in process.lines]
    assert {entry["level"] for entry in logged} == {"info"} and TOKEN not in process.log
    assert "oauth2/authorize" in process.log and logged[-1]["message"] == "Stopped"
    assert not list((tmp_path / "data").rglob("*-wal"))


async def test_a_wrong_token_is_explained_and_never_logged(discord, tmp_path):
    async with running(discord, tmp_path / "data", token="a.wrong.one") as process:
        assert await process.exit_status() == 2
    assert "refused DISCORD_TOKEN" in process.log and "a.wrong.one" not in process.log


def test_without_a_token_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    result = subprocess.run(
        [sys.executable, "-m", "bot", "run"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 2 and "Reset Token" in result.stderr


async def test_sigkill_loses_nothing_that_was_confirmed(tmp_path):
    confirmed, old_buttons = await crash_repeatedly(tmp_path / "data", kills=4)
    assert confirmed and old_buttons == 3


async def test_a_macro_survives_a_kill_and_a_full_disk_says_not_saved(discord, tmp_path):
    channel, data = discord.add_guild(GUILD, [discord.gm]), tmp_path / "data"
    async with running(discord, data) as process:
        await process.ready()
        await discord.say(channel, discord.gm, "char create", name="Ash")
        await discord.say(channel, discord.gm, "char macro", name="stab", dice="2d1")
    # No file may grow: the kernel's own error, as from a full disk, even for root.
    size = Folder(data).guild(GUILD).with_suffix(".sqlite-wal").stat().st_size
    full = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({max(size, 32768)},) * 2)"
    async with running(discord, data, full) as process:
        await process.ready()
        failed = await discord.say(channel, discord.gm, "char macro", name="slash", dice="3d1")
        assert "not saved" in failed["content"] and failed["flags"]
        assert (await discord.say(channel, discord.gm, "roll", dice="stab"))["content"].endswith("**2**")
        assert "is not dice" in (await discord.say(channel, discord.gm, "roll", dice="slash"))["content"]


async def test_fifty_presses_act_once_and_no_update_or_redelivery_is_miscounted(discord, tmp_path):
    table, folder = Table(discord, GUILD, discord.gm), Folder(tmp_path / "data")
    async with running(discord, folder.root) as process:
        await process.ready()
        await table.open()
        done = buttons(await discord.say(table.channel, discord.gm, "fight status"))["Done"]
        answers = await asyncio.gather(
            *(discord.ask(discord.press(table.channel, discord.gm, done)) for _ in range(50))
        )
        assert sum("ends the turn" in answer["data"].get("content", "") for answer in answers) == 1
        harms = [
            discord.command(table.channel, discord.gm, "fight harm", target="everyone", amount="1")
            for _ in range(30)
        ]
        await asyncio.gather(*map(discord.ask, harms), *map(discord.deliver, harms))
        await discord.say(table.channel, discord.gm, "fight status")
    async with running(discord, folder.root) as process:
        await process.ready()
        await asyncio.gather(*map(discord.deliver, harms))
        await discord.say(table.channel, discord.gm, "fight status")
    table.audit(folder)
    with opened(folder.guild(GUILD)) as connection:
        assert connection.execute("SELECT count(*) FROM journal WHERE label = '/fight harm'").fetchone() == (
            30,
        )


async def test_a_slow_command_is_acknowledged_first_and_then_answered_in_public(discord, tmp_path):
    channel, folder = discord.add_guild(GUILD, [discord.gm]), Folder(tmp_path / "data")
    async with running(discord, folder.root) as process:
        await process.ready()
        await discord.say(channel, discord.gm, "char create", name="Ash")
        with opened(folder.guild(GUILD)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            first = await discord.ask(
                discord.command(channel, discord.gm, "char set", field="notes", value="slow")
            )
        assert first["type"] == 5
        async with asyncio.timeout(10):
            while not (
                said := [m for m in discord.backend.messages[channel].values() if "Notes slow" in m.content]
            ):
                await asyncio.sleep(0.02)
        assert not said[0].is_ephemeral


async def test_processes_share_a_folder_by_shard_and_the_count_can_change(discord, tmp_path):
    even, odd, data = (
        Table(discord, 2 << 22, discord.gm),
        Table(discord, 3 << 22, discord.gm),
        tmp_path / "data",
    )
    async with (
        running(discord, data, shard_count=2, shard_ids=0) as first,
        running(discord, data, shard_count=2, shard_ids=1) as second,
    ):
        await asyncio.gather(first.ready(), second.ready())
        await asyncio.gather(even.open(), odd.open())
        for clash in ({"shard_count": 2, "shard_ids": "0-1"}, {"shard_count": 3, "shard_ids": 2}, {}):
            async with running(discord, data, **clash) as third:
                assert await third.exit_status() == 2 and "Another Gritbot" in third.log
        old = [await table.recover() for table in (even, odd)]
    async with running(discord, data, shard_count=1) as only:
        await only.ready()
        for table, button in zip((even, odd), old, strict=True):
            await table.step(discord.press(table.channel, discord.gm, button))
    assert all(table.audit(Folder(data)) for table in (even, odd))

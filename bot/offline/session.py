"""One run of `gritbot try`: a script, a prompt or a browser."""

import asyncio
import io
import re
import sys
import tempfile
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path

import simcord

from bot.offline.script import Player
from bot.offline.simulation import Failure, simulated
from bot.offline.world import ADMIN
from bot.store.claims import claim
from bot.store.folder import Folder

_BROWSER_MEMBERS = (ADMIN, "ash", "bryn")


def run(script: str | None, script_folder: Path, data: Path | None, seed: int | None, browser: bool) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    with ExitStack() as stack:
        folder = data or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gritbot-")))
        stack.enter_context(claim(Folder(folder)))
        try:
            asyncio.run(_session(script, script_folder, folder, seed, browser))
        except Failure as failure:
            print(failure, file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            return 0 if browser else 130
    return 0


async def _session(
    script: str | None, script_folder: Path, data: Path, seed: int | None, browser: bool
) -> None:
    async with simulated(data, seed) as simulation:
        player = Player(simulation, script_folder)
        if script is not None:
            await play_script(player, script)
        if browser:
            await _browse(player)
        elif script is None:
            from bot.offline.prompt import converse

            await converse(player)


async def play_script(player: Player, script: str) -> None:
    for number, line in enumerate(re.split(r"\r\n?|\n", script), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            print(f"> {line.strip()}")
            try:
                for message in await player.play(line):
                    print("\n".join(message))
            except Failure as failure:
                raise Failure(f"Line {number}: {failure}") from None


async def _browse(player: Player) -> None:
    for name in _BROWSER_MEMBERS:
        player.world.member(player.server, name)
    viewers = sorted(player.world.members_of(player.server), key=lambda each: each.name != player.member)
    try:
        async with player.simulation.env.preview(
            player.channel, viewers=viewers, layout="channel"
        ) as preview:
            print(
                f"Open {preview.url}\nType / and pick a command with Enter, then fill in its options. Ctrl-C stops."
            )
            with suppress(webbrowser.Error):
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
    except (ImportError, simcord.SetupError) as error:
        raise Failure(
            f'The browser needs an extra: in the checkout, run pip install ".[browser]"\n({error})'
        ) from None

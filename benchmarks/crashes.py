"""SIGKILL at 200 random moments under play. Each kill is followed by a full audit, which raises on any loss."""

import asyncio
import tempfile
import time
from pathlib import Path

from tests.crashes import crash_repeatedly

KILLS = 200

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        confirmed, pressed = asyncio.run(crash_repeatedly(Path(folder) / "data", KILLS, time.time_ns()))
    print(
        f"{KILLS} kills: all {confirmed:,} confirmed steps kept, and {pressed} buttons from before a kill worked"
    )

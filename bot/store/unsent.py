"""Steps that are saved but not yet answered, so that a crash in between does not leave a fight unannounced.

Each is an empty file. None is synced, since a killed process loses no page cache and this is the hot path.
"""

import os
from contextlib import suppress

from bot.store.files import make_private_folder
from bot.store.folder import Folder


class Unsent:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder.root / "unsent"
        with suppress(OSError):
            make_private_folder(self._folder)

    def add(self, guild: int, key: str) -> None:
        with suppress(OSError):
            os.close(os.open(f"{self._folder}/{guild}-{key}", os.O_CREAT | os.O_WRONLY, 0o600))

    def discard(self, guild: int, key: str) -> None:
        with suppress(OSError):
            os.unlink(f"{self._folder}/{guild}-{key}")

    def left_over(self) -> list[tuple[int, str]]:
        names = (path.name.partition("-") for path in self._folder.glob("[0-9]*-*"))
        return [(int(guild), key) for guild, _, key in names if guild.isdecimal()]

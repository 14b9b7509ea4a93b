"""The layout of the data folder. Everything in it is its owner's alone."""

import os
from dataclasses import dataclass
from pathlib import Path

SUFFIX = ".sqlite"


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def guilds(self) -> Path:
        return self.root / "guilds"

    @property
    def index(self) -> Path:
        return self.root / "index.db"

    @property
    def transfers(self) -> Path:
        """Exports on their way out, and imports that wait for more parts."""
        return self.root / "transfers"

    def guild(self, guild_id: int) -> Path:
        return self.guilds / f"{guild_id}{SUFFIX}"

    def backups(self, guild_id: int) -> Path:
        return self.root / "backups" / str(guild_id)

    def is_ours(self) -> bool:
        """Files that another user made here, root above all, would be closed to the bot."""
        return os.name != "posix" or not self.root.exists() or self.root.stat().st_uid == os.geteuid()

    def guild_ids(self) -> list[int]:
        names = os.listdir(self.guilds) if self.guilds.is_dir() else []
        stems = (name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX))
        return sorted(int(stem) for stem in stems if stem.isdecimal())

"""The layout of the data folder, and consistent copies of its files. Everything in it is its owner's alone."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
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


def make_private_folder(path: Path) -> None:
    for folder in [*reversed(path.parents), path]:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)


def companions(path: Path) -> list[Path]:
    """A database file with its write-ahead log and shared memory."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm")]


def existing(path: Path) -> str:
    """A URI that never creates a file."""
    return f"{path.resolve().as_uri()}?mode=rw"


def readable(path: Path) -> str:
    """Like `existing`, but on a read-only disk, where SQLite cannot make its log, the file can still be read."""
    frozen = not os.access(path.parent, os.W_OK) and not companions(path)[1].exists()
    return f"{path.resolve().as_uri()}?mode=ro&immutable=1" if frozen else existing(path)


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(readable(path), uri=True, timeout=10)) as connection:
        yield connection


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield an empty private file, which takes the name `path` only once it is complete and on disk."""
    make_private_folder(path.parent)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        for leftover in companions(partial):
            leftover.unlink(missing_ok=True)
        partial.touch(0o600)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
        if os.name == "posix":
            descriptor = os.open(path.parent, os.O_RDONLY)
            os.fsync(descriptor)
            os.close(descriptor)
    finally:
        for leftover in companions(partial):
            leftover.unlink(missing_ok=True)


def copy_database(source: Path, target: Path) -> None:
    """Consistent even while the bot writes. A damaged source raises, and leaves `target` as it was."""
    with written_whole(target) as partial, opened(source) as original, opened(partial) as copy:
        original.backup(copy)
        copy.execute("SELECT version_num FROM alembic_version")
        if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)

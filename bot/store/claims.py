"""Only one process at a time may own a guild's file. The locks go with the process, however it dies."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.files import make_private_folder
from bot.store.folder import Folder

_UNWRITABLE = (errno.EROFS, errno.EACCES, errno.EPERM)


class InUse(Exception):
    def __init__(self, folder: Folder) -> None:
        super().__init__(f"Another Gritbot is using these shards in {folder.root}. Stop it first.")


def _lock(path: Path, timeout: float = 0) -> FileLock:
    return FileLock(path, timeout=timeout, mode=0o600)


@contextmanager
def claim(folder: Folder, shard_count: int | None = None, shards: Sequence[int] = ()) -> Iterator[None]:
    """No shards means all. Under another shard count, any shard might hold the same guilds."""
    locks, layout = folder.root / "locks", f"{shard_count}-" if shards else "all"
    with ExitStack() as held:
        try:
            make_private_folder(locks)
            with _lock(locks / "claiming", timeout=10):
                for path in locks.glob("*.lock"):
                    if not path.name.startswith(layout):
                        with _lock(path):
                            pass
                for name in [f"{layout}{shard}" for shard in shards] or [layout]:
                    held.enter_context(_lock(locks / f"{name}.lock"))
        except Timeout:
            raise InUse(folder) from None
        except OSError as error:
            # Nothing can be written to a read-only folder, so there is nothing to guard.
            if error.errno not in _UNWRITABLE or not folder.guilds.is_dir() or not folder.is_ours():
                raise
        yield

"""Cutting a long export into files that Discord will take, with only one of them in memory at a time."""

import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from bot.store.files import make_private_folder
from bot.store.folder import Folder

X = TypeVar("X")
Part = bytes | Path
MAX_FILE = 10 * 2**20
MAX_WEIGHT = 16 * 2**20
MAX_ROW = 8 * 2**20
"""Even a row that does not compress must fit in a file."""
_KEPT_FOR = 86400


def in_parts(
    folder: Folder, rows: Iterable[tuple[X, int]], pack: Callable[[list[X], int, bool], bytes]
) -> list[Part]:
    """`rows` come with their weights. `pack` is given some, their part's number, and whether it is the last.

    The first part is returned as bytes, so that most exports work even on a full disk.
    """
    parts: list[Part] = []
    for batch, is_last in _batches(rows):
        waiting = [batch]
        while waiting:
            some = waiting.pop()
            data = pack(some, len(parts) + 1, is_last and not waiting)
            if len(data) > MAX_FILE and len(some) > 1:
                half = len(some) // 2
                waiting += [some[half:], some[:half]]
            else:
                parts.append(_written(folder, data) if parts else data)
    return parts


def _batches(rows: Iterable[tuple[X, int]]) -> Iterator[tuple[list[X], bool]]:
    batch: list[X] = []
    total = 0
    for row, weight in rows:
        if batch and total + weight > MAX_WEIGHT:
            yield batch, False
            batch, total = [], 0
        batch.append(row)
        total += weight
    yield batch, True


def _written(folder: Folder, data: bytes) -> Path:
    make_private_folder(folder.transfers)
    descriptor, name = tempfile.mkstemp(prefix="out-", dir=folder.transfers)
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
    return Path(name)


def remove_stale(folder: Folder) -> None:
    """Exports that a crash left behind, and imports whose other parts never came."""
    for path in folder.transfers.glob("*"):
        if path.stat().st_mtime < time.time() - _KEPT_FOR:
            path.unlink(missing_ok=True)

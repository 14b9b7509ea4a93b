"""Where faces come from. Every roll takes one of these as an argument."""

import os
import random
import secrets
import threading
from collections import deque
from collections.abc import Iterable
from functools import cache
from typing import Protocol


class Dice(Protocol):
    def faces(self, count: int, sides: int) -> list[int]:
        """A new list of `count` faces, each from 1 to `sides`."""


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """A byte-to-face table, and the bytes to throw away so that no face is favoured."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


class SystemDice(threading.local):
    """The operating system's generator, read a block at a time. Each thread has its own blocks."""

    def __init__(self) -> None:
        self._stock: dict[int, list[int]] = {}

    def faces(self, count: int, sides: int) -> list[int]:
        if sides > 255 or not count:
            return [secrets.randbelow(sides) + 1 for _ in range(count)]
        stock = self._stock.setdefault(sides, [])
        while len(stock) < count:
            stock += os.urandom(512).translate(*_byte_faces(sides))
        taken = stock[-count:]
        del stock[-count:]
        return taken


class SeededDice:
    """Repeatable dice, for forecasts, tests and `gritbot try --seed`."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def faces(self, count: int, sides: int) -> list[int]:
        if count == 1:
            return [int(self._random() * sides) + 1]
        return [int(self._random() * sides) + 1 for _ in range(count)]


class NoSuchFace(Exception):
    """A script asked a die for a face that it lacks."""


class ScriptedDice:
    """Shows the queued faces first, then asks `then`."""

    def __init__(self, then: Dice) -> None:
        self.queued: deque[int] = deque()
        self._then = then

    def queue(self, faces: Iterable[int]) -> None:
        self.queued = deque(faces)

    def faces(self, count: int, sides: int) -> list[int]:
        faces = [self.queued.popleft() for _ in range(min(count, len(self.queued)))]
        for face in faces:
            if not 1 <= face <= sides:
                raise NoSuchFace(f"a d{sides} has no face {face}")
        return faces + self._then.faces(count - len(faces), sides) if len(faces) < count else faces

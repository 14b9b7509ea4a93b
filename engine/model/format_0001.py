"""How format 0001 kept what is now a typed detail. Each game says what its own keys meant."""

from typing import Literal

from msgspec import Struct


class Untyped(Struct, frozen=True):
    """A rule kept its numbers in `data` and its words in `note`. A hand-edited file may hold any keys."""

    part: Literal["effects", "ledger", "offers"]
    kind: str = ""
    note: str = ""
    data: dict[str, int] = {}

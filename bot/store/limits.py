"""Limits in bytes on what a guild stores.

At a limit nothing new can be added, but play goes on: a blow or a condition may carry a sheet, a member or a
server as far as twice its limit. What is stored above even that can still change.
"""

import msgspec

from bot.store.kinds import CONTENT, CREATURES, TABLES
from bot.store.records import Records, size_of
from engine.model.creature import Creature
from engine.refusal import Refusal

MEGABYTE = 2**20
RECORD = 1 * MEGABYTE
TABLE = 3 * MEGABYTE  # as JSON, an upload of 1 MB can be more than twice as long
MEMBER = 2 * MEGABYTE
SERVER = 16 * MEGABYTE
ROOM_TO_PLAY = 2
UNDO_OF_A_STEP = 4 * MEGABYTE
UNDO = 32 * MEGABYTE
FILE = 512 * MEGABYTE
FORECAST = 4 * MEGABYTE
_MOST_THAT_PLAY_ADDS = 256
"""To one sheet in one step, apart from its recent blows and open choices."""


def in_megabytes(size: int) -> str:
    return f"{size // MEGABYTE:,} MB"


def check(records: Records, server_bytes: int, *, undoing: bool) -> None:
    """Refuse changes that pass a limit. `server_bytes` is the size of all the saved records."""

    def passes(limit: int, before: int, after: int) -> bool:
        if after <= max(limit, before):
            return False
        return before <= ROOM_TO_PLAY * limit < after or (not undoing and _adds_something(records))

    growth_by_owner: dict[int, int] = {}
    for (kind, key), row in records.changes.items():
        old = records.saved[kind].get(key)
        limit = TABLE if kind == TABLES.name else RECORD
        if row and passes(limit, size_of(old), size_of(row)):
            name = getattr(row.value, "name", f"The {kind}")
            raise Refusal(f"{name} would pass the limit of {in_megabytes(limit)} for one {kind}'s data.")
        if (either := row or old) and either.owner:
            growth_by_owner[either.owner] = growth_by_owner.get(either.owner, 0) + size_of(row) - size_of(old)
    for owner, growth in growth_by_owner.items():
        if growth > 0 and server_bytes + growth > MEMBER:
            held = sum(len(row.doc) for row in records.saved[CREATURES.name].values() if row.owner == owner)
            if passes(MEMBER, held, held + growth):
                raise Refusal(
                    f"One member's characters can take up {in_megabytes(MEMBER)} on a server, and that "
                    "would be more. Their player can make room with /char delete."
                )
    if passes(SERVER, server_bytes, server_bytes + records.growth()):
        raise Refusal(
            f"A server's characters, fights and content can take up {in_megabytes(SERVER)}, and that would "
            "be more. A member with Manage Server can make room with /char delete or /table remove."
        )


def _adds_something(records: Records) -> bool:
    """Whether the changes are more than play, which includes opening fights and adding monsters."""
    for (kind, key), row in records.changes.items():
        if row and kind in (TABLES.name, CONTENT.name):
            return True
        if row and kind == CREATURES.name:
            old = records.as_saved(CREATURES, key)
            if old is None and row.owner:
                return True
            if old and _lasting_size(row.value) - _lasting_size(old) > _MOST_THAT_PLAY_ADDS:
                return True
    return False


def _lasting_size(creature: Creature) -> int:
    return len(msgspec.json.encode(msgspec.structs.replace(creature, ledger=(), offers=(), settled=None)))

"""Who did what and when, and what it replaced."""

from collections.abc import Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from gritbot.bot.store.schema import journal, touches
from gritbot.engine.core.events import Event

_events = msgspec.json.Decoder(list[Event])
_SEARCHED = 25


class JournalEntry(msgspec.Struct, frozen=True, kw_only=True):
    """`party` is the id of the party whose GMs may undo it."""

    id: int = 0
    key: str
    at: int
    member: int
    channel: int
    party: int = 0
    fight: int = 0
    label: str
    rolled: bool = False
    touched: int | None = None  # how many records it changed; None if undo passes over it
    undone: bool = False
    events: bytes = b"[]"

    def told(self) -> list[Event]:
        return _events.decode(self.events)


def _latest(*conditions: Any) -> sa.Select[Any]:
    return sa.select(journal).where(*conditions).order_by(journal.c.id.desc()).limit(sa.bindparam("most"))


_STANDING = (journal.c.touched.is_not(None), ~journal.c.undone)
_IN_CHANNEL = journal.c.channel == sa.bindparam("channel")
_IN_FIGHT = journal.c.fight == sa.bindparam("fight")
_UNDOABLE_IN_CHANNEL = _latest(_IN_CHANNEL, *_STANDING)
_UNDOABLE_IN_FIGHT = _latest(_IN_FIGHT, *_STANDING)
_OF_FIGHT = _latest(_IN_FIGHT, ~journal.c.undone)
_BY_KEY = sa.select(journal).where(journal.c.key == sa.bindparam("key"))
_LAST_FIGHT = _latest(_IN_CHANNEL, journal.c.fight > 0, journal.c.party > 0, ~journal.c.undone)
_OF_RECORD = (
    sa.select(journal)
    .join(touches, touches.c.entry == journal.c.id)
    .where(touches.c.kind == sa.bindparam("kind"), touches.c.record == sa.bindparam("record"))
    .order_by(touches.c.entry.desc())
    .limit(sa.bindparam("most"))
)
_BEFORES = sa.select(touches.c.kind, touches.c.record, touches.c.before).where(
    touches.c.entry == sa.bindparam("entry"), touches.c.kept
)
_later = touches.alias("later")
_LATER = (
    sa.select(journal)
    .select_from(touches)
    .join(_later, sa.and_(_later.c.kind == touches.c.kind, _later.c.record == touches.c.record))
    .join(journal, journal.c.id == _later.c.entry)
    .where(touches.c.entry == sa.bindparam("entry"), _later.c.entry > touches.c.entry, ~journal.c.undone)
    .limit(1)
)


class Journal:
    """Lists come newest first. A guild with no file yet has no connection, and no entries."""

    def __init__(self, connection: AsyncConnection | None) -> None:
        self._connection = connection

    async def _rows(self, query: sa.Select[Any], **values: object) -> Sequence[Any]:
        return (await self._connection.execute(query, values)).all() if self._connection else ()

    async def _entries(self, query: sa.Select[Any], **values: object) -> list[JournalEntry]:
        names = journal.c.keys()
        return [
            JournalEntry(**dict(zip(names, row, strict=True))) for row in await self._rows(query, **values)
        ]

    async def undoable(self, channel: int, fight: int) -> list[JournalEntry]:
        entries = await self._entries(_UNDOABLE_IN_CHANNEL, channel=channel, most=_SEARCHED)
        if fight:
            entries += await self._entries(_UNDOABLE_IN_FIGHT, fight=fight, most=1)
        return sorted(entries, key=lambda entry: -entry.id)

    async def later_touch(self, entry: JournalEntry) -> JournalEntry | None:
        return next(iter(await self._entries(_LATER, entry=entry.id)), None)

    async def befores(self, entry: JournalEntry) -> list[tuple[str, int, bytes | None]]:
        return [(row[0], row[1], row[2]) for row in await self._rows(_BEFORES, entry=entry.id)]

    async def by_key(self, key: str) -> JournalEntry | None:
        return next(iter(await self._entries(_BY_KEY, key=key)), None)

    async def last_fight(self, channel: int) -> int:
        return next((entry.fight for entry in await self._entries(_LAST_FIGHT, channel=channel, most=1)), 0)

    async def of_fight(self, fight: int, most: int) -> list[JournalEntry]:
        return await self._entries(_OF_FIGHT, fight=fight, most=most)

    async def of_record(self, kind: str, record: int, most: int) -> list[JournalEntry]:
        return await self._entries(_OF_RECORD, kind=kind, record=record, most=most)

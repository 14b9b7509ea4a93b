"""A whole guild as one gzipped JSON file, for moving it between hosts."""

import gzip
import zlib
from itertools import islice
from typing import Any

import msgspec
import sqlalchemy as sa

from gritbot.bot.store import migrate, schema
from gritbot.bot.store.guild import Guild
from gritbot.bot.store.kinds import KINDS
from gritbot.bot.store.records import Records
from gritbot.engine import games
from gritbot.engine.core.codec import game_of
from gritbot.engine.core.events import Event
from gritbot.engine.refusal import Refusal

FORMAT = "gritbot server"
MAX_PACKED = 10 * 2**20
_MAX_UNPACKED = 32 * 2**20
_MOST_STEPS = 50_000
_MOST_VALUES = 1_500_000
_AT_A_TIME = 1000
_NOT_OURS = "That is not a file from /server export"


class Record(msgspec.Struct, array_like=True):
    kind: str
    id: int
    doc: msgspec.Raw


class Step(msgspec.Struct, array_like=True):
    id: int
    at: int
    member: int
    channel: int
    party: int
    fight: int
    label: str
    rolled: bool
    undone: bool
    events: msgspec.Raw


class Heading(msgspec.Struct):
    format: str
    version: str


class Archive(Heading):
    """`touches` ties steps to records for `/char history`. Undo does not travel."""

    guild: int
    records: list[Record]
    steps: list[Step]
    touches: list[tuple[int, str, int]]


async def read_guild(guild: Guild) -> Archive:
    saved = (await guild.records()).saved
    records = [
        Record(kind, key, msgspec.Raw(row.doc)) for kind, rows in saved.items() for key, row in rows.items()
    ]
    archive = Archive(FORMAT, migrate.REVISIONS[-1], guild.id, records, [], [])
    if guild.connection:
        columns, touches = (schema.journal.c[name] for name in Step.__struct_fields__), schema.touches.c
        steps: Any = await guild.connection.execute(
            sa.select(*columns).order_by(schema.journal.c.id.desc()).limit(_MOST_STEPS)
        )
        archive.steps = [Step(*row[:-1], msgspec.Raw(row[-1])) for row in steps][::-1]  # type: ignore[call-arg]
        oldest = archive.steps[0].id if archive.steps else 0
        of_creatures = sa.select(touches.entry, touches.kind, touches.record).where(
            touches.kind == "creature", touches.entry >= oldest
        )
        archive.touches = [(row[0], row[1], row[2]) for row in await guild.connection.execute(of_creatures)]
    return archive


def _values_in(data: bytes) -> int:
    """Roughly how many objects decoding it would make."""
    return data.count(b"[") + data.count(b"{")


def pack(archive: Archive) -> bytes:
    """The oldest steps are left out until it is a file that `unpack` takes."""
    while True:
        data = msgspec.json.encode(archive)
        if len(data) <= _MAX_UNPACKED and _values_in(data) <= _MOST_VALUES:
            packed = gzip.compress(data, 6)
            if len(packed) <= MAX_PACKED:
                return packed
        if not archive.steps:
            raise Refusal(
                "This server has too much data for one file. Its host can copy it with gritbot backup."
            )
        archive.steps = archive.steps[len(archive.steps) // 4 + 1 :]
        oldest = archive.steps[0].id if archive.steps else float("inf")
        archive.touches = [touch for touch in archive.touches if touch[0] >= oldest]


def unpack(packed: bytes) -> Archive:
    """Everything is decoded here, so that nothing unreadable is ever stored."""
    try:
        inflater = zlib.decompressobj(wbits=31)
        data = inflater.decompress(packed, _MAX_UNPACKED)
        if not inflater.eof:
            raise Refusal(f"{_NOT_OURS}: it is cut short, or unpacks to more than 32 MB.")
        if _values_in(data) > _MOST_VALUES:
            raise Refusal(f"{_NOT_OURS}: it holds more than an export can.")
        heading = msgspec.json.decode(data, type=Heading)
        if heading.format != FORMAT:
            raise Refusal(f"{_NOT_OURS}.")
        if heading.version not in migrate.REVISIONS:
            raise Refusal("That file is from a newer Gritbot. Upgrade this one first.")
        archive = msgspec.json.decode(data, type=Archive)
        if len(archive.steps) > _MOST_STEPS:
            raise Refusal(f"{_NOT_OURS}: it has more than {_MOST_STEPS:,} steps.")
        for record in archive.records:
            _check(record)
        events = msgspec.json.Decoder(list[Event])
        for step in archive.steps:
            events.decode(step.events)
        numbers = [n for s in archive.steps for n in (s.id, s.at, s.member, s.channel, s.party, s.fight)]
        numbers += [n for entry, _, key in archive.touches for n in (entry, key)] + [
            r.id for r in archive.records
        ]
        if not all(0 <= number < 2**63 for number in numbers):
            raise Refusal(f"{_NOT_OURS}: it holds an impossible id.")
    except zlib.error:
        raise Refusal(f"{_NOT_OURS}. Upload the .json.gz just as it was downloaded.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"{_NOT_OURS}, or it has been changed: {str(error)[:200]}.") from None
    return archive


def _check(record: Record) -> None:
    if record.kind not in KINDS:
        raise Refusal(f'{_NOT_OURS}: it holds an unknown kind of record, "{record.kind[:40]}".')
    document = bytes(record.doc)
    if record.kind in ("creature", "fight", "party", "content") and game_of(document) not in games.TITLES:
        raise Refusal(f'That file uses a game that this bot lacks: "{game_of(document)[:40]}".')
    if not 0 <= getattr(KINDS[record.kind].decode(document), "owner", 0) < 2**63:
        raise Refusal(f"{_NOT_OURS}: it holds an impossible id.")


async def replace_journal(guild: Guild, archive: Archive) -> None:
    """Left uncommitted, to be saved with the records."""
    connection = await guild.writable()
    await connection.execute(sa.delete(schema.journal))
    await connection.execute(sa.delete(schema.touches))
    known = {step.id for step in archive.steps}
    steps = (
        msgspec.structs.asdict(s) | {"key": f"imported:{s.id}", "events": bytes(s.events), "touched": None}
        for s in archive.steps
    )
    touches = (
        {"entry": e, "kind": k, "record": r, "kept": False} for e, k, r in archive.touches if e in known
    )
    for table, rows in ((schema.journal, steps), (schema.touches, touches)):
        while some := list(islice(rows, _AT_A_TIME)):
            await connection.execute(sa.insert(table).prefix_with("OR IGNORE"), some)


def replace_records(records: Records, archive: Archive) -> None:
    records.clear(*KINDS.values())
    for record in archive.records:
        records.put(KINDS[record.kind], record.id, KINDS[record.kind].decode(bytes(record.doc)))

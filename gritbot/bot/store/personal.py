"""Finding one member's data in the guilds' files, and removing it from a journal."""

import asyncio
import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa

from gritbot.bot.store.folder import Folder, opened
from gritbot.bot.store.guild import Guild
from gritbot.bot.store.schema import journal, touches

ERASED = "[erased]"
_HAS_MEMBER = "SELECT 1 FROM records WHERE kind = 'member' AND id = ?"
_OWN_RECORDS = "SELECT kind, doc FROM records WHERE owner = :member OR (kind = 'member' AND id = :member)"
_OWN_STEPS = """
    SELECT at, channel, label, events FROM journal WHERE member = :member OR id IN (
        SELECT entry FROM touches JOIN records ON records.kind = touches.kind AND records.id = touches.record
        WHERE owner = :member
    ) ORDER BY id
"""
_GM_OF = """
    SELECT records.id FROM records, json_each(CAST(doc AS TEXT), '$.gms') WHERE kind = 'party' AND value = :member
"""


def guilds_with(folder: Folder, member: int) -> tuple[list[int], int]:
    """The guilds whose files know the member, and how many files could not be read. Blocks."""
    found, unread = [], 0
    for guild in folder.guild_ids():
        unread += 1
        with suppress(sqlite3.Error), opened(folder.guild(guild)) as connection:
            found += [guild] * bool(connection.execute(_HAS_MEMBER, (member,)).fetchone())
            unread -= 1
    return found, unread


def data_of(folder: Folder, guild: int, member: int) -> dict[str, Any]:
    """Blocks. A step's secrets belong to its fight's GM, and are left out."""
    who = {"member": member}
    with opened(folder.guild(guild)) as connection:
        records = [(kind, msgspec.json.decode(doc)) for kind, doc in connection.execute(_OWN_RECORDS, who)]
        steps = [
            {"at": at, "channel": str(channel), "command": label, "events": _public(events)}
            for at, channel, label, events in connection.execute(_OWN_STEPS, who)
        ]
        parties = [str(row[0]) for row in connection.execute(_GM_OF, who)]
    return {
        "server": str(guild),
        "profile": next((doc for kind, doc in records if kind == "member"), {}),
        "gm_in_channels": parties,
        "characters": [doc for kind, doc in records if kind == "creature"],
        "journal": steps,
    }


def _public(events: bytes) -> list[dict[str, Any]]:
    told = msgspec.json.decode(events)
    return [
        {key: value for key, value in event.items() if key != "aside"}
        for event in told
        if not event["secret"]
    ]


def scrubber(names: Iterable[str]) -> Callable[[Any], Any]:
    """A function that blanks these names in every text of a decoded document, leaving its structure alone."""
    spelled = "|".join(map(re.escape, sorted(filter(None, set(names)), key=len, reverse=True))) or "(?!)"
    pattern = re.compile(rf"(?<!\w)(?:{spelled})(?!\w)")

    def scrub(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: each if key in ("type", "dice", "outcome") else scrub(each)
                for key, each in value.items()
            }
        if isinstance(value, list | tuple):
            return [scrub(each) for each in value]
        return pattern.sub(ERASED, value) if isinstance(value, str) else value

    return scrub


async def former_names(guild: Guild, characters: list[int]) -> set[str]:
    """Every name that the journal shows these characters to have had."""
    names: set[str] = set()
    for (events,) in await (await guild.writable()).execute(
        sa.select(journal.c.events).where(_about(characters))
    ):
        for event in msgspec.json.decode(events):
            if event["who"] in characters:
                names.add(event.get("name", ""))
                names |= {old[5:] for old, _ in event.get("changes", ()) if old.startswith("Name ")}
    return names


def _about(characters: list[int]) -> sa.ColumnElement[bool]:
    touching = sa.select(touches.c.entry).where(
        touches.c.kind == "creature", touches.c.record.in_(characters)
    )
    return journal.c.id.in_(touching)


def _shared_with(member: int, characters: list[int]) -> sa.ColumnElement[bool]:
    """The steps that could speak of them: their own, those about their characters, and those fights'."""
    direct = (journal.c.member == member) | _about(characters)
    return direct | journal.c.fight.in_(
        sa.select(journal.c.fight).where(_about(characters), journal.c.fight > 0)
    )


async def erase_from_journal(
    guild: Guild, member: int, characters: list[int], scrub: Callable[[Any], Any]
) -> None:
    """Those steps keep only what concerns others. Left uncommitted, to be saved with the records."""
    connection, shared = await guild.writable(), _shared_with(member, characters)
    rows = (
        await connection.execute(sa.select(journal.c.id, journal.c.member, journal.c.events).where(shared))
    ).all()
    rewritten = await asyncio.to_thread(_without, rows, member, characters, scrub)
    names_them = sa.func.instr(touches.c.before, str(member).encode()) > 0
    stale = touches.c.entry.in_(sa.select(journal.c.id).where(shared)) | names_them
    await connection.execute(sa.update(touches).where(touches.c.kept, stale).values(kept=False, before=None))
    await connection.execute(
        sa.delete(touches).where(touches.c.kind == "creature", touches.c.record.in_(characters))
    )
    if rewritten:
        rewrite = sa.update(journal).where(journal.c.id == sa.bindparam("entry"))
        await connection.execute(rewrite.values(events=sa.bindparam("told")), rewritten)
    theirs, has_touches = journal.c.member == member, journal.c.id.in_(sa.select(touches.c.entry))
    await connection.execute(sa.delete(journal).where(theirs, ~has_touches))
    await connection.execute(sa.update(journal).where(theirs).values(member=0))


def _without(
    rows: Iterable[Any], member: int, characters: list[int], scrub: Callable[[Any], Any]
) -> list[dict[str, Any]]:
    rewritten = []
    for entry, author, events in rows:
        told = msgspec.json.decode(events)
        others = [
            e for e in told if e["who"] not in characters and not (author == member and e["type"] == "Said")
        ]
        if (kept := scrub(others)) != told:
            rewritten.append({"entry": entry, "told": msgspec.json.encode(kept)})
    return rewritten

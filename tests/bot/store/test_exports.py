"""Exports hold everything, in parts if need be, and say what they lack."""

import gzip
import json
import random
import re
import shutil
from pathlib import Path

from bot.store import limits, parts
from bot.store.files import opened
from tests.server import DUMMY

RELEASED = Path(__file__).parent.parent.parent / "released" / "0001"
_ADD_STEP = """
    INSERT INTO journal (key, at, member, channel, party, fight, label, rolled, undone, events)
    SELECT ?, at, member, channel, party, fight, label, rolled, undone, ? FROM journal WHERE id = ?
"""
_WHOLE_JOURNAL = "SELECT id, at, member, label, events FROM journal WHERE label != '/server import'"


async def long_fight(server, texts):
    await server(f"/char create name:Ash\n/fight start\n/fight join\n/fight add monster:Post stats:{DUMMY}")
    with opened(server.path) as connection, connection:
        (last,) = connection.execute("SELECT max(id) FROM journal").fetchone()
        for number, text in enumerate(texts):
            events = json.dumps([{"type": "Note", "who": 0, "secret": False, "text": text}]).encode()
            connection.execute(_ADD_STEP, (f"old:{number}", events, last))


def numbered(count, size):
    return (f"step {number} {'x' * size}" for number in range(count))


async def files_of(server, line):
    return [Path(path) for path in re.findall(r"\(file: (.*)\)", await server(line))]


async def test_a_journal_of_34_megabytes_travels_whole_in_any_order(server):
    await long_fight(server, numbered(3400, 10_000))
    before = server.stored(), server.rows(_WHOLE_JOURNAL)
    first, second, third = await files_of(server, "/server export\nexpect 3 parts")
    assert not list(server.folder.transfers.iterdir())
    await server.bot.wind_down()
    shutil.rmtree(server.folder.root)
    await server(f"restart\n/server import file:{third}\nexpect Import part 1 next")
    await server(
        f"restart\n/server import file:{first}\n/server import file:{first}\nexpect Import part 2 next"
    )
    assert not server.stored()
    await server(f"/server import file:{second}\nexpect Steps 3,404\n/char history\nexpect /char create")
    kept = [[row for row in rows if row[0] != "fight"] for rows in (server.stored(), before[0])]
    assert kept[0] == kept[1] and server.rows(_WHOLE_JOURNAL) == before[1]
    assert not list(server.folder.transfers.iterdir())


async def test_a_members_data_and_a_fights_log_are_whole_too(server):
    await long_fight(server, numbered(6000, 3000))
    mine = [
        json.loads(gzip.decompress(path.read_bytes())) for path in await files_of(server, "/privacy export")
    ]
    assert len(mine) == 2 and sum(len(each["servers"][0]["journal"]) for each in mine) == 6004
    log = await files_of(server, "/fight log")
    assert max(path.stat().st_size for path in log) <= parts.MAX_FILE
    assert re.findall(r"step (\d+)", "".join(path.read_text() for path in log)) == list(map(str, range(6000)))


async def test_what_does_not_compress_is_cut_to_fit(server):
    noise = random.Random(1)
    await long_fight(
        server, (noise.randbytes(50_000).decode("latin-1").translate(_PRINTABLE) for _ in range(300))
    )
    files = await files_of(server, "/server export")
    assert len(files) > 1 and max(path.stat().st_size for path in files) <= parts.MAX_FILE


_PRINTABLE = {byte: 40 + byte % 50 if byte % 2 else 93 + byte // 2 % 30 for byte in range(256)}


async def test_parts_of_two_exports_are_never_mixed(server):
    await long_fight(server, numbered(1800, 10_000))
    old, new = await files_of(server, "/server export"), await files_of(server, "/server export")
    await server(f"/server import file:{old[0]} replace:true\n/server import file:{new[1]} replace:true")
    await server("expect from another export\nexpect Import part 1 next, again with replace:true")
    await server.refused(f"/server import file:{new[0]}", "replace:true")
    await server(f"/server import file:{new[0]} replace:true\nexpect Imported")


async def test_a_step_that_no_file_could_hold_is_named(server):
    await long_fight(server, numbered(1, parts.MAX_ROW))
    await server("/privacy export\nexpect 1 step(s) of more than 8 MB\n/fight log")
    assert "too long to export" in server.transcript.files["fight-log.md"].read_text()
    await server("/server export\nexpect 1 step(s) of more than 8 MB")
    await server("/server import file:gritbot-server.json.gz replace:true\nexpect Steps 5")


async def test_an_export_of_the_first_release_imports(server):
    await server(f"/server import file:{RELEASED / 'server.json.gz'}\nexpect Imported")
    exported = json.loads(gzip.decompress((RELEASED / "server.json.gz").read_bytes()))
    assert len(server.rows(_WHOLE_JOURNAL)) == len(exported["steps"])
    assert len(server.stored()) == sum(
        kind not in ("serial", "member", "pace") for kind, _, _ in exported["records"]
    )


async def test_an_import_past_the_limit_is_refused_and_leaves_nothing(server, monkeypatch):
    await long_fight(server, numbered(200, 10_000))
    monkeypatch.setattr(limits, "FILE", limits.MEGABYTE)
    await server("/server export\nin other/cave")
    await server.refused("/server import file:gritbot-server.json.gz", "1 MB with their history")
    assert not list(server.folder.transfers.iterdir())


async def test_a_character_file_names_what_it_leaves_out(server):
    await server("/char create name:Ash\n/fight start\n/fight join\n/char export\nexpect not Left out")
    await server(
        "/fight effect target:Ash name:prone\n/char export\nexpect Left out, since they belong to the moment: prone"
    )


async def test_importing_an_older_export_erases_them_again_on_any_server(server):
    await server("as quillon\n/char create name:Xanthippe\nas admin\n/char create name:Ash\n/server export")
    await server("as quillon\n/privacy erase\nclick Erase\nas admin")
    for place in ("home/general", "other/cave"):
        await server(
            f"in {place}\n/server import file:gritbot-server.json.gz replace:true\nexpect erased again"
        )
        assert b"Xanthippe" not in server.path.read_bytes() and server.creature("Ash")

"""`/server export` and `import`."""

import asyncio

from msgspec.structs import replace

from gritbot.bot.play import pacing, stepping
from gritbot.bot.play.service import Service
from gritbot.bot.play.visit import Caller, Visit
from gritbot.bot.store import archive
from gritbot.bot.store.backups import copy_before_import
from gritbot.bot.store.index import NOW
from gritbot.bot.store.kinds import CLOCKS, CONTENT, CREATURES, FIGHTS, PACES, PARTIES, SERIAL, TABLES
from gritbot.engine.core.events import Note
from gritbot.engine.core.roster import out_of_fight
from gritbot.engine.refusal import Refusal


async def export_server(service: Service, caller: Caller) -> bytes:
    async with service.store.guild(caller.guild) as guild:
        (await service.visit(guild, caller)).need_admin()
        whole = await archive.read_guild(guild)
    return await asyncio.to_thread(archive.pack, whole)


async def import_server(service: Service, caller: Caller, packed: bytes, overwrite: bool) -> str:
    incoming, store = await asyncio.to_thread(archive.unpack, packed), service.store
    async with store.guild(caller.guild) as guild:
        visit = await service.visit(guild, caller)
        visit.need_admin()
        records, serial = visit.records, visit.serial
        if not overwrite and any(records.saved[kind.name] for kind in (CREATURES, PARTIES, TABLES, CONTENT)):
            reason = "This server already has data, and importing replaces all of it."
            reason += " The file is from another server, so it brings no parties or fights." * (
                incoming.guild != caller.guild
            )
            raise Refusal(reason, "/server export", "/server import file:… replace:true")
        archive.replace_records(records, incoming)
        # Past every id that either side has used, so that no old button comes to life.
        records.put(SERIAL, 0, max(serial, visit.serial))
        _settle_in(visit, same_server=incoming.guild == caller.guild)
        if guild.path.exists():
            await asyncio.to_thread(copy_before_import, store.folder, guild.id, caller.now)
        characters = sum(not each.monster for each in records.all(CREATURES))
        counts = {"Characters": characters, "Fights": len(records.all(FIGHTS)), "Steps": len(incoming.steps)}
        text = "Imported. " + " · ".join(f"{what} {count:,}" for what, count in counts.items()) + "."
        if incoming.guild != caller.guild:
            text += " The file is from another server, so its parties and fights stayed with their channels."
        stepping.record(visit, [Note(0, False, text)], undoable=False)
        await store.set_due(guild.id, NOW)
        await archive.replace_journal(guild, incoming)
        await service.save(guild, visit)
    return text


def _settle_in(visit: Visit, *, same_server: bool) -> None:
    records = visit.records
    records.clear(PACES)
    if same_server:
        for channel, fight in list(records.items(FIGHTS)):
            if len(visit.creatures(list(fight.seats))) != len(fight.seats) or not {*fight.waiting} <= {
                *fight.seats
            }:
                raise Refusal("That file has been changed: a fight in it lacks some of its creatures.")
            records.put(FIGHTS, channel, replace(fight, turn=visit.new_id()))
            pacing.keep_time(visit, channel)
        return
    records.clear(FIGHTS, PARTIES, CLOCKS)
    for creature in records.all(CREATURES):
        freed = replace(out_of_fight(creature), offers=())
        records.put(CREATURES, creature.id, None if creature.monster else freed)

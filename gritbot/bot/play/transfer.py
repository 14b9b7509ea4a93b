"""`/server import`, once a worker has staged the file."""

import asyncio

from msgspec.structs import replace

from gritbot.bot.play import pacing, stepping
from gritbot.bot.play.service import Service
from gritbot.bot.play.visit import Caller, Visit
from gritbot.bot.store import limits, staging
from gritbot.bot.store.backups import copy_before_import
from gritbot.bot.store.files import size_with_log
from gritbot.bot.store.index import NOW
from gritbot.bot.store.kinds import CLOCKS, CONTENT, CREATURES, FIGHTS, PACES, PARTIES, SERIAL, TABLES
from gritbot.bot.store.staging import Staged
from gritbot.engine.core.events import Note
from gritbot.engine.core.roster import out_of_fight
from gritbot.engine.refusal import Refusal


async def room_for_import(service: Service, caller: Caller) -> tuple[int, int]:
    """The most bytes of records, and in all. A server above the limits can still take back its own export."""
    async with service.store.guild(caller.guild) as guild:
        await service.apply(guild, caller, Visit.need_admin)
        return (
            max(limits.ROOM_TO_PLAY * limits.SERVER, guild.size + limits.MEGABYTE),
            max(limits.FILE, size_with_log(guild.path)),
        )


def _require_leave_to_replace(visit: Visit, staged: Staged, overwrite: bool) -> None:
    visit.need_admin()
    if not overwrite and any(
        visit.records.saved[kind.name] for kind in (CREATURES, PARTIES, TABLES, CONTENT)
    ):
        reason = "This server already has data, and importing replaces all of it."
        if staged.guild != visit.caller.guild:
            reason += " The file is from another server, so it brings no parties or fights."
        raise Refusal(reason, "/server export", "/server import file:… replace:true")


async def import_server(service: Service, caller: Caller, staged: Staged, overwrite: bool) -> str:
    store, same_server = service.store, staged.guild == caller.guild

    def take_in(visit: Visit) -> tuple[Visit, str]:
        records, serial = visit.records, visit.serial
        staging.replace_records(records, store.folder, caller.guild)
        # Past every id that either side has used, so that no old button comes to life.
        records.put(SERIAL, 0, max(serial, visit.serial))
        _settle_in(visit, same_server=same_server)
        characters = sum(not each.monster for each in records.all(CREATURES))
        counts = {"Characters": characters, "Fights": len(records.all(FIGHTS)), "Steps": staged.steps}
        text = "Imported. " + " · ".join(f"{what} {count:,}" for what, count in counts.items()) + "."
        if not same_server:
            text += " The file is from another server, so its parties and fights stayed with their channels."
        stepping.record(visit, [Note(0, False, text)], undoable=False)
        visit.change_profile(name=caller.name)
        return visit, text

    async with store.guild(caller.guild) as guild:
        await service.apply(guild, caller, lambda visit: _require_leave_to_replace(visit, staged, overwrite))
        if staged.missing:
            return (
                f"Part {staged.part} is here. Import part {staged.missing} next, within a day. "
                "Nothing changes until every part has come."
            )
        visit, text = await service.apply(guild, caller, take_in)
        if guild.path.exists():
            await asyncio.to_thread(copy_before_import, store.folder, guild.id, caller.now)
        await store.set_due(guild.id, NOW)
        try:
            await guild.replace_journal(staging.path_of(store.folder, guild.id), staging.COPY_JOURNAL)
            await store.save(guild, visit.records, visit.entry)
        finally:
            await guild.close()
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

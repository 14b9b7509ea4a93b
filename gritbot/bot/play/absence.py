"""Being away, and finding where one is awaited."""

from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import durations, pacing, stepping
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import FIGHTS
from gritbot.engine.core import commands as c
from gritbot.engine.names import fold
from gritbot.engine.refusal import Refusal

BACK = (*durations.OFF, "back", "now")
_USUAL = 7 * durations.DAY


@dataclass(frozen=True)
class Absence:
    member: int
    until: int  # 0: back


@dataclass(frozen=True)
class Awaited:
    channel: int
    names: list[str]
    round: int
    lapse_at: int
    paused: bool


def set_away(visit: Visit, typed: str | None, member: int, name: str) -> Absence:
    """With no date: a week, or back at once for one who is away already."""
    now = visit.caller.now
    if member != visit.member:
        visit.need_gm()
        if not visit.caller.admin and all(each.owner != member for each in visit.party_characters()):
            raise Refusal(f"{name} has no character in this party.", "/party show")
    fights = [f for f in visit.records.all(FIGHTS) if any(s.controller == member for s in f.seats.values())]
    back = fold(typed) in BACK if typed else visit.profile(member).away_until > now
    until = 0 if back else durations.read_until(typed, now) if typed else now + _USUAL
    visit.change_profile(member, away_until=until, name=name)
    for fight in fights:
        if back:
            missed = tuple(each for each in fight.missed if each != member)
            visit.records.put(FIGHTS, fight.channel, replace(fight, missed=missed))
        elif not fight.paused and any(fight.seats[who].controller == member for who in fight.up):
            outcome = stepping.perform(visit, c.Proceed(), fight.game, fight=fight)
            if fight.channel == visit.channel:
                pacing.owe(visit, fight.channel, outcome.events)
    return Absence(member, until)


def come_back(visit: Visit) -> Absence:
    if not _is_away(visit, visit.member):
        raise Refusal("You are not marked away.")
    return set_away(visit, "back", visit.member, visit.caller.name)


def _is_away(visit: Visit, member: int) -> bool:
    missed = any(member in fight.missed for fight in visit.records.all(FIGHTS))
    return missed or visit.profile(member).away_until > visit.caller.now


def awaited(visit: Visit) -> list[Awaited]:
    found = []
    for channel, fight in visit.records.items(FIGHTS):
        party, pace = visit.party_of(channel), pacing.pace_of(visit, channel)
        controllers = (visit.member, 0) if party and visit.member in party.gms else (visit.member,)
        up = [who for who in fight.up if fight.seats[who].controller in controllers]
        if up and not pace.gone:
            names = [each.name for each in visit.creatures(up)]
            found.append(Awaited(channel, names, fight.round, pace.lapse_at, bool(fight.paused)))
    return sorted(found, key=lambda each: each.lapse_at or float("inf"))

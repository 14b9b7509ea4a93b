"""Being away, and finding where one is awaited."""

from dataclasses import dataclass

from gritbot.bot.play import durations, pacing, stepping
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import FIGHTS
from gritbot.engine.core import commands as c
from gritbot.engine.core.state import IDLE
from gritbot.engine.names import fold
from gritbot.engine.refusal import Refusal

BACK = (*durations.OFF, "back", "now")
_USUAL = 7 * durations.DAY


@dataclass(frozen=True)
class Absence:
    member: int
    name: str
    until: int  # 0: back


@dataclass(frozen=True)
class Awaited:
    channel: int
    names: list[str]
    round: int
    lapse_at: int
    paused: bool


def set_away(visit: Visit, typed: str | None, member: int, name: str) -> Absence:
    """With no date: a week, or back at once for one who is away already. A GM's word covers their party alone."""
    now, party, profile = visit.caller.now, None, visit.profile(member)
    if member != visit.member and not visit.caller.admin:
        visit.need_gm()
        party = visit.need_party()
        if all(each.owner != member for each in visit.party_characters()):
            raise Refusal(f"{name} has no character in this party.", "/party show")
    back = fold(typed) in BACK if typed else profile.is_away(visit.party, now)
    until = 0 if back else durations.read_until(typed, now) if typed else now + _USUAL
    if back and party and profile.is_away(None, now):
        raise Refusal(f"{name} is away from the whole server, which only they can end.")
    away = {scope: end for scope, end in profile.away.items() if party and scope != party.id and end > now}
    visit.change_profile(member, away=away if back else away | {party.id if party else 0: until}, name=name)
    for fight in visit.records.all(FIGHTS):
        if party and visit.party_of(fight.channel) != party:
            continue
        if back:
            visit.records.put(FIGHTS, fight.channel, fight.with_member_back(member))
        theirs = any(fight.seats[who].controller == member for who in (fight.seats if back else fight.up))
        if theirs and fight.paused == (IDLE if back else ""):
            outcome = stepping.perform(visit, c.Resume() if back else c.Proceed(), fight.game, fight=fight)
            if fight.channel == visit.channel or (back and outcome.scene.fight.up == fight.up):
                pacing.owe(visit, fight.channel, outcome.events)
    return Absence(member, name, until)


def come_back(visit: Visit) -> Absence:
    missed = any(visit.member in fight.missed for fight in visit.records.all(FIGHTS))
    if not missed and not visit.profile().is_away(visit.party, visit.caller.now):
        raise Refusal("You are not marked away.")
    return set_away(visit, "back", visit.member, visit.caller.name)


def awaited(visit: Visit) -> list[Awaited]:
    """A fight that has paused itself waits for anyone in it."""
    found = []
    for channel, fight in visit.records.items(FIGHTS):
        party, pace = visit.party_of(channel), pacing.pace_of(visit, channel)
        controllers = (visit.member, 0) if party and visit.member in party.gms else (visit.member,)
        pool = fight.seats if fight.paused == IDLE else fight.up
        up = [who for who in pool if fight.seats[who].controller in controllers]
        if up and not pace.gone:
            names = [each.name for each in visit.creatures(up)]
            due = pace.lapse_at if any(fight.seats[who].controller for who in up) else 0
            found.append(Awaited(channel, names, fight.round, due, bool(fight.paused)))
    return sorted(found, key=lambda each: each.lapse_at or float("inf"))

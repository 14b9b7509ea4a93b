"""Opening, joining and running a fight: mostly the GM's side of it."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import durations, naming, pacing, parties, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.journal import JournalEntry
from gritbot.bot.store.kinds import CREATURES, FIGHTS, PACES, Party
from gritbot.engine import games
from gritbot.engine.core import commands as c
from gritbot.engine.core.events import Note
from gritbot.engine.core.state import IDLE, Fight
from gritbot.engine.names import fold
from gritbot.engine.refusal import Refusal

MAX_LOG = 5000
_UNTIL = re.compile(
    r"(?:until )?(?:the )?(?:(start|end|beginning)\b(?: of)? ?)?(.*?)(?:'s|')? ?(?:next)? ?(?:turn)?"
)


@dataclass(frozen=True)
class Wishes:
    """Settings as typed; None leaves one as it is."""

    order: str | None = None
    reminder: str | None = None
    deadline: str | None = None
    autopilot: bool | None = None

    def applied_to(self, old: c.FightSettings) -> c.FightSettings:
        deadline = durations.read_wait(self.deadline, "deadline") if self.deadline else old.deadline
        reminder = durations.read_wait(self.reminder, "reminder") if self.reminder else old.reminder
        if 0 < deadline <= reminder:
            if self.reminder:
                raise Refusal(
                    f"The reminder must come before the deadline, which is {durations.show(deadline)}."
                )
            reminder = deadline // 2
        autopilot = old.autopilot if self.autopilot is None else self.autopilot
        return c.FightSettings(self.order or old.order, autopilot, reminder, deadline)


def _party_for(visit: Visit, game: str | None) -> Party:
    party = visit.party
    if party is None or (game and game != party.game and party.channel != visit.channel):
        return parties.found(visit, game)
    visit.need_gm()
    if game and game != party.game:
        if visit.party_characters():
            title = games.TITLES[party.game]
            raise Refusal(
                f"The party here plays {title}. Use a thread or another channel, or disband it.",
                "/party disband",
            )
        return replace(party, game=game, characters=())
    return party


def start(visit: Visit, game: str | None, wishes: Wishes) -> Outcome:
    if visit.fight:
        raise Refusal("There is already a fight in this channel.", "/fight status", "/fight end")
    party = _party_for(visit, game)
    party = parties.save(visit, replace(party, settings=wishes.applied_to(party.settings)))
    seated = visit.party_characters()
    who = tuple(each.id for each in seated)
    command = c.Start(channel=visit.channel, party=party.channel, settings=party.settings, who=who)
    return stepping.perform(visit, command, party.game, seated)


def this_fight(visit: Visit, fight_id: int) -> Fight:
    """For a button, which may be from an earlier fight."""
    fight = visit.fight
    if not fight or fight.id != fight_id:
        raise Refusal("That fight is over.")
    return fight


def as_gm(visit: Visit, command: c.Command) -> Outcome:
    visit.need_fight()
    visit.need_gm()
    return stepping.perform_in_fight(visit, command)


def join(visit: Visit, name: str | None) -> Outcome:
    visit.need_fight()
    creature = parties.enrol(visit, name)
    return stepping.perform_in_fight(visit, c.Join(who=creature.id), creature)


def leave(visit: Visit, name: str | None) -> Outcome:
    """Works from any channel, in case the fight's own is gone."""
    creature = naming.character(visit, name)
    if not creature.fight:
        raise Refusal(f"{creature.name} is not in a fight.")
    return stepping.perform_for(visit, c.Remove(targets=(creature.id,)), creature)


def add(visit: Visit, command: c.Add, controller_name: str) -> Outcome:
    if command.controller:
        visit.change_profile(command.controller, name=controller_name)
    return as_gm(visit, command)


def begin(visit: Visit, first: str | None, surprised: str | None, order: str | None) -> Outcome:
    visit.need_fight()
    visit.need_gm()
    party = visit.need_party()
    if order:
        parties.save(visit, replace(party, settings=replace(party.settings, order=order)))
    ids = naming.targets(visit, first), naming.targets(visit, surprised)
    return as_gm(visit, c.Begin(first=ids[0], surprised=ids[1], order=order or ""))


def on_targets(visit: Visit, typed: str | None, command: c.Harm | c.Heal | c.Remove | c.Skip) -> Outcome:
    visit.need_fight()
    visit.need_gm()
    return as_gm(visit, replace(command, targets=naming.targets(visit, typed)))


def effect(visit: Visit, typed: str, until: str | None, source: str | None, command: c.Afflict) -> Outcome:
    visit.need_fight()
    visit.need_gm()
    if until and fold(until) not in ("end of fight", "end of the fight", "removed"):
        edge, whose = _UNTIL.fullmatch(fold(until)).groups()  # type: ignore[union-attr]
        own = whose in ("", "its", "her", "his", "their", "own", "my", "target")
        anchor = 0 if own else naming.target(visit, whose).id
        command = replace(command, until="end" if edge == "end" else "start", anchor=anchor)
    by = naming.target(visit, source).id if source else 0
    return as_gm(visit, replace(command, targets=naming.targets(visit, typed), source=by))


def edit(visit: Visit, typed: str, before: str | None, command: c.Edit, controller_name: str) -> Outcome:
    visit.need_fight()
    visit.need_gm()
    if command.controller:
        visit.change_profile(command.controller, name=controller_name)
        if command.controller in visit.need_party().gms:
            command = replace(command, controller=0)
    other = naming.target(visit, before).id if before else 0
    return as_gm(visit, replace(command, who=naming.target(visit, typed).id, before=other))


def void(visit: Visit, typed: str, entry: str | None) -> Outcome:
    visit.need_gm()
    creature = naming.character(visit, typed)
    number = re.match(r"#?([0-9]{1,12})\b", entry or "0")
    if not number:
        raise Refusal(
            "Pick the entry from the list that appears as you type, or leave it out for the latest."
        )
    return stepping.perform_for(visit, c.Void(who=creature.id, entry=int(number[1])), creature)


def status(visit: Visit) -> Outcome:
    fight = visit.need_fight()
    return stepping.look(visit, fight.game, fight=fight)


def gm_status(visit: Visit) -> Outcome:
    visit.need_gm()
    return status(visit)


def configure(visit: Visit, wishes: Wishes) -> tuple[c.FightSettings, Outcome | None]:
    """The party remembers them for its next fight."""
    party, fight = visit.need_party(), visit.fight
    settings = wishes.applied_to(fight.settings if fight else party.settings)
    if wishes == Wishes():
        return settings, None
    visit.need_gm()
    parties.save(visit, replace(party, settings=settings))
    stepping.announce(visit, "The fight's settings change.")
    return settings, stepping.perform_in_fight(visit, c.Configure(settings=settings)) if fight else None


def resume(visit: Visit) -> Outcome:
    """Anyone in a fight can wake it from its own pause."""
    if not visit.fight and _stranded(visit):
        return _move_here(visit)
    fight = visit.need_fight()
    if fight.paused != IDLE or all(seat.controller != visit.member for seat in fight.seats.values()):
        visit.need_gm()
    return stepping.perform_in_fight(visit, c.Resume())


def _stranded(visit: Visit) -> list[Fight]:
    """The caller's fights in channels where the bot can no longer post."""
    return [
        fight
        for channel, fight in visit.records.items(FIGHTS)
        if (party := visit.party_of(channel))
        and (visit.caller.admin or visit.member in party.gms)
        and ((pace := pacing.pace_of(visit, channel)).gone or (pace.owed and pace.owed.failures))
    ]


def _move_here(visit: Visit) -> Outcome:
    fight = _stranded(visit)[0]
    old = visit.party_of(fight.channel)
    assert old is not None
    party = visit.party
    if party is None:
        party = parties.save(visit, replace(old, channel=visit.channel))
    elif party != old:
        raise Refusal("Another party plays here. Resume the stranded fight in a channel that has none.")
    owed = pacing.pace_of(visit, fight.channel).owed
    visit.records.put(FIGHTS, fight.channel, None)
    visit.records.put(PACES, fight.channel, None)
    for creature in visit.creatures(list(fight.seats)):
        visit.records.put(CREATURES, creature.id, replace(creature, fight=visit.channel))
    moved = replace(fight, channel=visit.channel, party=party.channel, turn=visit.new_id())
    visit.records.put(FIGHTS, visit.channel, moved)
    outcome = stepping.perform_in_fight(visit, c.Resume() if moved.paused else c.Proceed())
    outcome.events[:0] = [Note(0, False, "The fight moves to this channel."), *(owed.events if owed else ())]
    outcome.before = None
    return outcome


async def log(visit: Visit) -> tuple[list[JournalEntry], bool]:
    """Of the fight here, or else of the last one; oldest first. The flag is whether a GM asks."""
    fight = visit.fight.id if visit.fight else await visit.journal.last_fight(visit.channel)
    if not fight:
        raise Refusal("There has been no fight in this channel.", "/fight start")
    return (await visit.journal.of_fight(fight, MAX_LOG))[::-1], visit.is_gm

"""Opening, joining and running a fight: mostly the GM's side of it."""

from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import durations, naming, parties, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import Party
from gritbot.engine import games
from gritbot.engine.core import commands as c
from gritbot.engine.core.state import IDLE, Fight
from gritbot.engine.refusal import Refusal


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
        if visit.party_characters() or visit.hirelings():
            title = games.TITLES[party.game]
            raise Refusal(
                f"The party here plays {title}. Use a thread or another channel, or disband it.",
                "/party disband",
            )
        return replace(party, game=game, characters=(), hirelings={})
    return party


def start(visit: Visit, game: str | None, wishes: Wishes) -> Outcome:
    if visit.fight:
        raise Refusal("There is already a fight in this channel.", "/fight status", "/fight end")
    party = _party_for(visit, game)
    party = parties.save(visit, replace(party, settings=wishes.applied_to(party.settings)))
    seated = [*visit.party_characters(), *visit.hirelings()]
    who, settings = tuple(each.id for each in seated), party.settings
    command = c.Start(
        channel=visit.channel, party=party.channel, settings=settings, who=who, controllers=party.hirelings
    )
    return stepping.perform(visit, command, party.game, seated)


def this_fight(visit: Visit, fight_id: int) -> Fight:
    """For a button, which may be from an earlier fight."""
    fight = visit.fight
    if not fight or fight.id != fight_id:
        raise Refusal("That fight is over.")
    return fight


def as_gm(visit: Visit, command: c.Command) -> Outcome:
    visit.need_fight_as_gm()
    return stepping.perform_in_fight(visit, command)


def end(visit: Visit) -> Outcome:
    """Hirelings who outlive the fight stay with the party."""
    seats, outcome = visit.need_fight().seats, as_gm(visit, c.End())
    party = visit.need_party()
    fought = {who: seat.controller for who, seat in seats.items()}
    kept = [each for each in visit.creatures([*party.hirelings, *fought]) if each.monster]
    hirelings = {each.id: (party.hirelings | fought)[each.id] for each in kept}
    parties.save(visit, replace(party, hirelings=hirelings))
    return outcome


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
    visit.need_fight_as_gm()
    party = visit.need_party()
    if order:
        parties.save(visit, replace(party, settings=replace(party.settings, order=order)))
    ids = naming.targets(visit, first), naming.targets(visit, surprised)
    return as_gm(visit, c.Begin(first=ids[0], surprised=ids[1], order=order or ""))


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
    fight = visit.need_fight()
    if fight.paused != IDLE or all(seat.controller != visit.member for seat in fight.seats.values()):
        visit.need_gm()
    return stepping.perform_in_fight(visit, c.Resume())


def logged_fight(visit: Visit) -> tuple[int, bool]:
    """The fight here, or else the last one, and whether the caller may see its secrets."""
    fight = visit.fight.id if visit.fight else visit.journal.last_fight(visit.channel)
    if not fight:
        raise Refusal("There has been no fight in this channel.", "/fight start")
    # Whoever founds a party here afterwards was not this fight's GM.
    party = visit.party
    theirs = visit.is_gm and party is not None and visit.journal.was_run_by(fight, party.id)
    return fight, visit.caller.admin or theirs

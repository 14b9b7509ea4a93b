"""Load, step, and note what to save. Every change to a game passes through here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from gritbot.bot.play import pacing
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.journal import JournalEntry
from gritbot.bot.store.kinds import CONTENT, CREATURES, FIGHTS, SERIAL, SERVER, TABLES, Pace, Party
from gritbot.engine import games
from gritbot.engine.core.commands import Command, Start
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.events import Event, Note
from gritbot.engine.core.scene import Scene
from gritbot.engine.core.state import Fight, House, State
from gritbot.engine.core.step import step
from gritbot.engine.dice import SeededDice

_NO_DICE = SeededDice(0)


@dataclass(slots=True)
class Outcome:
    """What a step left behind, for the views. `scene` is only read."""

    scene: Scene
    events: list[Event] = field(default_factory=list)
    before: Fight | None = None
    party: Party | None = None
    pace: Pace = field(default_factory=Pace)
    channel: int = 0  # where the reply goes
    member: int = 0
    gm: bool = False

    @property
    def fight(self) -> Fight | None:
        """The fight, if the reply goes to its channel."""
        fight = self.scene.current
        return fight if fight and fight.channel == self.channel else None


def house(visit: Visit, game: str) -> House:
    pieces = tuple(content.piece for content in visit.records.all(CONTENT) if content.game == game)
    return House(frozenset(visit.server.options), tuple(visit.records.all(TABLES)), pieces)


def load(visit: Visit, game: str, creatures: Sequence[Creature] = (), fight: Fight | None = None) -> State:
    """With no fight given, that of the first creature who is in one."""
    fight = fight or next(filter(None, (visit.records.get(FIGHTS, each.fight) for each in creatures)), None)
    concerned = [*(fight.seats if fight else ()), *(o.target for each in creatures for o in each.offers)]
    everyone = {each.id: each for each in (*visit.creatures(concerned), *creatures)}
    seats = fight.seats.values() if fight else ()
    profiles = {seat.controller: visit.profile(seat.controller) for seat in seats if seat.controller}
    party = visit.party_of(fight.channel) if fight else None
    away = frozenset(
        member for member, profile in profiles.items() if profile.is_away(party, visit.caller.now)
    )
    names = {member: profile.name for member, profile in profiles.items()}
    return State(everyone, fight, visit.serial, house(visit, game), away, names)


def scene_of(
    visit: Visit, game: str, creatures: Sequence[Creature] = (), fight: Fight | None = None
) -> Scene:
    return Scene(games.load(game), load(visit, game, creatures, fight), _NO_DICE)


def look(visit: Visit, game: str, creatures: Sequence[Creature] = (), fight: Fight | None = None) -> Outcome:
    """How things stand, with nothing done."""
    scene = scene_of(visit, game, creatures, fight)
    return _outcome(visit, scene, [], scene.current)


def _outcome(visit: Visit, scene: Scene, events: list[Event], before: Fight | None) -> Outcome:
    fight = scene.current or before
    channel = fight.channel if fight else visit.channel
    pace = pacing.pace_of(visit, channel)
    gm = visit.is_gm and channel == visit.channel
    return Outcome(scene, events, before, visit.party_of(channel), pace, visit.channel, visit.member, gm)


def perform(
    visit: Visit, command: Command, game: str, creatures: Sequence[Creature] = (), fight: Fight | None = None
) -> Outcome:
    before = load(visit, game, creatures, fight)
    if isinstance(command, Start):
        before = replace(before, creatures={each.id: each for each in creatures}, fight=None)
    command = replace(command, member=visit.member, gm=visit.is_gm)
    after, events = step(games.load(game), before, command, visit.budget)
    records = visit.records
    for who in before.creatures.keys() | after.creatures.keys():
        if after.creatures.get(who) is not before.creatures.get(who):
            records.put(CREATURES, who, after.creatures.get(who))
    records.put(SERIAL, 0, after.serial)
    fight = after.fight or before.fight
    if fight:
        records.put(FIGHTS, fight.channel, after.fight)
        # Someone who comes up in a turn that is already open gets the whole of its time.
        newcomer = bool(before.fight and after.fight and set(after.fight.up) - set(before.fight.up))
        pacing.keep_time(visit, fight.channel, afresh=newcomer)
        if fight.channel != visit.channel and (
            not after.fight or not before.fight or after.fight.up != before.fight.up
        ):
            pacing.owe(visit, fight.channel, events)
    record(visit, events, fight.id if fight else 0)
    return _outcome(visit, Scene(games.load(game), after, _NO_DICE), events, before.fight)


def perform_for(visit: Visit, command: Command, *creatures: Creature) -> Outcome:
    return perform(visit, command, creatures[0].game, creatures)


def perform_in_fight(visit: Visit, command: Command, *newcomers: Creature) -> Outcome:
    fight = visit.need_fight()
    return perform(visit, command, fight.game, newcomers, fight)


def record(visit: Visit, events: Sequence[Event], fight: int = 0, *, undoable: bool = True) -> None:
    """Prepare the journal entry. Steps within one command share it."""
    caller, party, earlier = visit.caller, visit.party_of(visit.channel), visit.entry
    visit.entry = JournalEntry(
        key=caller.key,
        at=caller.now,
        member=caller.member,
        channel=caller.channel,
        party=party.id if party and _governs(visit, party) else 0,
        fight=fight or (earlier.fight if earlier else 0),
        label=caller.label,
        rolled=visit.budget.rolled,
        touched=0 if undoable else None,
        events=msgspec.json.encode([*earlier.told(), *events] if earlier else events),
    )


def _governs(visit: Visit, party: Party) -> bool:
    """Whether all that has changed is this party's business, so that its GMs may undo it."""
    if visit.fight_channels - {visit.channel}:
        return False
    for (kind, key), row in visit.records.changes.items():
        if kind == CREATURES.name and row and row.owner and key not in party.characters:
            return False
        if kind in (TABLES.name, CONTENT.name, SERVER.name):
            return False
    return True


def announce(visit: Visit, text: str) -> str:
    """Journal a change that needs no engine, such as a party's new GM."""
    record(visit, [Note(0, False, text)])
    return text

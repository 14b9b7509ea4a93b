"""A channel's party: its game, its GMs and its characters."""

from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import naming, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import CREATURES, FIGHTS, PARTIES, Party
from gritbot.engine import games
from gritbot.engine.core import commands as c
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.events import Note
from gritbot.engine.core.state import MAX_COMBATANTS
from gritbot.engine.names import find
from gritbot.engine.refusal import Refusal

MAX_GMS = 10


@dataclass(frozen=True)
class ShownParty:
    party: Party
    members: list[Creature]
    names: dict[int, str]  # of its GMs and players


def save(visit: Visit, party: Party) -> Party:
    visit.records.put(PARTIES, party.channel, party)
    return party


def found(visit: Visit, game: str | None) -> Party:
    return save(visit, Party(visit.new_id(), visit.channel, game or visit.game_here(), (visit.member,)))


def start(visit: Visit, game: str | None) -> ShownParty:
    if visit.records.get(PARTIES, visit.channel):
        raise Refusal("This channel already has a party.", "/party join", "/party show")
    if visit.fight:
        raise Refusal("A fight is running in this thread, so its party cannot change yet.")
    party = found(visit, game)
    stepping.announce(visit, f"A party is founded: {games.TITLES[party.game]}.")
    visit.change_profile(name=visit.caller.name)
    return show(visit)


def enrol(visit: Visit, name: str | None) -> Creature:
    """Put a character in the party, if it is not there yet. That is its owner's consent to the GMs' edits."""
    party = visit.need_party()
    creature = naming.character(visit, name, party.game)
    if creature.game != party.game:
        played, own = games.TITLES[party.game], games.TITLES[creature.game]
        raise Refusal(
            f"{creature.name} belongs to {own}, and this party plays {played}.", "/char create name:…"
        )
    if creature.id not in party.characters and not creature.monster:
        if find(creature.name, visit.party_characters()):
            raise Refusal(
                f"The party already has someone called {creature.name}.", "/char set field:name value:…"
            )
        if len(visit.party_characters()) + len(party.hirelings) >= MAX_COMBATANTS:
            raise Refusal(f"A party can have at most {MAX_COMBATANTS} members.")
        existing = (each.id for each in visit.creatures(party.characters))
        save(visit, replace(party, characters=(*existing, creature.id)))
    if creature.owner == visit.member:
        visit.use(creature)
    return creature


def join(visit: Visit, name: str | None) -> str:
    before = visit.need_party()
    creature = enrol(visit, name)
    if creature.id in before.characters or creature.monster:
        raise Refusal(f"{creature.name} is already in the party.", "/party show")
    return stepping.announce(visit, f"{creature.name} joins the party.")


def leave(visit: Visit, name: str | None) -> Outcome:
    party = visit.need_party()
    mine = [each for each in visit.party_characters() if each.owner == visit.member]
    creature = mine[0] if len(mine) == 1 and not name else naming.character(visit, name, party.game)
    if creature.id not in party.characters:
        raise Refusal(f"{creature.name} is not in this party.", "/party show")
    outcome = stepping.look(visit, party.game)
    if creature.fight and visit.party_of(creature.fight) == party:
        outcome = stepping.perform_for(visit, c.Remove(targets=(creature.id,)), creature)
    text = stepping.announce(visit, f"{creature.name} leaves the party.")
    save(visit, replace(party, characters=tuple(who for who in party.characters if who != creature.id)))
    if visit.entry and creature.owner == visit.member:
        # Leaving withdraws the owner's consent, which no GM may undo.
        visit.entry = replace(visit.entry, party=0)
    outcome.events.append(Note(0, False, text))
    return outcome


def show(visit: Visit) -> ShownParty:
    party, members = visit.need_party(), [*visit.party_characters(), *visit.hirelings()]
    people = [*party.gms, *(each.owner for each in members if each.owner)]
    return ShownParty(party, members, {member: visit.profile(member).name for member in people})


def set_gm(visit: Visit, member: int, name: str, remove: bool) -> ShownParty:
    party = visit.need_party()
    visit.need_gm()
    if (member in party.gms) != remove:
        raise Refusal(f"{name} is {'not' if remove else 'already'} a GM of this party.", "/party show")
    gms = tuple(gm for gm in party.gms if gm != member) if remove else (*party.gms, member)
    if not gms:
        raise Refusal("A party needs a GM, so name the next one first.", "/party gm member:…")
    if len(gms) > MAX_GMS:
        raise Refusal(f"A party can have at most {MAX_GMS} GMs.")
    visit.change_profile(member, name=name)
    save(visit, replace(party, gms=gms))
    stepping.announce(visit, "The party's GMs change.")
    return show(visit)


def disband(visit: Visit) -> str:
    party = visit.need_party()
    visit.need_gm()
    if any(visit.party_of(channel) == party for channel, _ in visit.records.items(FIGHTS)):
        raise Refusal("The party is in a fight. End that first.", "/fight end")
    text = stepping.announce(visit, "The party is disbanded. Its characters stay with their players.")
    for hireling in party.hirelings:
        visit.records.put(CREATURES, hireling, None)
    visit.records.put(PARTIES, party.channel, None)
    return text

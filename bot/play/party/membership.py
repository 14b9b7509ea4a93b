"""A channel's party: its game, its GMs and its characters."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.play import naming, run_command
from bot.play.context import Context
from bot.play.run_command import Outcome
from bot.store.kinds import CREATURES, FIGHTS, PARTIES, Party
from engine import games, projection
from engine.model import commands as c
from engine.model.creature import Creature
from engine.model.events import Note
from engine.model.fight import MAX_COMBATANTS
from engine.names import find
from engine.refusal import Refusal

MAX_GMS = 10


@dataclass(frozen=True)
class ShownParty:
    party: Party
    members: list[Creature]
    names: dict[int, str]  # of its GMs and players


def save(context: Context, party: Party) -> Party:
    context.records.put(PARTIES, party.channel, party)
    return party


def found(context: Context, game: str | None) -> Party:
    return save(
        context,
        Party(
            context.new_id(),
            context.channel,
            game or context.game_here(),
            (context.member,),
            founder=context.member,
        ),
    )


def start(context: Context, game: str | None) -> ShownParty:
    if context.records.get(PARTIES, context.channel):
        raise Refusal("This channel already has a party.", "/party join", "/party show")
    if context.fight:
        raise Refusal("A fight is running in this thread, so its party cannot change yet.")
    party = found(context, game)
    run_command.announce(context, f"A party is founded: {games.TITLES[party.game]}.")
    context.change_profile(name=context.caller.name)
    return show(context)


def enrol(context: Context, name: str | None) -> Creature:
    """Put a character in the party, if it is not there yet. That is its owner's consent to the GMs' edits."""
    party = context.need_party()
    creature = naming.character(context, name, party.game)
    if creature.game != party.game:
        played, own = games.TITLES[party.game], games.TITLES[creature.game]
        raise Refusal(
            f"{creature.name} belongs to {own}, and this party plays {played}.", "/char create name:…"
        )
    if creature.id not in party.characters and not creature.monster:
        if find(creature.name, context.party_characters()):
            raise Refusal(
                f"The party already has someone called {creature.name}.", "/char set field:name value:…"
            )
        if len(context.party_characters()) + len(party.hirelings) >= MAX_COMBATANTS:
            raise Refusal(f"A party can have at most {MAX_COMBATANTS} members.")
        existing = (each.id for each in context.creatures(party.characters))
        save(context, replace(party, characters=(*existing, creature.id)))
    if creature.owner == context.member:
        context.use(creature)
    return creature


def join(context: Context, name: str | None) -> str:
    before = context.need_party()
    creature = enrol(context, name)
    if creature.id in before.characters or creature.monster:
        raise Refusal(f"{creature.name} is already in the party.", "/party show")
    return run_command.announce(context, f"{creature.name} joins the party.")


def leave(context: Context, name: str | None) -> Outcome:
    party = context.need_party()
    mine = [each for each in context.party_characters() if each.owner == context.member]
    creature = mine[0] if len(mine) == 1 and not name else naming.character(context, name, party.game)
    if creature.id not in party.characters:
        raise Refusal(f"{creature.name} is not in this party.", "/party show")
    outcome = run_command.look(context, party.game)
    if creature.fight and context.party_of(creature.fight) == party:
        outcome = run_command.perform_for(context, c.Remove(targets=(creature.id,)), creature)
    text = run_command.announce(context, f"{creature.name} leaves the party.")
    save(context, replace(party, characters=tuple(who for who in party.characters if who != creature.id)))
    if context.entry and creature.owner == context.member:
        # Leaving withdraws the owner's consent, which no GM may undo.
        context.entry = replace(context.entry, party=0)
    outcome.events.append(Note(0, False, text))
    return outcome


def show(context: Context) -> ShownParty:
    party = context.need_party()
    hirelings = [each for each in context.creatures(list(party.hirelings)) if _is_openly_ours(context, each)]
    members = [*context.party_characters(), *hirelings]
    people = [*party.gms, *(each.owner for each in members if each.owner)]
    return ShownParty(party, members, {member: context.profile(member).name for member in people})


def _is_openly_ours(context: Context, hireling: Creature) -> bool:
    """In a fight, the GM may have hidden it or taken it over."""
    fight = context.records.get(FIGHTS, hireling.fight)
    seat = projection.fight_for_players(fight).seats.get(hireling.id) if fight else None
    return not fight or bool(seat and seat.controller)


def set_gm(context: Context, member: int, name: str, remove: bool) -> ShownParty:
    party = context.need_party()
    context.need_gm()
    if (member in party.gms) != remove:
        raise Refusal(f"{name} is {'not' if remove else 'already'} a GM of this party.", "/party show")
    gms = tuple(gm for gm in party.gms if gm != member) if remove else (*party.gms, member)
    if not gms:
        raise Refusal("A party needs a GM, so name the next one first.", "/party gm member:…")
    if len(gms) > MAX_GMS:
        raise Refusal(f"A party can have at most {MAX_GMS} GMs.")
    context.change_profile(member, name=name)
    save(context, replace(party, gms=gms))
    run_command.announce(context, "The party's GMs change.")
    return show(context)


def disband(context: Context) -> str:
    party = context.need_party()
    context.need_gm()
    if any(context.party_of(channel) == party for channel, _ in context.records.items(FIGHTS)):
        raise Refusal("The party is in a fight. End that first.", "/fight end")
    text = run_command.announce(context, "The party is disbanded. Its characters stay with their players.")
    for hireling in party.hirelings:
        context.records.put(CREATURES, hireling, None)
    context.records.put(PARTIES, party.channel, None)
    return text

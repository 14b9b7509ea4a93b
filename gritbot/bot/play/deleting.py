"""`/char delete`: a character goes for good, and the room that it took is freed."""

from msgspec.structs import replace

from gritbot.bot.play import stepping
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import CREATURES, PARTIES
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.events import Note
from gritbot.engine.names import find, fold, pick
from gritbot.engine.refusal import Refusal


def deletable(visit: Visit) -> list[Creature]:
    """One's own, retired or not. Manage Server adds everyone else's."""
    own = visit.records.all(CREATURES, visit.member)
    if not visit.caller.admin:
        return own
    return own + [each for each in visit.records.all(CREATURES) if each.owner not in (0, visit.member)]


def named(visit: Visit, name: str, owner: int) -> tuple[Creature, str]:
    """The character that would go, and its player's name. `owner` tells namesakes apart; 0 is anyone."""
    if owner not in (0, visit.member):
        visit.need_admin()
    pool = [each for each in deletable(visit) if owner in (0, each.owner)]
    namesakes = [each for each in pool if fold(each.name) == fold(name)]
    if len(namesakes) > 1 and namesakes[0].owner != visit.member:
        raise Refusal(
            f"Several members have a character called {namesakes[0].name}. Name its player too.",
            f"/char delete name:{namesakes[0].name} member:…",
        )
    creature = find(name, pool) or pick(
        name, pool, "character" if visit.caller.admin else "character of yours"
    )
    _require_out_of_fights(creature)
    return creature, visit.profile(creature.owner).name


def _require_out_of_fights(creature: Creature) -> None:
    if creature.fight:
        raise Refusal(
            f"{creature.name} is in a fight, and must leave it first.", f"/fight leave as:{creature.name}"
        )


def delete(visit: Visit, who: int) -> str:
    creature = visit.creature(who)
    if creature.monster or not (creature.owner == visit.member or visit.caller.admin):
        raise Refusal(f"Only {creature.name}'s own player, or a member with Manage Server, can delete them.")
    _require_out_of_fights(creature)
    visit.records.delete_for_good(CREATURES, who)
    for channel, party in list(visit.records.items(PARTIES)):
        if who in party.characters:
            others = tuple(each for each in party.characters if each != who)
            visit.records.put(PARTIES, channel, replace(party, characters=others))
    using = visit.profile(creature.owner).using
    visit.change_profile(creature.owner, using={place: each for place, each in using.items() if each != who})
    text = f"{creature.name} is deleted for good."
    stepping.record(visit, [Note(0, False, text)], undoable=False)
    return text

"""Making, choosing, reading and changing characters."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import naming, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.journal import JournalEntry
from gritbot.bot.store.kinds import CREATURES, PARTIES
from gritbot.engine.core import commands as c
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.state import FOES, PARTY
from gritbot.engine.names import find, fold, pick, tidy
from gritbot.engine.refusal import Refusal

MAX_CHARACTERS = 200
_HISTORY = 25


@dataclass(frozen=True)
class Sheet:
    outcome: Outcome
    who: int


def _require_room(visit: Visit) -> None:
    if len(visit.records.all(CREATURES, visit.member)) >= MAX_CHARACTERS:
        raise Refusal(
            f"A member can have at most {MAX_CHARACTERS} characters on a server.", "/char delete name:…"
        )


def _require_free_name(others: list[Creature], name: str) -> None:
    if fold(name) in (PARTY, FOES, *naming.EVERYONE):
        raise Refusal(f'"{name}" means a whole group in commands. Choose another name.')
    if taken := find(name, others):
        example = f"/char {'restore' if taken.retired else 'use'} name:{taken.name}"
        raise Refusal(f"There is already a character called {taken.name}. Choose another name.", example)


def _welcome(visit: Visit, command: c.Create | c.Adopt, game: str) -> Sheet:
    outcome = stepping.perform(visit, command, game)
    (creature,) = outcome.scene.creatures.values()
    _require_free_name(
        [each for each in visit.records.all(CREATURES, visit.member) if each != creature], creature.name
    )
    visit.use(creature)
    return Sheet(outcome, creature.id)


def create(visit: Visit, name: str, game: str | None, stats: str | None) -> Sheet:
    _require_room(visit)
    _require_free_name(visit.records.all(CREATURES, visit.member), tidy(name))
    return _welcome(visit, c.Create(name=name, stats=stats or ""), game or visit.game_here())


def adopt(visit: Visit, creature: Creature, name: str | None) -> Sheet:
    creature = replace(creature, name=tidy(name)) if name else creature
    _require_room(visit)
    try:
        _require_free_name(visit.records.all(CREATURES, visit.member), creature.name)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "/char import file:… name:…") from None
    return _welcome(visit, c.Adopt(creature=creature), creature.game)


def _owned(visit: Visit, who: int) -> Creature:
    creature = visit.creature(who)
    if not visit.controls(creature):
        raise Refusal(
            f"{creature.name} is not yours. Only their player or their party's GM can choose for them."
        )
    return creature


def choose(visit: Visit, who: int, key: str, value: str) -> Sheet:
    return Sheet(
        stepping.perform_for(visit, c.Choose(who=who, key=key, value=value), _owned(visit, who)), who
    )


def ready(visit: Visit, who: int) -> Sheet:
    return Sheet(stepping.perform_for(visit, c.Ready(who=who), _owned(visit, who)), who)


def sheet_by_id(visit: Visit, who: int) -> Sheet:
    creature = _owned(visit, who)
    return Sheet(stepping.look(visit, creature.game, [creature]), who)


def own_sheet(visit: Visit, name: str | None) -> Sheet:
    return sheet_by_id(visit, naming.character(visit, name).id)


def sheet(visit: Visit, name: str | None) -> Sheet:
    """A party's characters can read each other's sheets."""
    companion = find(name, visit.party_characters()) if name and not find(name, visit.own()) else None
    creature = companion or naming.character(visit, name)
    return Sheet(stepping.look(visit, creature.game, [creature]), creature.id)


def use(visit: Visit, name: str) -> Creature:
    if not find(name, visit.own()) and (other := find(name, visit.records.all(CREATURES))) and other.owner:
        if other.owner == visit.member:
            raise Refusal(f"{other.name} is retired.", f"/char restore name:{other.name}")
        raise Refusal(f"{other.name} is not yours.", "/char list")
    creature = pick(name, visit.own(), "character of yours")
    visit.use(creature)
    return creature


def roll_call(visit: Visit) -> tuple[list[Creature], Creature | None]:
    return visit.records.all(CREATURES, visit.member), visit.in_use()


def do(visit: Visit, name: str | None, command: Callable[[int], c.Command]) -> Outcome:
    """Any command about one character."""
    creature = naming.character(visit, name)
    return stepping.perform_for(visit, command(creature.id), creature)


def set_field(visit: Visit, name: str | None, field: str, value: str | None, by: int | None) -> Outcome:
    creature = naming.character(visit, name)
    outcome = stepping.perform_for(
        visit, c.SetField(who=creature.id, field=field, value=value or "", by=by), creature
    )
    renamed = outcome.scene[creature.id].name
    if creature.owner and fold(renamed) != fold(creature.name):
        parties = [party for party in visit.records.all(PARTIES) if creature.id in party.characters]
        companions = visit.creatures([who for party in parties for who in party.characters])
        others = [*visit.records.all(CREATURES, creature.owner), *companions]
        _require_free_name([each for each in others if each.id != creature.id], renamed)
    return outcome


def ability(visit: Visit, name: str | None, what: str, detail: str | None, target: str | None) -> Outcome:
    creature = naming.character(visit, name)
    others = naming.companions(visit, creature, target)[:1] if target else []
    command = c.Do(who=creature.id, ability=what, detail=detail or "", target=others[0].id if others else 0)
    return stepping.perform_for(visit, command, creature, *others)


def retire(visit: Visit, name: str | None) -> Outcome:
    creature = naming.character(visit, name)
    if creature.monster or not (creature.owner == visit.member or visit.caller.admin):
        raise Refusal(f"Only {creature.name}'s own player can retire them.")
    return stepping.perform_for(visit, c.Retire(who=creature.id), creature)


def restore(visit: Visit, name: str) -> Outcome:
    creature = pick(name, visit.own(retired=True), "retired character of yours")
    visit.use(creature)
    return stepping.perform_for(visit, c.Retire(who=creature.id, retired=False), creature)


def player_character(visit: Visit, name: str | None) -> Creature:
    creature = naming.character(visit, name)
    if creature.monster:
        raise Refusal(f"{creature.name} is not a player's character.")
    return creature


def history(visit: Visit, name: str | None) -> tuple[Creature, list[JournalEntry]]:
    creature = player_character(visit, name)
    return creature, visit.journal.of_record(CREATURES.name, creature.id, _HISTORY)

"""Autocomplete. It offers only what the caller may know of, and changes nothing."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from gritbot.bot.play import content, deleting, naming, reference, stepping
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import TABLES
from gritbot.engine import games
from gritbot.engine.core import moves, offers, sheets
from gritbot.engine.core.adventuring import describe_entry
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.money import show_money
from gritbot.engine.core.monsters import bestiary
from gritbot.engine.core.scene import Scene
from gritbot.engine.core.state import FOES, PARTY
from gritbot.engine.names import fold, matches
from gritbot.engine.uploads.pieces import MONSTER

MAX_SUGGESTIONS = 25
Filled = Mapping[str, str]
"""The command's options so far, with the one being typed under the key ""."""
Suggestion = str | tuple[str, str]
"""A value, or a label and a value."""
Source = Callable[[Visit, Filled], Iterable[Suggestion]]


def suggest(visit: Visit, source: Source, filled: Filled, *, several: bool = False) -> list[tuple[str, str]]:
    """Beginnings first, then anything that holds every word. In a list, only the last name is completed."""
    done, comma, typed = filled[""].rpartition(",") if several else ("", "", filled[""])
    start, key = f"{done}, " * bool(comma), fold(typed)
    words, taken = key.split(), {fold(name) for name in done.split(",")}
    pairs = dict((each, each) if isinstance(each, str) else each for each in source(visit, filled))
    if key and source is not topics:
        found = [(label, folded) for label in pairs if all(map((folded := fold(label)).__contains__, words))]
        found.sort(key=lambda pair: (fold(pairs[pair[0]]) != key, not pair[1].startswith(key)))
        pairs = {label: pairs[label] for label, _ in found}
    usable = ((start + label, start + value) for label, value in pairs.items() if fold(value) not in taken)
    return list(islice((pair for pair in usable if len(pair[1]) <= 100), MAX_SUGGESTIONS))


def labelled(visit: Visit, source: Source, filled: Filled, *, several: bool = False) -> list[tuple[str, str]]:
    """The labels and values that the typed text could have been picked from."""
    typed = filled[""]
    # What a label adds to its value, such as a price, would spoil the search for it.
    start = typed.rpartition(" (")[0]
    done, comma, _ = typed.rpartition(",") if several else ("", "", "")
    before = f"{done}, " if comma else ""
    pairs = ((each, each) if isinstance(each, str) else each for each in source(visit, {**filled, "": start}))
    return [(before + label, before + value) for label, value in pairs]


def _names(creatures: Iterable[Creature]) -> list[str]:
    return [creature.name for creature in creatures]


def _sheet(visit: Visit, filled: Filled) -> tuple[Scene, Creature]:
    creature = naming.character(
        visit, filled.get("as") or filled.get("who", "").split(",")[0].replace(PARTY, "")
    )
    return stepping.scene_of(visit, creature.game, [creature]), creature


def _mover(visit: Visit, filled: Filled) -> tuple[Scene, Creature]:
    if not visit.fight:
        return _sheet(visit, filled)
    creature = naming.mover(visit, filled.get("as"))
    return stepping.scene_of(visit, creature.game, [creature]), creature


def _here(visit: Visit, filled: Filled) -> Scene:
    return stepping.scene_of(visit, filled.get("game") or visit.game_here())


def controlled(visit: Visit, filled: Filled) -> list[str]:
    return _names(naming.controlled(visit))


def deletable(visit: Visit, filled: Filled) -> list[str]:
    return _names(deleting.deletable(visit))


def own(visit: Visit, filled: Filled) -> list[str]:
    return _names(visit.own())


def retired(visit: Visit, filled: Filled) -> list[str]:
    return _names(visit.own(retired=True))


def rollers(visit: Visit, filled: Filled) -> list[str]:
    return [PARTY] * visit.is_gm + controlled(visit, filled)


def receivers(visit: Visit, filled: Filled) -> list[str]:
    creature = naming.character(visit, filled.get("as"))
    return [*[PARTY] * bool(visit.party), *_names(naming.neighbours(visit, creature, strangers=True))]


def targets(visit: Visit, filled: Filled) -> list[str]:
    """Foes that still stand come first."""
    if not visit.fight:
        return receivers(visit, filled)
    seats, vital = visit.fight.seats, games.load(visit.fight.game).vital
    mine = next((seat.side for seat in seats.values() if seat.controller == visit.member), FOES)
    return _names(
        sorted(visit.combatants(), key=lambda each: (vital(each).down, seats[each.id].side == mine))
    )


def groups(visit: Visit, filled: Filled) -> list[str]:
    return [PARTY, FOES, "everyone", *_names(visit.combatants() or visit.present())]


def weapons(visit: Visit, filled: Filled) -> Iterable[str]:
    scene, creature = _mover(visit, filled)
    return scene.game.weapons(scene, creature.id)


def actions(visit: Visit, filled: Filled) -> list[str]:
    return [action.name for action in moves.actions(_here(visit, filled))]


def ways(visit: Visit, filled: Filled) -> list[str]:
    return moves.ways(_here(visit, filled))


def checks(visit: Visit, filled: Filled) -> Iterable[str]:
    game = games.load(visit.game_here())
    if filled.get("who") and (
        named := matches(filled["who"], naming.controlled(visit), lambda each: each.name)
    ):
        return games.load(named[0].game).checks(named[0])
    creature = visit.in_use(game.id if visit.party else "") or Creature(0, game.id, "", *game.blank())
    return games.load(creature.game).checks(creature)


def spells(visit: Visit, filled: Filled) -> Iterable[str]:
    scene, creature = _mover(visit, filled)
    return scene.game.spells(scene, creature.id)


def abilities(visit: Visit, filled: Filled) -> list[str]:
    return [ability.name for ability in _sheet(visit, filled)[0].game.abilities]


def rests(visit: Visit, filled: Filled) -> Iterable[str]:
    creature = None if filled.get("party") else visit.in_use()
    return games.load(creature.game if creature else visit.game_here()).rests


def fields(visit: Visit, filled: Filled) -> list[Suggestion]:
    scene, creature = _sheet(visit, filled)
    return [(f"{f.name} ({f.get(creature)[:40]})", f.name) for f in sheets.all_fields(scene.game, creature)]


def level_picks(visit: Visit, filled: Filled) -> Iterable[str]:
    scene, creature = _sheet(visit, filled)
    return scene.game.level_picks(creature)


def order_kinds(visit: Visit, filled: Filled) -> Iterable[str]:
    return offers.order_options(_sheet(visit, filled)[0].game)


def orders(visit: Visit, filled: Filled) -> list[str]:
    options = offers.order_options(_sheet(visit, filled)[0].game)
    kinds = matches(filled.get("choice", ""), options, str) or list(options)
    return [order for kind in kinds for order in options[kind]]


def macros(visit: Visit, filled: Filled) -> Iterable[str]:
    return naming.character(visit, filled.get("as")).macros


def carried(visit: Visit, filled: Filled) -> list[Suggestion]:
    items = naming.character(visit, filled.get("as")).items
    return [(item.name + f" ×{item.count}" * (item.count > 1), item.name) for item in items]


def wares(visit: Visit, filled: Filled) -> list[Suggestion]:
    scene = _sheet(visit, filled)[0] if filled.get("as") or visit.in_use() else _here(visit, filled)
    return [
        (f"{item.name} ({show_money(scene.game.coins, item.price)})" if item.price else item.name, item.name)
        for item in scene.game.catalogue(scene.house)
    ]


def monsters(visit: Visit, filled: Filled) -> list[Suggestion]:
    """Searchable by name, group and challenge rating. A server's own are for its GMs."""
    scene = _here(visit, filled)
    known = bestiary(scene.game, scene.house) if visit.is_gm else scene.game.monsters()
    return [(" · ".join(filter(None, (m.name, reference.monster_tags(m)))), m.name) for m in known]


def effects(visit: Visit, filled: Filled) -> list[str]:
    present = [effect.name for creature in visit.present() for effect in creature.effects]
    return [*present, *games.load(visit.game_here()).conditions]


def endings(visit: Visit, filled: Filled) -> list[str]:
    theirs = [f"{edge} of {c.name}'s next turn" for c in visit.combatants() for edge in ("start", "end")]
    return ["end of next turn", "start of next turn", "removed", *theirs]


def entries(visit: Visit, filled: Filled) -> list[Suggestion]:
    visit.need_gm()
    scene, creature = _sheet(visit, {"as": filled.get("target", "")})
    return [
        (describe_entry(scene, e) + f" #{e.id}", str(e.id)) for e in reversed(creature.ledger) if not e.void
    ]


def tables(visit: Visit, filled: Filled) -> list[str]:
    return [table.name for table in content.known_tables(visit).values()]


def own_tables(visit: Visit, filled: Filled) -> list[str]:
    return [table.name for table in visit.records.all(TABLES)]


def content_kinds(visit: Visit, filled: Filled) -> list[str]:
    return [MONSTER, *_here(visit, filled).game.pieces]


def house_options(visit: Visit, filled: Filled) -> list[Suggestion]:
    return [(f"{name} ({effect})", name) for name, effect in content.house_options().items()]


def topics(visit: Visit, filled: Filled) -> list[Suggestion]:
    game, typed = filled.get("game") or visit.game_here(), filled[""]
    found = reference.own_articles(visit, game, typed) + reference.search(game, typed, MAX_SUGGESTIONS)
    return [(f"{article.name} ({article.kind})", article.name) for article in found]

"""Who is in a fight: joining, adding monsters, editing and removing."""

import re

from msgspec.structs import replace

from gritbot.engine.core import ledger, moves, offers, order, sheets, turns
from gritbot.engine.core.acting import require_seat
from gritbot.engine.core.commands import Add, Edit, Join, Remove
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.game import DEAD, Game, Monster
from gritbot.engine.core.scene import Scene
from gritbot.engine.core.state import FOES, MAX_COMBATANTS, PARTY, House, Seat
from gritbot.engine.core.stats import apply_stats, field_keys, read_stats, resolve
from gritbot.engine.names import MAX_NAME, find, fold, listing, pick_item, tidy
from gritbot.engine.refusal import Refusal

SIDE_WORDS = dict.fromkeys(
    (PARTY, "players", "player", "allies", "ally", "pcs", "friends"), PARTY
) | dict.fromkeys((FOES, "foe", "monsters", "monster", "enemies", "enemy"), FOES)


def side_named(typed: str) -> str:
    return SIDE_WORDS.get(fold(typed)) or fold(tidy(typed, "side", 30))


def bestiary(game: Game, house: House) -> list[Monster]:
    """The server's monsters, then the game's."""
    own = [Monster(p.name, p.stats, group="this server") for p in house.pieces if p.kind == "monster"]
    taken = {fold(monster.name) for monster in own}
    return own + [monster for monster in game.monsters() if fold(monster.name) not in taken]


def seat(scene: Scene, who: int, place: Seat) -> None:
    if len(scene.seats) >= MAX_COMBATANTS:
        raise Refusal(f"A fight can have at most {MAX_COMBATANTS} combatants.")
    offers.close_old(scene, who)
    scene.seats[who] = place
    scene.change(who, fight=scene.fight.channel, draft=False)


def join(scene: Scene, command: Join) -> None:
    creature = scene[command.who]
    if creature.fight:
        where = "this fight" if creature.fight == scene.fight.channel else "a fight in another channel"
        raise Refusal(f"{creature.name} is already in {where}.", "/fight status", "/fight leave")
    if scene.game.vital(creature) == DEAD:
        raise Refusal(f"{creature.name} is dead.", "/char create name:…")
    _require_free_name(scene, creature.name, creature.id)
    seat(scene, creature.id, Seat(PARTY, creature.owner))
    scene.note(creature.id, f"{creature.name} joins the fight.")
    if scene.round:
        order.seat_late(scene, creature.id)


def _require_free_name(scene: Scene, name: str, who: int) -> None:
    if find(name, (scene[other] for other in scene.seats if other != who and not scene.hidden(other))):
        raise Refusal(f"Someone in this fight is already called {name}.", "/char set field:name value:…")


def spawn(scene: Scene, monster: Monster, *names: str, stats: str = "") -> list[int]:
    """Make a monster of each name, unseated."""
    game, made, keys = scene.game, [], field_keys(scene.game.fields)
    try:
        given = resolve([*read_stats(monster.stats, keys), *read_stats(stats, keys)], game.fields)
        missing = [listing(need) for need in game.monster_needs if all(f.name not in need for f, _ in given)]
        for name in names:
            scene.put(blank := Creature(scene.new_id(), game.id, name, *game.blank()))
            game.spawn(scene, blank.id, monster)
            if missing and (scene[blank.id] == blank or not any(monster is each for each in game.monsters())):
                raise Refusal(f"{monster.name} needs numbers from you: {listing(missing, 'and')}.")
            scene.put(apply_stats(scene[blank.id], given, fresh=True))
            made.append(blank.id)
    except Refusal as refusal:
        raise Refusal(
            refusal.reason, f"/fight add monster:{monster.name} stats:{game.monster_example}"
        ) from None
    return made


def add(scene: Scene, command: Add) -> None:
    if command.count < 1 or len(scene.seats) + command.count > MAX_COMBATANTS:
        raise Refusal(f"Add at least 1; a fight can have at most {MAX_COMBATANTS} combatants.")
    monster = _monster_named(scene, command)
    side = side_named(command.side) if command.side else PARTY if command.controller else FOES
    added = spawn(
        scene, monster, *_names(scene, tidy(command.name or monster.name), command.count), stats=command.stats
    )
    names = listing((scene[who].name for who in added), "and")
    verb = ("joins", "join")[len(added) > 1] + (" the party" if side == PARTY else " the fight")
    for who in added:
        seat(scene, who, Seat(side, command.controller, command.hidden))
        if who == added[0]:
            scene.note(who, f"{names} {verb}{', hidden' * command.hidden}.", scene.status(who))
        if scene.round:
            order.seat_late(scene, who)


def _monster_named(scene: Scene, command: Add) -> Monster:
    known = bestiary(scene.game, scene.house)
    if command.stats:
        # With numbers given, only the whole name means a known monster: "Orc" is not a short "Orca".
        return find(command.monster, known) or Monster(tidy(command.monster))
    try:
        return pick_item(command.monster, known, lambda monster: monster.name, "monster")
    except Refusal as refusal:
        if any(fold(command.monster) in fold(monster.name) for monster in known):
            raise
        example = f"/fight add monster:{command.monster[:MAX_NAME]} stats:{scene.game.monster_example}"
        raise Refusal(f"{refusal.reason} Or give its stats.", example) from None


def _names(scene: Scene, base: str, count: int) -> list[str]:
    """`Wolf` alone; `Wolf 1` and `Wolf 2` together; later ones carry on the count."""
    numbered = re.compile(rf"{re.escape(fold(base))}(?: ([0-9]{{1,6}}))?")
    used = [int(found[1] or 1) for who in scene.seats if (found := numbered.fullmatch(fold(scene[who].name)))]
    if count == 1 and not used:
        return [base]
    start = max(used, default=0) + 1
    return [tidy(f"{base} {number}") for number in range(start, start + count)]


def edit(scene: Scene, command: Edit) -> None:
    who = command.who
    require_seat(scene, who)
    if command == Edit(who=who, member=command.member, gm=command.gm):
        raise Refusal("Name something to change.", f"/fight edit target:{scene[who].name} side:party")
    if command.hidden:
        if not scene[who].monster:
            raise Refusal("Only a monster can be kept off the tracker.")
        scene.change_seat(who, hidden=True)
        scene.disengage(who)
        scene.note(who, f"{scene[who].name} is hidden.")
    elif command.hidden is not None:
        moves.reveal(scene, who)
    if command.name:
        _require_free_name(scene, command.name, who)
        scene.note(who, f"{scene[who].name} is now {tidy(command.name)}.")
        scene.change(who, name=tidy(command.name))
    if command.stats:
        pairs = read_stats(command.stats, field_keys(scene.game.fields))
        with sheets.reporting(scene, who):
            sheets.put_edited(scene, apply_stats(scene[who], resolve(pairs, scene.game.fields), fresh=False))
    if command.controller is not None:
        scene.change_seat(who, controller=command.controller or scene[who].owner, queued=None)
        scene.note(who, f"{scene[who].name} has a new controller.")
    if command.side:
        _change_side(scene, who, side_named(command.side))
    _reorder(scene, command)


def _change_side(scene: Scene, who: int, side: str) -> None:
    scene.change_seat(who, side=side, last_target=0)
    scene.disengage(who)
    if scene.round and scene.seats[who].initiative is None:
        order.with_its_side(scene, who)
        order.join_slot(scene, who)
    scene.note(who, f"{scene[who].name} is now with the {side}.")


def _reorder(scene: Scene, command: Edit) -> None:
    who = command.who
    if (command.before or command.initiative is not None) and not scene.round:
        raise Refusal("The order is set when the fight begins.", "/fight begin first:…")
    if command.initiative is not None:
        if scene.seats[who].initiative is None:
            raise Refusal("This fight has no initiative numbers.", "/fight edit target:… before:…")
        # Nudged by the id, so that a tie does not become a shared turn.
        place = -command.initiative + 0.9 + who % 997 / 10_000
        scene.change_seat(who, initiative=command.initiative, place=place)
        scene.note(who, f"{scene[who].name}'s initiative is now {command.initiative}.")
    if command.before:
        order.move_before(scene, who, command.before)
        other = "another" if scene.hidden(command.before) else scene[command.before].name
        scene.note(who, f"{scene[who].name} now acts before {other}.")


def remove(scene: Scene, command: Remove) -> None:
    for who in command.targets:
        require_seat(scene, who)
        stand_down(scene, who)
        scene.note(who, f"{scene[who].name} leaves the fight.")
        scene.change_fight(left={**scene.fight.left, who: scene.seats[who].place})
        if scene.hidden(who):
            scene.tallies.pop(who, None)
        turns.leave_slot(scene, who)
        unseat(scene, who)
    if not scene.seats:
        scene.change_fight(round=0, slot=(), left={})


def stand_down(scene: Scene, who: int) -> None:
    offers.close(scene, who, lambda offer: True)
    scene.game.fight_end(scene, who)
    ledger.settle(scene, who)
    scene.disengage(who)


def unseat(scene: Scene, who: int) -> None:
    del scene.seats[who]
    creature = scene.creatures.pop(who)
    if not creature.monster:
        lasting = tuple(replace(effect, ends=None) for effect in creature.effects if effect.lasting)
        scene.put(replace(creature, fight=0, effects=lasting))

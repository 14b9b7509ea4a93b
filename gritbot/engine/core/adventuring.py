"""Checks, harm, healing, rests and levels, in or out of a fight."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gritbot.engine.core import acting, harm, ledger, moves, offers, sheets
from gritbot.engine.core.commands import Check, Dawn, Do, Harm, Heal, LevelUp, Rest, Void
from gritbot.engine.core.creature import HARM, HEAL, Entry
from gritbot.engine.core.events import Changed
from gritbot.engine.core.game import DEAD
from gritbot.engine.core.scene import Scene, total_of
from gritbot.engine.dice import parse_one
from gritbot.engine.names import fold, listing, matches, pick, pick_word
from gritbot.engine.refusal import Refusal


def check(scene: Scene, command: Check) -> None:
    command = replace(command, how=moves.known_ways(scene, command.how))
    for who in command.who:
        creature = scene[who]
        if len(command.who) == 1 and scene.game.vital(creature) == DEAD:
            raise Refusal(f"{creature.name} is dead.")
        if not command.save and not creature.fight and command.member == creature.owner:
            offers.close_old(scene, who)
        if scene.game.vital(creature) != DEAD:
            _for_one_of(scene, command.who, who, partial(scene.game.check, scene, who, command))


def _for_one_of(scene: Scene, everyone: tuple[int, ...], who: int, work: Callable[[], object]) -> None:
    """One member's refusal does not stop a party's roll or rest: it is told, and the others go on."""
    try:
        with scene.attempt():
            work()
    except Refusal as refusal:
        if len(everyone) == 1 or (who == everyone[-1] and not any(e.who for e in scene.events)):
            raise
        scene.note(
            0, refusal.reason if scene[who].name in refusal.reason else f"{scene[who].name}: {refusal}"
        )


def _amount(scene: Scene, typed: str, label: str, targets: tuple[int, ...]) -> tuple[int, str]:
    """Roll an amount. Its comment, as in `2d6 fire`, names the source."""
    parsed, terms = parse_one(typed), scene.roll(typed)
    if total_of(terms) < 0 and len(parsed.pieces) == 1:
        raise Refusal("An amount cannot be negative. Harm and heal each have their own command.")
    if len(parsed.pieces) > 1:
        seen = next((who for who in targets if not scene.hidden(who)), targets[0])
        scene.rolled(seen, parsed.comment.capitalize() or label, terms)
    return max(0, total_of(terms)), parsed.comment[:60]


def deal_harm(scene: Scene, command: Harm) -> None:
    if bool(command.save) != (command.dc is not None) or (command.half and not command.save):
        raise Refusal(
            "A save needs both save and dc.", "/fight harm target:… amount:2d6 save:… dc:13 half:true"
        )
    amount, source = _amount(scene, command.amount, scene.game.harm_unit.capitalize(), command.targets)
    if_saved = amount // 2 if command.half else 0
    for who in command.targets:
        blow = Entry(HARM, amount, source, attack=command.attack, damage_type=fold(source))
        if command.save:
            save = Check(who=(who,), what=command.save, dc=command.dc, save=True)
            harm.harm_unless_saved(scene, who, blow, save, if_saved)
        else:
            harm.harm(scene, who, blow)


def heal(scene: Scene, command: Heal) -> None:
    amount, source = _amount(scene, command.amount, "Healing", command.targets)
    for who in command.targets:
        _for_one_of(scene, command.targets, who, partial(harm.heal, scene, who, amount, source))


def describe_entry(scene: Scene, entry: Entry) -> str:
    what = {HARM: f"{entry.amount} {scene.game.harm_unit}", HEAL: f"{entry.amount} healing"}
    return what.get(entry.kind, entry.kind) + f" ({entry.source})" * bool(entry.source)


def void(scene: Scene, command: Void) -> None:
    before = scene[command.who]
    live = [entry.id for entry in before.ledger if not entry.void]
    if not live:
        raise Refusal(f"{before.name} has no recent harm or healing to void.")
    entry = ledger.entry_of(before, command.entry or live[-1])
    ledger.amend(scene, before.id, replace(entry, void=True))
    ledger.tell(scene, before, f"The GM voids {describe_entry(scene, entry)} for {before.name}")


def rest(scene: Scene, command: Rest) -> None:
    rests = scene.game.rests
    if not matches(command.kind, rests, str):
        example = f"/rest kind:{list(rests)[-1]}"
        raise Refusal(
            f'{scene.game.title} has no "{command.kind[:40]}" rest; it has {listing(rests, "and")}.', example
        )
    command = replace(command, kind=pick_word(command.kind, rests, "rest"))
    for who in command.who:
        _for_one_of(scene, command.who, who, partial(_rest_one, scene, who, command))


def _rest_one(scene: Scene, who: int, command: Rest) -> None:
    creature, kinds = scene[who], list(scene.game.rests)
    if scene.fighting(who) or (creature.fight and who not in scene.seats):
        raise Refusal(f"{creature.name} cannot rest in the middle of a fight.", "/fight end")
    if scene.game.vital(creature) == DEAD:
        raise Refusal(f"{creature.name} is dead.")
    offers.close(scene, who, lambda offer: True)
    ledger.settle(scene, who)
    scene.note(who, f"{creature.name} takes a {command.kind.replace('night', 'night’s')} rest.")
    with sheets.reporting(scene, who):
        scene.game.rests[command.kind](scene, who, command)
        refilled = kinds[: kinds.index(command.kind) + 1]
        counters = (replace(c, left=c.most) if c.resets in refilled else c for c in scene[who].counters)
        scene.change(who, counters=tuple(counters), draft=False)
    if not isinstance(scene.events[-1], Changed):
        scene.note(who, f"{creature.name}: {scene.status(who)}")


def do(scene: Scene, command: Do) -> None:
    who = command.who
    ability = pick(command.ability, scene.game.abilities, f"ability in {scene.game.title}")
    acting.require_standing(scene, who)
    if scene.fighting(who):
        if not ability.in_fight:
            raise Refusal("That must wait until the fight is over.", "/fight end")
        if ability.cost:
            acting.require_turn(scene, who)
            scene.spend(who, ability.cost)
            scene.change_seat(who, stamp=scene.new_id())
    ability.run(scene, command)


def level_up(scene: Scene, command: LevelUp) -> None:
    game, creature = scene.game, scene[command.who]
    if game.level_up is None:
        raise Refusal(f"{game.title} has no levels: the GM grants what you earn.", "/item add", "/char set")
    if scene.fighting(creature.id) or game.vital(creature) == DEAD:
        raise Refusal(f"{creature.name} cannot gain a level while fighting or dead.")
    with sheets.reporting(scene, creature.id):
        game.level_up(scene, creature.id, command.pick)
    scene.change(creature.id, draft=False)


def dawn(scene: Scene, command: Dawn) -> None:
    for who in command.who:
        with sheets.reporting(scene, who):
            scene.game.dawn(scene, who)

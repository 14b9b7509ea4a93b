"""Rests and dawn."""

from msgspec.structs import replace

from engine import groups
from engine.game import DEAD
from engine.harm import choosing, ledger
from engine.model.commands import Dawn, Rest
from engine.model.events import Changed
from engine.names import listing, matches, pick_word
from engine.refusal import Refusal
from engine.scene import Scene
from engine.sheet import editing


def rest(scene: Scene, command: Rest) -> None:
    rests = scene.game.commands.rests
    if not matches(command.kind, rests, str):
        example = f"/rest kind:{list(rests)[-1]}"
        raise Refusal(
            f'{scene.game.title} has no "{command.kind[:40]}" rest; it has {listing(rests, "and")}.', example
        )
    command = replace(command, kind=pick_word(command.kind, rests, "rest"))
    groups.for_each(scene, command.who, lambda who: _rest_one(scene, who, command))


def _rest_one(scene: Scene, who: int, command: Rest) -> None:
    creature, kinds = scene[who], list(scene.game.commands.rests)
    if scene.fighting(who) or (creature.fight and who not in scene.seats):
        raise Refusal(f"{creature.mention} cannot rest in the middle of a fight.", "/fight end")
    if scene.game.harm.vital(creature) == DEAD:
        raise Refusal(f"{creature.mention} is dead.")
    choosing.close(scene, who, lambda offer: True)
    ledger.settle(scene, who)
    scene.note(who, f"{creature.mention} takes a {command.kind.replace('night', 'night’s')} rest.")
    with editing.reporting(scene, who):
        scene.game.commands.rests[command.kind](scene, who, command)
        refilled = kinds[: kinds.index(command.kind) + 1]
        counters = (replace(c, left=c.maximum) if c.resets in refilled else c for c in scene[who].counters)
        scene.change(who, counters=tuple(counters), draft=False)
    if not isinstance(scene.events[-1], Changed):
        scene.note(who, f"{creature.mention}: {scene.status(who)}")


def dawn(scene: Scene, command: Dawn) -> None:
    for who in command.who:
        with editing.reporting(scene, who):
            scene.game.commands.dawn(scene, who)

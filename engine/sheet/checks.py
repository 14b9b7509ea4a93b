"""Checks and saves, in or out of a fight."""

from functools import partial

from msgspec.structs import replace

from engine.game import DEAD
from engine.groups import for_one_of
from engine.harm import offers
from engine.model.commands import Check
from engine.names import pick_word
from engine.refusal import Refusal
from engine.scene import Scene


def check(scene: Scene, command: Check) -> None:
    command = replace(command, how=known_ways(scene, command.how))
    for who in command.who:
        creature = scene[who]
        if len(command.who) == 1 and scene.game.vital(creature) == DEAD:
            raise Refusal(f"{creature.name} is dead.")
        if not command.save and not creature.fight and command.member == creature.owner:
            offers.close_old(scene, who)
        if scene.game.vital(creature) != DEAD:
            for_one_of(scene, command.who, who, partial(scene.game.check, scene, who, command))


def ways(scene: Scene) -> list[str]:
    return [*scene.game.ways, *scene.game.more_ways(scene)]


def known_ways(scene: Scene, typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(pick_word(way, ways(scene), "way to roll") for way in typed)

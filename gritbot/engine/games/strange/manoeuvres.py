"""Which manoeuvres a creature knows, and rolling one."""

from functools import lru_cache

from gritbot.engine.core.events import Term
from gritbot.engine.core.state import House, Piece
from gritbot.engine.core.stats import with_house
from gritbot.engine.games.strange import pool
from gritbot.engine.games.strange.content import AC, Manoeuvre, powers
from gritbot.engine.games.strange.sheet import Stage
from gritbot.engine.names import find, fold
from gritbot.engine.refusal import Refusal


def every(house: House) -> list[Manoeuvre]:
    return with_house(powers().manoeuvre, house, "manoeuvre", Manoeuvre)


@lru_cache(maxsize=256)
def _known(names: tuple[str, ...], pieces: tuple[Piece, ...], adds: str) -> tuple[Manoeuvre, ...]:
    learnt = set(map(fold, names))
    return tuple(
        each for each in every(House(pieces=pieces)) if each.adds == adds and fold(each.name) in learnt
    )


def known(scene: Stage, who: int, adds: str) -> tuple[Manoeuvre, ...]:
    names = scene[who].sheet.manoeuvres
    return _known(names, scene.house.pieces, adds) if names else ()


def ways(scene: Stage) -> list[str]:
    """Those that can be named before a roll. One that adds to AC waits for the blow."""
    return [each.name for each in every(scene.house) if each.adds != AC]


def declared(scene: Stage, who: int, how: tuple[str, ...], *uses: str) -> list[Manoeuvre]:
    """The manoeuvres named with a roll, which must add to one of `uses`."""
    being, chosen = scene[who], []
    for way in dict.fromkeys(how):
        manoeuvre = find(way, every(scene.house))
        if manoeuvre is None or manoeuvre.adds not in uses:
            raise Refusal(f'"{way}" does not apply to this {uses[0]}.', "/rules topic:Manoeuvres")
        if manoeuvre not in known(scene, who, manoeuvre.adds):
            raise Refusal(f"{being.name} does not know {way}.", f"/char do ability:learn detail:{way}")
        pool.require_die(being)
        chosen.append(manoeuvre)
    if len(chosen) > min(being.sheet.grit_limit, pool.ready(being)):
        raise Refusal(f"{being.name} cannot spend that many Grit Dice on one action. Name fewer manoeuvres.")
    return chosen


def perform(scene: Stage, who: int, manoeuvre: Manoeuvre) -> list[Term]:
    return [pool.spend(scene, who, source=manoeuvre.name), Term(manoeuvre.bonus, manoeuvre.name)]

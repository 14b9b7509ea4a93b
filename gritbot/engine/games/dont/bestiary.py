"""Every monster of the SRD."""

from functools import cache

from gritbot.engine.core.game import Monster
from gritbot.engine.games import srd
from gritbot.engine.games.dont.state import Play
from gritbot.engine.games.fifth import cards
from gritbot.engine.games.srd.blocks import StatBlock


@cache
def _blocks() -> dict[Monster, StatBlock]:
    """The weakest first, since a first fight wants them."""
    blocks = sorted(srd.blocks().values(), key=lambda block: (block.xp, block.name))
    return {cards.entry(block, block.type.split()[0].capitalize()): block for block in blocks}


@cache
def monsters() -> tuple[Monster, ...]:
    return tuple(_blocks())


def spawn(scene: Play, who: int, monster: Monster) -> None:
    if block := _blocks().get(monster):
        cards.spawn(scene, who, block)

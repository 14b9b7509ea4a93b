"""Every monster of the SRD."""

from functools import cache

from engine.game import Monster
from engine.games.common import srd
from engine.games.common.fifth import cards
from engine.games.common.srd.blocks import StatBlock
from engine.games.dont.state import GameScene


@cache
def _blocks() -> dict[Monster, StatBlock]:
    """The weakest first, since a first fight wants them."""
    blocks = sorted(srd.blocks().values(), key=lambda block: (block.xp, block.name))
    return {cards.entry(block, block.type.split()[0].capitalize()): block for block in blocks}


@cache
def monsters() -> tuple[Monster, ...]:
    return tuple(_blocks())


def spawn(scene: GameScene, who: int, monster: Monster) -> None:
    if block := _blocks().get(monster):
        cards.spawn(scene, who, block)

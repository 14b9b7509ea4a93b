"""The book's two monsters, then its list, then the rest of the SRD."""

from functools import cache

from engine.game import Monster
from engine.games.common import srd
from engine.games.common.fifth import cards
from engine.games.common.srd.blocks import Listed
from engine.games.gritty.rules import RULES, samples
from engine.games.gritty.state import GameScene
from engine.names import fold


def _from_row(row: Listed) -> dict[Monster, str]:
    if not row.keys:
        return {Monster(row.name, group=row.group, challenge=row.challenge): ""}
    if len(row.keys) == 1:
        return {cards.entry(RULES.block(row.keys[0]), row.group, row.name, row.challenge): row.keys[0]}
    return {cards.entry(RULES.block(key), f"{row.group}: {row.name}"): key for key in row.keys}


@cache
def _keys() -> dict[Monster, str]:
    """Each monster, and the key of its stat block if it has one."""
    found = {cards.entry(sample.block, "Sample Monsters"): key for key, sample in samples().items()}
    for row in srd.listed():
        found |= _from_row(row)
    named = {fold(monster.name) for monster in found}
    others = (block for block in srd.blocks().values() if fold(block.name) not in named)
    return found | {cards.entry(block, "SRD"): block.key for block in others}


@cache
def monsters() -> tuple[Monster, ...]:
    return tuple(_keys())


def spawn(scene: GameScene, who: int, monster: Monster) -> None:
    if key := _keys().get(monster):
        cards.spawn(scene, who, RULES.block(key))
        if sample := samples().get(key):
            scene.change_sheet(who, printed_modifiers=sample.printed_modifiers)

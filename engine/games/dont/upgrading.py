"""What the keys of format 0001 meant in this game."""

from engine.games.common.fifth import upgrading
from engine.games.dont.rests import RestBenefit
from engine.model.creature import Detail
from engine.model.format_0001 import Untyped


def upgrade_detail(old: Untyped) -> Detail | None:
    if (old.part, old.kind) == ("offers", "long rest"):
        return RestBenefit(old.note)
    return upgrading.upgrade_detail(old)

"""What the keys of format 0001 meant in these games."""

from engine.games.common.fifth.details import Hiding, Inflicted, KnockedDown
from engine.games.common.srd.blocks import ABILITIES
from engine.model.creature import Detail
from engine.model.format_0001 import Untyped


def upgrade_detail(old: Untyped) -> Detail | None:
    data = old.data
    if rolls := {int(key): roll for key, roll in data.items() if key.isdecimal()}:
        return Hiding(max(rolls.values()), tuple(rolls))
    if "knocked down" in data:
        return KnockedDown()
    ability = dict(enumerate(ABILITIES, start=1)).get(data.get("save ability", 0), "")
    save_dc = data.get("save dc", 0) if ability else 0
    inflicted = Inflicted(data.get("escape dc", 0), data.get("rounds", 0), save_dc, ability)
    return None if inflicted == Inflicted() else inflicted

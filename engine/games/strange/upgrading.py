"""What the keys of format 0001 meant in this game."""

from collections import defaultdict

import msgspec

from engine.games.strange.blows import MoreDamage
from engine.games.strange.grit import Attempt
from engine.games.strange.parry import Parryable
from engine.games.strange.sheet import Tapped
from engine.model.creature import Detail
from engine.model.format_0001 import Untyped


def upgrade_detail(old: Untyped) -> Detail | None:
    data = defaultdict(int, old.data)
    if old.part == "effects" and ("tapped" in data or "ac" in data):
        return Tapped(data["tapped"], data["ac"], "attuned" in data)
    if old.part == "ledger" and data:
        return Parryable(old.note, data["roll"], data["ac"], data["reaction"], data["shown"], data["spent"])
    if (old.part, old.kind) == ("offers", "Grit"):
        return msgspec.json.decode(old.note, type=Attempt)
    if (old.part, old.kind) == ("offers", "damage manoeuvre"):
        return MoreDamage(old.note, data["blow"], data["spent"])
    return None

"""What the keys of format 0001 meant in this game."""

from engine.games.grot.checks import Retry
from engine.model.creature import Detail
from engine.model.events import Term
from engine.model.format_0001 import Untyped


def upgrade_detail(old: Untyped) -> Detail | None:
    if (old.part, old.kind) != ("offers", "reroll"):
        return None
    data = old.data
    modifiers = tuple(Term(value, key[1:]) for key, value in data.items() if key.startswith("+"))
    return Retry(old.note, modifiers, data.get("edge", 0), data.get("misfire", 0), data.get("dc"))

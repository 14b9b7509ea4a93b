"""Bringing a document of format 0001 up to the newest.

The guild file's migration, `/server import` and `/char import` all come here, so that nothing else need know
an older format.
"""

from typing import Any

import msgspec

from engine import games
from engine.game import Game
from engine.model.format_0001 import Untyped

Document = dict[str, Any]
_CHANGED_KIND = "creature"
_REPLACED_KEYS = {"effects": ("data",), "ledger": ("data", "note"), "offers": ("data", "note", "label")}


class _Creature(msgspec.Struct):
    game: str
    effects: list[Document] = []
    ledger: list[Document] = []
    offers: list[Document] = []


def upgrade_document(kind: str, document: Any) -> Any:
    """A character file counts as a "creature". What never was valid raises `msgspec.ValidationError`."""
    if kind != _CHANGED_KIND:
        return document
    old = msgspec.convert(document, _Creature)
    if old.game not in games.TITLES:
        return document  # whoever reads it will name the missing game
    game = games.load(old.game)
    offers = [offer for offer in old.offers if str(offer.get("kind")) in game.harm.offer_rules]
    parts = {"effects": old.effects, "ledger": old.ledger, "offers": offers}
    return document | {
        part: [_typed(game, part, each) for each in items]
        for part, items in parts.items()
        if part in document
    }


def upgrade_encoded(kind: str, encoded: bytes) -> bytes:
    if kind != _CHANGED_KIND:
        return encoded  # a table can be megabytes
    return msgspec.json.encode(upgrade_document(kind, msgspec.json.decode(encoded)))


def _typed(game: Game, part: str, document: Document) -> Document:
    old = msgspec.convert(document | {"part": part}, Untyped)
    upgraded = {key: value for key, value in document.items() if key not in _REPLACED_KEYS[part]}
    if part == "effects" and "untold" in old.data:
        upgraded["stance"] = True
    if part == "offers" and "if_saved" in old.data:
        upgraded["if_saved"] = old.data["if_saved"]
    if (detail := game.upgrade_detail(old)) is not None:
        upgraded["detail"] = msgspec.json.decode(msgspec.json.encode(detail))
    return upgraded

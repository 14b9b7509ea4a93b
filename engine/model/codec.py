"""Creatures and states as bytes. Only the creature's game knows the shape of its sheet."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from engine.model.creature import Creature
from engine.model.state import State

if TYPE_CHECKING:
    from engine.game import Game


class _Heading(msgspec.Struct):
    game: str


_heading = msgspec.json.Decoder(_Heading)


@cache
def _decoder(sheet: Any, track: Any) -> msgspec.json.Decoder[Creature]:
    return msgspec.json.Decoder(Creature[sheet, track])


def game_of(document: bytes) -> str:
    return _heading.decode(document).game


def decode_creature(game: Game, document: bytes) -> Creature:
    shapes: tuple[Any, Any] = game.sheet, game.track
    return _decoder(*shapes).decode(document)


def encode_state(state: State) -> bytes:
    """For another process. Unlike JSON documents, this is never stored."""
    return msgspec.msgpack.encode(state)


def decode_state(game: Game, encoded: bytes) -> State:
    generic: Any = State
    state: State = msgspec.msgpack.decode(encoded, type=generic[game.sheet, game.track])
    return state

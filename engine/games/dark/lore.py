"""The rules as `/rules` tells them, and the bestiary."""

from msgspec import Struct

from engine.game import Monster, Topic
from engine.games.common.data_files import data_file
from engine.games.dark import spells


class _Rules(Struct, frozen=True, forbid_unknown_fields=True):
    topic: tuple[Topic, ...]


class _Bestiary(Struct, frozen=True, forbid_unknown_fields=True):
    monster: tuple[Monster, ...]


_rules = data_file(__package__, "rules.toml", _Rules)
_bestiary = data_file(__package__, "monsters.toml", _Bestiary)


def topics() -> list[Topic]:
    return [*_rules().topic, *spells.topics()]


def monsters() -> tuple[Monster, ...]:
    return _bestiary().monster

"""What is stored of a creature."""

from msgspec import Struct

from gritbot.engine.core.creature import Creature
from gritbot.engine.core.scene import Scene
from gritbot.engine.games.fifth.stats import Stats


class Picks(Struct, frozen=True, omit_defaults=True):
    """What creation must remember, so that a choice can be taken back."""

    rolled: dict[str, int] = {}  # set aside while the scores are bought
    point_buy: bool = False
    short_list: bool = False
    weapon: str = ""
    armour: str = ""


class Sheet(Stats, frozen=True):
    extra_dice: int = 0  # Hit Dice beyond those of its level
    spent_dice: int = 0
    picks: Picks = Picks()


class Track(Struct, frozen=True, omit_defaults=True):
    hp: int = 1
    most: int = 1
    successes: int = 0
    failures: int = 0
    stable: bool = False
    dead: bool = False
    lingers: bool = False  # a monster that is dying at 0 HP, as a character is


Hero = Creature[Sheet, Track]
Play = Scene[Sheet, Track]

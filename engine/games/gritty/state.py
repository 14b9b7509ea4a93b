"""What is stored of a creature."""

from msgspec import Struct, field

from engine.games.common.fifth.scores import Stats
from engine.model.creature import Creature
from engine.scene import Scene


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
    maximum: int = field(default=1, name="most")
    successes: int = 0
    failures: int = 0
    stable: bool = False
    dead: bool = False
    lingers: bool = False  # a monster that is dying at 0 HP, as a character is


GameCreature = Creature[Sheet, Track]
GameScene = Scene[Sheet, Track]

"""What is stored of a creature."""

from msgspec import Struct

from gritbot.engine.core.creature import Creature
from gritbot.engine.core.scene import Scene
from gritbot.engine.games.fifth.stats import Stats


class Sheet(Stats, frozen=True):
    classes: tuple[str, ...] = ()
    training: tuple[str, ...] = ()  # with weapons and armour, beyond its classes'
    inspiration: int = 0
    independent: bool = False  # an ally that takes its own turn, and no commands
    carry_shift: int = 0
    save_dc_shift: int = 0
    kit: tuple[str, ...] = ()  # what creation gave it, and may take back


class Track(Struct, frozen=True, omit_defaults=True):
    """`most` is kept here, though rank and Con give it, so that folding never reads the sheet."""

    hp: int = 1
    most: int = 1
    injuries: int = 0
    dead: bool = False


Hero = Creature[Sheet, Track]
Play = Scene[Sheet, Track]

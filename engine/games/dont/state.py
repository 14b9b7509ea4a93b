"""What is stored of a creature."""

from msgspec import Struct, field

from engine.games.common.fifth.scores import Stats
from engine.model.creature import Creature
from engine.scene import Scene


class Sheet(Stats, frozen=True):
    classes: tuple[str, ...] = ()
    training: tuple[str, ...] = ()  # with weapons and armour, beyond its classes'
    inspiration: int = 0
    independent: bool = False  # an ally that takes its own turn, and no commands
    carry_shift: int = 0
    save_dc_shift: int = 0
    kit: tuple[str, ...] = ()  # what creation gave it, and may take back


class Track(Struct, frozen=True, omit_defaults=True):
    """`maximum` is kept here, though rank and Con give it, so that folding never reads the sheet."""

    hp: int = 1
    maximum: int = field(default=1, name="most")
    injuries: int = 0
    dead: bool = False


GameCreature = Creature[Sheet, Track]
GameScene = Scene[Sheet, Track]

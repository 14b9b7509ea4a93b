"""A character or monster. Its sheet and harm track belong to its game."""

from typing import Any, Generic

from msgspec import Struct, field
from typing_extensions import TypeVar

from engine.mentions import mention

S = TypeVar("S", default=Any)
T = TypeVar("T", default=Any)
D = TypeVar("D", default=Any)
X = TypeVar("X")

HARM = "harm"
HEAL = "heal"
MAX_ENTRIES = 500
"""Items, macros or counters on one sheet."""


class Item(Struct, frozen=True, omit_defaults=True):
    """`value` is the game's number for it: armour class, tier, negations. `price` buys `pack` of them."""

    name: str
    count: int = 1
    kind: str = "gear"  # "weapon" and "shield" are held, "armour" is worn; a game may add its own
    damage: str = ""
    value: int = 0
    tags: tuple[str, ...] = ()  # the core reads "light" and "two-handed"
    price: int = 0
    pack: int = 1
    note: str = ""


class Ending(Struct, frozen=True):
    """The start or end of one creature's turn in one round."""

    anchor: int
    round: int
    at_start: bool


class Detail(Struct, frozen=True, omit_defaults=True, tag=True):
    """What one rule remembers about an effect, an entry or an offer. It is stored under its class's name.

    A game lists its own in `Game.details`.
    """


class Effect(Struct, Generic[D], frozen=True, omit_defaults=True):
    """`edge` and `bonus` change the bearer's rolls. It ends with the fight unless `lasting`."""

    name: str
    source: int = 0
    ends: Ending | None = None
    edge: int = 0
    bonus: str = ""
    note: str = ""
    lasting: bool = False
    stance: bool = False  # such as dodging, which ends without a word
    causes: tuple[int, ...] = ()  # entries in its bearer's ledger; it goes when the last of them is voided
    from_fall: bool = False  # it also goes if the fall is taken back
    detail: D | None = None


class Entry(Struct, Generic[D], frozen=True, omit_defaults=True):
    """One line of the ledger: `HARM`, `HEAL`, or a kind of the game's own, such as a death save."""

    kind: str
    amount: int = 0
    source: str = ""
    attacker: int = 0
    attack: bool = False
    melee: bool = False
    damage_type: str = ""
    detail: D | None = None
    automatic: bool = False  # it follows from an earlier entry, as a death save does
    void: bool = False
    id: int = 0


class Offer(Struct, Generic[D], frozen=True, omit_defaults=True):
    """A choice left open as a button. `kind` names one of the game's defences or choices."""

    kind: str
    entry: int = 0  # the ledger entry that it amends
    target: int = 0  # another creature that it concerns
    detail: D | None = None
    if_saved: int | None = None  # what is left of `entry`, should this turn a failed save into a success
    group: int = 0  # taking one offer of a group closes the others
    waits: bool = False  # the turn cannot end until it is answered
    default: bool = False  # taken when it would otherwise close unanswered
    for_gm: bool = False
    last_round: int = 0
    id: int = 0


def detail_of(holder: Effect | Entry | Offer, kind: type[X]) -> X:
    """For where only one kind of detail is possible."""
    if not isinstance(holder.detail, kind):
        raise TypeError(f"{holder} has no {kind.__name__}")
    return holder.detail


class Counter(Struct, frozen=True):
    name: str
    left: int
    maximum: int = field(name="most")
    resets: str = ""  # the shortest rest that refills it


class Creature(Struct, Generic[S, T, D], frozen=True, omit_defaults=True):
    """`track` is always `ledger` folded over `settled`; only `engine/harm` changes those three."""

    id: int
    game: str
    name: str
    sheet: S
    track: T
    owner: int = 0  # a member; monsters have none
    settled: T | None = None
    ledger: tuple[Entry[D], ...] = ()
    offers: tuple[Offer[D], ...] = ()
    effects: tuple[Effect[D], ...] = ()
    orders: dict[str, str] = {}
    items: tuple[Item, ...] = ()
    main_hand: str = ""
    off_hand: str = ""
    worn: tuple[str, ...] = ()
    purse: int = 0  # in the game's smallest coin
    macros: dict[str, str] = {}
    counters: tuple[Counter, ...] = ()
    notes: str = ""
    portrait: str = ""
    fight: int = 0  # the channel of its fight
    draft: bool = False  # creation choices can still change
    retired: bool = False

    @property
    def monster(self) -> bool:
        return not self.owner

    @property
    def mention(self) -> str:
        """Its name, for any text that is told or stored."""
        return mention(self.id, self.name)

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def item(self, name: str) -> Item | None:
        for item in self.items:
            if item.name == name:
                return item
        return None

    def count(self, name: str) -> int:
        item = self.item(name)
        return item.count if item else 0

    def equipped(self, kind: str) -> list[Item]:
        """What is held or worn of one kind, main hand first."""
        items = (self.item(name) for name in (self.main_hand, self.off_hand, *self.worn) if name)
        return [item for item in items if item and item.kind == kind]

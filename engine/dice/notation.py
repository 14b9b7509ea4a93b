"""What a parsed roll is, and its one standard spelling."""

from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct

MAX_LENGTH = 500
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_DEPTH = 32
MAX_REPEATS = 20
MAX_DIGITS = 15

Value: TypeAlias = int | Fraction


class Faces(Struct, frozen=True):
    """A test of a face or a total, such as `>=5`."""

    sign: str
    number: int

    def holds(self, value: Value) -> bool:
        sign = self.sign
        if sign == ">=":
            return value >= self.number
        if sign == "=":
            return value == self.number
        if sign == "<=":
            return value <= self.number
        return value < self.number if sign == "<" else value > self.number

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Modifier(Struct, frozen=True):
    """`kh kl dh dl mi ma` take a number; `! !! r ro` take faces."""

    kind: str
    number: int = 0
    faces: Faces = Faces("=", 0)


KEEPS = frozenset({"kh", "kl", "dh", "dl"})
EXPLOSIONS = frozenset({"!", "!!"})


class Number(Struct, frozen=True):
    value: Value
    digits: str


class Pool(Struct, frozen=True):
    """Dice of one size, with faces from `low` to `high`."""

    count: int
    low: int
    high: int
    modifiers: tuple[Modifier, ...] = ()
    success: Faces | None = None
    failure: Faces | None = None

    def reads_as_total(self) -> bool:
        """Whether a comparison after it tests one number. Fate dice are always counted."""
        kept = self.count
        for modifier in self.modifiers:
            if modifier.kind == "!":
                kept = MAX_DICE
            elif modifier.kind in ("kh", "kl"):
                kept = min(kept, modifier.number)
            elif modifier.kind in KEEPS:
                kept -= modifier.number
        return kept == 1 and self.low == 1


class Labelled(Struct, frozen=True):
    inner: "Node"
    label: str


class Call(Struct, frozen=True):
    """A function, a minus sign (`-`) or plain brackets (an empty name)."""

    name: str
    inner: "Node"


class Chain(Struct, frozen=True):
    """Operations of one precedence, from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Contest(Struct, frozen=True):
    """A total against a target: worth 1 or 0."""

    inner: "Node"
    target: Faces


Node: TypeAlias = Number | Pool | Labelled | Call | Chain | Contest


class Roll(Struct, frozen=True):
    """`pieces` is the standard spelling, cut after each pool so that its faces can be shown there."""

    node: Node
    pieces: tuple[str, ...]
    comment: str = ""
    repeats: int = 1

    @property
    def notation(self) -> str:
        return "".join(self.pieces)


class Request(Struct, frozen=True):
    rolls: tuple[Roll, ...]

    def __str__(self) -> str:
        # Before a comment's #, a bare number would read as a count of repeats.
        parts = [
            (f"{r.repeats}#" if r.repeats > 1 or r.notation.isdigit() else "") + r.notation
            for r in self.rolls
        ]
        comments = [(f" {roll.comment}" if roll.comment else "") for roll in self.rolls]
        if comments[-1]:
            comments[-1] = " #" + comments[-1]
        return "; ".join(part + comment for part, comment in zip(parts, comments, strict=True))


def spell(node: Node) -> tuple[str, ...]:
    pieces = [""]
    _spell(node, pieces, True)
    return tuple(pieces)


def _spell(node: Node, pieces: list[str], leading: bool) -> None:
    if isinstance(node, Pool):
        pieces[-1] += _spell_pool(node, leading)
        pieces.append("")
    elif isinstance(node, Number):
        pieces[-1] += node.digits
    elif isinstance(node, Chain):
        _spell(node.first, pieces, leading)
        for sign, operand in node.rest:
            pieces[-1] += " × " if sign == "*" else f" {sign} "
            _spell(operand, pieces, False)
    elif isinstance(node, Labelled):
        _spell(node.inner, pieces, leading)
        pieces[-1] += f" [{node.label}]"
    elif isinstance(node, Contest):
        _spell_contest(node, pieces)
    elif node.name == "-":
        pieces[-1] += "-"
        _spell(node.inner, pieces, False)
    else:
        pieces[-1] += f"{node.name}("
        _spell(node.inner, pieces, True)
        pieces[-1] += ")"


def _spell_contest(node: Contest, pieces: list[str]) -> None:
    _spell(node.inner, pieces, True)
    pieces[-1] += f" vs {node.target.number if node.target.sign == '>=' else node.target}"


def _spell_pool(pool: Pool, leading: bool) -> str:
    text = f"{pool.count}d{pool.high if pool.low == 1 else 'F'}"
    for kind, number, faces in ((m.kind, m.number, m.faces) for m in pool.modifiers):
        if kind in KEEPS or kind in ("mi", "ma"):
            text += f"{kind}{number}"
        elif faces.sign != "=" or faces.number < 0:
            text += f"{kind}{faces}"
        elif kind in EXPLOSIONS and faces.number == pool.high and not pool.success:
            text += kind
        else:
            text += f"{kind}{faces.number}"
    if pool.success:
        # `t` always counts, where `>=` could be read as a target for the total.
        bare = pool.success.sign == ">=" and pool.success.number >= 0
        marked = f"t{pool.success.number if bare else pool.success}"
        text += str(pool.success) if leading and not pool.reads_as_total() else marked
    if pool.failure:
        bare = pool.failure.sign == "<=" and pool.failure.number >= 0
        text += f"f{pool.failure.number if bare else pool.failure}"
    return text

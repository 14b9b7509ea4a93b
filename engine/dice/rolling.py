"""Rolling a parsed request. Every die is kept, dropped ones too."""

import math
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from engine.dice import notation as n
from engine.dice.sources import Dice
from engine.refusal import Refusal

_TOO_BIG = 10**n.MAX_DIGITS
_HALF = Fraction(1, 2)

FUNCTIONS: dict[str, Callable[[n.Value], n.Value]] = {
    "": lambda value: value,
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + _HALF),
    "abs": lambda value: -value if value < 0 else value,
}


def combine(sign: str, left: n.Value, right: n.Value) -> n.Value:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "*":
        return left * right
    if not right:
        raise Refusal("That divides by zero.")
    return Fraction(left, right)


def whole(value: n.Value) -> int:
    total = math.floor(value)
    if not -_TOO_BIG < total < _TOO_BIG:
        raise Refusal(f"A total can have at most {n.MAX_DIGITS} digits.")
    return total


class Thrown(Struct):
    """One pool's dice. `naturals` has what was really rolled, where a modifier changed a face."""

    pool: n.Pool
    faces: list[int]
    dropped: set[int] | None = None
    naturals: dict[int, list[int]] | None = None


class Result(Struct):
    """`value` is `total`, or 1 or 0 when the roll has a target."""

    roll: n.Roll
    thrown: list[Thrown]
    total: int
    value: int
    success: bool | None = None


def roll(parsed: n.Roll, dice: Dice) -> Result:
    return _Roller(dice).roll(parsed)


def roll_all(request: n.Request, dice: Dice, times: int = 1) -> list[Result]:
    roller, rolls = _Roller(dice), request.rolls
    if times == len(rolls) == rolls[0].repeats == 1:
        return [roller.roll(rolls[0])]
    if not 1 <= times * sum(each.repeats for each in rolls) <= n.MAX_REPEATS:
        raise Refusal(f"One command can make from 1 to {n.MAX_REPEATS} rolls.")
    return [roller.roll(each) for each in rolls * times for _ in range(each.repeats)]


class _Roller(Struct):
    dice: Dice
    left: int = n.MAX_DICE

    def roll(self, parsed: n.Roll) -> Result:
        node = parsed.node
        thrown: list[Thrown] = []
        if type(node) is n.Contest:
            total = whole(self.value(node.inner, thrown))
            success = node.target.holds(total)
            return Result(parsed, thrown, total, int(success), success)
        total = whole(self.value(node, thrown))
        return Result(parsed, thrown, total, total)

    def value(self, node: n.Node, thrown: list[Thrown]) -> n.Value:
        if isinstance(node, n.Pool):
            faces = self.draw(node.count, node)
            if not node.modifiers and not node.success:
                thrown.append(Thrown(node, faces))
                return sum(faces)
            return self.modified(node, faces, thrown)
        if isinstance(node, n.Chain):
            value = self.value(node.first, thrown)
            for sign, operand in node.rest:
                other = operand.value if type(operand) is n.Number else self.value(operand, thrown)
                value = value + other if sign == "+" else combine(sign, value, other)
            return value
        if isinstance(node, n.Number):
            return node.value
        inner = self.value(node.inner, thrown)
        if isinstance(node, n.Call):
            return FUNCTIONS[node.name](inner)
        return int(node.target.holds(whole(inner))) if isinstance(node, n.Contest) else inner

    def draw(self, count: int, pool: n.Pool) -> list[int]:
        self.left -= count
        if self.left < 0:
            raise Refusal(
                f"One command can roll at most {n.MAX_DICE:,} dice, counting explosions and rerolls."
            )
        if pool.low == 1:
            return self.dice.faces(count, pool.high)
        return [face - 2 for face in self.dice.faces(count, 3)]

    def modified(self, pool: n.Pool, faces: list[int], thrown: list[Thrown]) -> int:
        live = list(range(len(faces)))
        dropped: set[int] = set()
        naturals: dict[int, list[int]] = {}
        for modifier in pool.modifiers:
            kind, number = modifier.kind, modifier.number
            if kind in n.KEEPS:
                live.sort(key=faces.__getitem__, reverse=kind in ("kh", "dl"))
                kept = number if kind[0] == "k" else max(0, len(live) - number)
                dropped.update(live[kept:])
                del live[kept:]
            elif kind in ("mi", "ma"):
                for index in live:
                    if faces[index] < number if kind == "mi" else faces[index] > number:
                        naturals.setdefault(index, [faces[index]])
                        faces[index] = number
            else:
                live = self.again(modifier, pool, faces, live, dropped, naturals)
        thrown.append(Thrown(pool, faces, dropped, naturals))
        if pool.success:
            total = sum([pool.success.holds(faces[index]) for index in live])
            return total - sum([pool.failure.holds(faces[i]) for i in live]) if pool.failure else total
        return sum(map(faces.__getitem__, live))

    def again(
        self,
        modifier: n.Modifier,
        pool: n.Pool,
        faces: list[int],
        live: list[int],
        dropped: set[int],
        naturals: dict[int, list[int]],
    ) -> list[int]:
        """Explode or reroll, and return the places of the dice that now count."""
        kind, holds = modifier.kind, modifier.faces.holds
        first_new = len(faces)
        for index in sorted(live):
            face = faces[index]
            while holds(face):
                face = self.draw(1, pool)[0]
                if kind == "!!":
                    naturals.setdefault(index, [faces[index]]).append(face)
                    faces[index] += face
                    continue
                if kind != "!":
                    dropped.add(index)
                    index = len(faces)
                faces.append(face)
                if kind == "ro":
                    break
        if len(faces) == first_new:
            return live
        return [index for index in (*live, *range(first_new, len(faces))) if index not in dropped]

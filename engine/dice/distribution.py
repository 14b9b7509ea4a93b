"""Exact distributions and their arithmetic, within a budget of work."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.dice.notation import Value

Distribution: TypeAlias = dict[Value, float]
"""Every possible value has an entry, even if its chance is too small for a float."""
Array: TypeAlias = NDArray[np.float64]

_DIRECT = 2_000_000


class TooHard(Exception):
    """The exact answer would take too long."""


class Budget:
    """Work is paid for before it is done, in units of about one microsecond."""

    def __init__(self, units: float = 1_500_000) -> None:
        self.left = units

    def spend(self, units: float) -> None:
        self.left -= units
        if self.left < 0:
            raise TooHard


def mapped(source: Distribution, function: Callable[[Value], Value], budget: Budget) -> Distribution:
    budget.spend(len(source) / 2)
    result: Distribution = defaultdict(float)
    for value, chance in source.items():
        result[function(value)] += chance
    return result


def paired(
    left: Distribution,
    right: Distribution,
    function: Callable[[Value, Value], Value],
    budget: Budget,
    cost: float,
) -> Distribution:
    budget.spend(cost * len(left) * len(right))
    result: Distribution = defaultdict(float)
    for one, first in left.items():
        for other, second in right.items():
            result[function(one, other)] += first * second
    return result


def mix_into(total: Distribution, part: Distribution, weight: float) -> None:
    for value, chance in part.items():
        total[value] = total.get(value, 0.0) + weight * chance


class _Dense:
    """Whole numbers from `low` up. `possible` is None when there are no gaps."""

    def __init__(self, low: int, chances: Array, possible: Array | None) -> None:
        self.low, self.chances, self.possible = low, chances, possible

    @classmethod
    def of(cls, source: Distribution) -> "_Dense | None":
        low, high = min(source), max(source)
        if high - low > 20 * len(source) + 100 or not all(type(value) is int for value in source):
            return None
        places = np.fromiter((value - low for value in source), np.int64, len(source))
        chances, possible = np.zeros(int(high - low) + 1), np.zeros(int(high - low) + 1)
        chances[places], possible[places] = np.fromiter(source.values(), np.float64, len(source)), 1
        return cls(int(low), chances, None if len(source) == len(chances) else possible)

    def plus(self, other: "_Dense", budget: Budget) -> "_Dense":
        possible = None
        if self.possible is not None or other.possible is not None:
            masks = (np.ones(len(d.chances)) if d.possible is None else d.possible for d in (self, other))
            possible = (_convolve(next(masks), next(masks), budget) > 0.5).astype(np.float64)
        return _Dense(self.low + other.low, _convolve(self.chances, other.chances, budget), possible)

    def sparse(self, budget: Budget) -> Distribution:
        budget.spend(len(self.chances) / 2)
        pairs = zip(range(self.low, self.low + len(self.chances)), self.chances.tolist(), strict=True)
        if self.possible is None:
            return dict(pairs)
        return {
            value: chance for (value, chance), can in zip(pairs, self.possible.tolist(), strict=True) if can
        }


def _convolve(left: Array, right: Array, budget: Budget) -> Array:
    if len(left) * len(right) <= _DIRECT:
        budget.spend(5 + len(left) * len(right) / 2000)
        return np.convolve(left, right)
    size = len(left) + len(right) - 1
    budget.spend(size / 4)
    padded = 1 << size.bit_length()
    product = np.fft.irfft(np.fft.rfft(left, padded) * np.fft.rfft(right, padded), padded)[:size]
    # The transform leaves noise where the chance is next to nothing.
    return np.where(product > 1e-14 * product.max(), product, 0.0)


def added(left: Distribution, right: Distribution, budget: Budget) -> Distribution:
    if len(left) * len(right) > 200 and (one := _Dense.of(left)) and (other := _Dense.of(right)):
        budget.spend((len(left) + len(right)) / 4)
        return one.plus(other, budget).sparse(budget)
    whole = all(type(value) is int for value in (*left, *right))
    return paired(left, right, lambda a, b: a + b, budget, 0.3 if whole else 3)


def summed(die: Distribution, count: int, budget: Budget) -> Distribution:
    """The sum of `count` such dice, by doubling."""
    if count <= 1:
        return die if count else {0: 1.0}
    dense = _Dense.of(die)
    if dense is None:
        half = summed(die, count // 2, budget)
        double = added(half, half, budget)
        return added(double, die, budget) if count % 2 else double
    total = dense
    for bit in bin(count)[3:]:
        total = total.plus(total, budget)
        total = total.plus(dense, budget) if bit == "1" else total
    return total.sparse(budget)

"""Odds boiled down to what a reply and its chart show."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from engine.dice.notation import Faces

_PERCENTILES = (5, 25, 50, 75, 95)
_MOST_BARS = 48
_UNSEEN = 0.0002


class Bars(Struct, frozen=True):
    """Each bar gathers `step` results, from `first` up."""

    first: int
    step: int
    heights: list[float]
    lit: list[bool]
    rival: list[float]


class Summary(Struct, frozen=True):
    """`low` or `high` is None where explosions leave no limit."""

    title: str
    mean: float
    low: int | None
    high: int | None
    percentiles: dict[int, int]
    chances: list[tuple[str, float]]
    bars: Bars
    legend: list[str]
    samples: int = 0


class Cumulative:
    def __init__(self, chances: dict[int, float]) -> None:
        self.chances = chances
        self.values = sorted(chances)
        self.up_to = list(accumulate(chances[value] for value in self.values))

    def quantile(self, share: float) -> int:
        return self.values[min(bisect_left(self.up_to, share - 1e-12), len(self.values) - 1)]

    def below(self, value: int) -> float:
        at = bisect_left(self.values, value)
        return self.up_to[at - 1] if at else 0.0

    def percentiles(self) -> dict[int, int]:
        return {share: self.quantile(share / 100) for share in _PERCENTILES}

    def mean(self) -> float:
        return sum(value * chance for value, chance in self.chances.items())

    def chance_of(self, target: Faces) -> float:
        """Exactly 0 or 1 only when it is impossible or certain."""
        meeting = [chance for value, chance in self.chances.items() if target.holds(value)]
        if len(meeting) in (0, len(self.chances)):
            return float(bool(meeting))
        return min(max(sum(meeting), 1e-300), 1 - 1e-9)

    def against(self, other: "Cumulative") -> Sequence[float]:
        """The chances of being higher, level and lower."""
        higher = sum(chance * other.below(value) for value, chance in self.chances.items())
        level = sum(chance * other.chances.get(value, 0.0) for value, chance in self.chances.items())
        return higher, level, sum(chance * self.below(value) for value, chance in other.chances.items())


def bars_of(main: Cumulative, rival: Cumulative | None, target: Faces | None) -> Bars:
    """Tails too thin to see are left off."""
    both = [main, rival] if rival else [main]
    first = min(each.quantile(_UNSEEN) for each in both)
    last = max(each.quantile(1 - _UNSEEN) for each in both)
    step = (last - first) // (_MOST_BARS // len(both)) + 1
    if target and step > 1:
        # No bar may straddle the target.
        first -= (first - target.number - (target.sign == "<=")) % step
    starts = range(first, last + 1, step)
    heights = [[each.below(start + step) - each.below(start) for start in starts] for each in both]
    lit = [target.holds(start) if target else True for start in starts]
    return Bars(first, step, heights[0], lit, heights[1] if rival else [])

"""The exact distribution of one pool, with its modifiers in the order typed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from math import comb, log

import numpy as np

from engine.dice.distribution import (
    Array,
    Budget,
    Distribution,
    TooHard,
    added,
    mapped,
    mix_into,
    summed,
)
from engine.dice.notation import KEEPS, MAX_DICE, Modifier, Pool, Value

_Hands = dict[tuple[Value, ...], float]


class PoolOdds:
    """Explosions are followed until less than `tolerance` is left, and then `extra` steps further."""

    def __init__(self, pool: Pool, budget: Budget, tolerance: float, extra: int) -> None:
        self.pool, self.budget, self.tolerance, self.extra = pool, budget, tolerance, extra
        sides = pool.high - pool.low + 1
        budget.spend(sides / 2)
        self.raw: Distribution = dict.fromkeys(range(pool.low, pool.high + 1), 1 / sides)

    def distribution(self) -> Distribution:
        modifiers, kinds = self.pool.modifiers, [modifier.kind for modifier in self.pool.modifiers]
        keeps = [at for at, kind in enumerate(kinds) if kind in KEEPS]
        if not keeps:
            return summed(self.worth(self.raw, modifiers), self.pool.count, self.budget)
        before, after = modifiers[: keeps[0]], modifiers[keeps[0] :]
        if "!" in kinds or any(m.kind not in (*KEEPS, "mi", "ma") for m in after):
            return self.by_hands()
        return self.by_rank(self.faces_after(self.raw, before), after)

    def score(self, face: Value) -> Value:
        success, failure = self.pool.success, self.pool.failure
        return success.holds(face) - (failure.holds(face) if failure else 0) if success else face

    # Dice that do not depend on each other

    def split(self, die: Distribution, modifier: Modifier) -> tuple[Distribution, Distribution]:
        """The faces that stand, and those that are rolled again."""
        self.budget.spend(len(die) / 2)
        again = {face: chance for face, chance in die.items() if modifier.faces.holds(face)}
        return {face: chance for face, chance in die.items() if face not in again}, again

    def depth(self, modifier: Modifier) -> int:
        chance = sum(self.split(self.raw, modifier)[1].values())
        steps = int(log(self.tolerance / max(1, self.pool.count)) / log(chance)) + 1 if chance else 0
        if steps > MAX_DICE:
            raise TooHard
        return steps + self.extra

    def faces_after(self, die: Distribution, modifiers: Sequence[Modifier]) -> Distribution:
        """One die's face after modifiers that keep it one die."""
        for modifier in modifiers:
            if modifier.kind in ("mi", "ma"):
                die = mapped(die, lambda face: _clamped(face, modifier), self.budget)  # noqa: B023
            elif modifier.kind == "!!":
                die = self.exploded(die, modifier, lambda faces: faces)
            else:
                die, again = self.split(die, modifier)
                fresh = self.raw if modifier.kind == "ro" else self.split(self.raw, modifier)[0]
                if again:
                    mix_into(die, fresh, sum(again.values()) / sum(fresh.values()))
        return die

    def worth(self, die: Distribution, modifiers: Sequence[Modifier]) -> Distribution:
        """What one die, with any that it explodes into, adds to the total."""
        at = next((at for at, modifier in enumerate(modifiers) if modifier.kind == "!"), None)
        if at is None:
            faces = self.faces_after(die, modifiers)
            return mapped(faces, self.score, self.budget) if self.pool.success else faces
        start = self.faces_after(die, modifiers[:at])
        return self.exploded(start, modifiers[at], lambda faces: self.worth(faces, modifiers[at + 1 :]))

    def exploded(
        self, die: Distribution, modifier: Modifier, worth: Callable[[Distribution], Distribution]
    ) -> Distribution:
        def then(faces: Distribution, rest: Distribution) -> Distribution:
            stand, again = self.split(faces, modifier)
            result = dict(worth(stand)) if stand else {}
            if again:
                mix_into(result, added(worth(again), rest, self.budget), 1.0)
            return result

        stand = self.split(self.raw, modifier)[0]
        rest = worth({face: chance / sum(stand.values()) for face, chance in stand.items()})
        for _ in range(self.depth(modifier)):
            rest = then(self.raw, rest)
        return then(die, rest)

    # Keeping by rank

    def by_rank(self, die: Distribution, modifiers: Sequence[Modifier]) -> Distribution:
        """Deal out the faces from the highest down; the dice ranked from `start` to `stop` count."""
        count = self.pool.count
        start, stop = 0, count
        for modifier in (m for m in modifiers if m.kind in KEEPS):
            kept = (
                min(modifier.number, stop - start)
                if modifier.kind[0] == "k"
                else stop - start - modifier.number
            )
            kept = max(0, kept)
            start, stop = (start, start + kept) if modifier.kind in ("kh", "dl") else (stop - kept, stop)
        if start == stop:
            return {0: 1.0}
        faces = sorted(die, reverse=True)
        if count - start < stop:
            faces, start, stop = faces[::-1], count - stop, count - start
        clamps = [modifier for modifier in modifiers if modifier.kind not in KEEPS]
        scores = [int(self.score(reduce(_clamped, clamps, face))) for face in faces]
        if stop == 1:
            return self.foremost([die[face] for face in faces], scores)
        least = min(scores)
        size = (max(scores) - least) * (stop - start) + 1
        self.budget.spend(len(faces) * (stop + 1) * (stop + 2) / 2 * (4 + size / 1000))
        totals = self.deal(
            [(die[face], score - least) for face, score in zip(faces, scores, strict=True)], start, stop, size
        )
        return {int(at) + least * (stop - start): float(totals[at]) for at in np.flatnonzero(totals)}

    def foremost(self, chances: list[float], scores: list[int]) -> Distribution:
        """Only the first die counts: a face wins if no die shows an earlier one, and not all show a later."""
        self.budget.spend(len(chances))
        result: Distribution = defaultdict(float)
        later = 0.0
        for chance, score in zip(reversed(chances), reversed(scores), strict=True):
            result[score] += (later + chance) ** self.pool.count - later**self.pool.count
            later += chance
        return result

    def deal(self, faces: list[tuple[float, int]], start: int, stop: int, size: int) -> Array:
        count, done = self.pool.count, np.zeros(size)
        dealt: dict[int, Array] = {0: np.eye(1, size)[0]}
        # Summed from the small end, so that the last faces' shares stay exact.
        remaining = list(accumulate(chance for chance, _ in reversed(faces)))[::-1]
        for (chance, score), left in zip(faces, remaining, strict=True):
            share, following = chance / left, defaultdict[int, Array](lambda: np.zeros(size))
            for taken, totals in dealt.items():
                others = count - taken
                chances = [
                    comb(others, n) * share**n * (1 - share) ** (others - n) for n in range(stop - taken)
                ]
                for showing, weight in enumerate([*chances, _at_least(others, stop - taken, share, chances)]):
                    shift = score * max(0, taken + showing - max(taken, start))
                    into = done if taken + showing == stop else following[taken + showing]
                    into[shift:] += weight * totals[: size - shift]
            dealt = following
        return done

    # Anything else: every sorted hand

    def by_hands(self) -> Distribution:
        modifiers = list(self.pool.modifiers)
        first_keep = next(at for at, modifier in enumerate(modifiers) if modifier.kind in KEEPS)
        last_keep = max(at for at, modifier in enumerate(modifiers) if modifier.kind in KEEPS)
        one = _single_dice(self.raw)
        for modifier in modifiers[:first_keep]:
            one = self.modified(one, modifier)
        hands: _Hands = {(): 1.0}
        for _ in range(self.pool.count):
            hands = self.joined(hands, one)
            if modifiers[first_keep].kind[0] == "k":
                hands = self.modified(hands, modifiers[first_keep])
        for modifier in modifiers[first_keep : last_keep + 1]:
            hands = self.modified(hands, modifier)
        worths = {face: self.worth({face: 1.0}, modifiers[last_keep + 1 :]) for face in set().union(*hands)}
        result: Distribution = {}
        for hand, chance in hands.items():
            total: Distribution = {0: 1.0}
            for face in hand:
                self.budget.spend(3)
                total = added(total, worths[face], self.budget)
            mix_into(result, total, chance)
        return result

    def joined(self, hands: _Hands, others: _Hands) -> _Hands:
        longest = max(map(len, hands)) + max(map(len, others))
        self.budget.spend(len(hands) * len(others) * (0.8 + longest / 60))
        result: _Hands = defaultdict(float)
        for hand, first in hands.items():
            for other, second in others.items():
                result[tuple(sorted(hand + other))] += first * second
        return result

    def modified(self, hands: _Hands, modifier: Modifier) -> _Hands:
        result: _Hands = defaultdict(float)
        self.budget.spend(len(hands))
        if modifier.kind in KEEPS:
            for hand, chance in hands.items():
                kept = modifier.number if modifier.kind[0] == "k" else len(hand) - modifier.number
                kept = max(0, min(kept, len(hand)))
                result[hand[len(hand) - kept :] if modifier.kind in ("kh", "dl") else hand[:kept]] += chance
            return result
        fates = {face: self.fate(face, modifier) for face in set().union(*hands)}
        for hand, chance in hands.items():
            outcomes: _Hands = {(): chance}
            for face in hand:
                outcomes = self.joined(outcomes, fates[face])
            for outcome, share in outcomes.items():
                result[outcome] += share
        return result

    def fate(self, face: Value, modifier: Modifier) -> _Hands:
        """The dice that one face turns into."""
        if modifier.kind != "!":
            return _single_dice(self.faces_after({face: 1.0}, [modifier]))
        if not modifier.faces.holds(face):
            return {(face,): 1.0}
        stand, again = map(_single_dice, self.split(self.raw, modifier))
        growing: _Hands = {(face,): 1.0}
        result: _Hands = {}
        for _ in range(self.depth(modifier) + 1):
            result |= self.joined(growing, stand)
            growing = self.joined(growing, again) if again else {(): 0.0}
        return {hand: chance for hand, chance in result.items() if chance}


def _single_dice(die: Distribution) -> _Hands:
    return {(face,): chance for face, chance in die.items()}


def _clamped(face: Value, modifier: Modifier) -> Value:
    return max(face, modifier.number) if modifier.kind == "mi" else min(face, modifier.number)


def _at_least(count: int, least: int, share: float, fewer: list[float]) -> float:
    """A binomial tail, summed outright where taking `fewer` from 1 would lose it."""
    if (rest := 1 - sum(fewer)) > 1e-4:
        return rest
    return sum(
        comb(count, n) * share**n * (1 - share) ** (count - n)
        for n in range(least, min(count, least + 40) + 1)
    )

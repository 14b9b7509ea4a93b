"""Parse, roll and render, beside the `d20` package, on notation that both read alike."""

import random
from collections.abc import Callable, Sequence

import d20

from benchmarks.report import seconds, table
from bot.views.rolls import working
from engine.dice import SystemDice, parse, roll_all

DICE = SystemDice()
COMMON = ["1d20+5", "4d6kh3", "2d20kh1+7", "8d6", "2d6+1d4+3", "1d100", "2d6ro<3+4", "1d8+3 [slashing]"]
ROUNDS = 9


def ours(text: str) -> str:
    return working(roll_all(parse(text), DICE)[0])


def theirs(text: str) -> str:
    return str(d20.roll(text))


def unseen(rng: random.Random, serial: int) -> str:
    """The last term makes each one new to both caches."""
    pools = (
        f"{rng.randint(2, 8)}d{rng.choice([4, 6, 8, 10, 12, 20])}{rng.choice(['', '', 'kh1', 'kl2', 'ro<2', 'mi2'])}"
        for _ in range(rng.randint(1, 3))
    )
    return "+".join([*pools, str(serial)])


def compare(name: str, batch: Callable[[int], Sequence[str]]) -> list[str]:
    """The best of several rounds, taken in turn so that both meet the same noise."""
    best = {ours: 1e9, theirs: 1e9}
    for number in range(ROUNDS):
        texts = batch(number)
        for roller in best:
            best[roller] = min(best[roller], seconds(lambda: list(map(roller, texts))) / len(texts))  # noqa: B023
    return [
        name,
        f"{best[ours] * 1e6:.1f} µs",
        f"{best[theirs] * 1e6:.1f} µs",
        f"{best[theirs] / best[ours]:.1f}×",
    ]


if __name__ == "__main__":
    rng = random.Random()
    batches: dict[str, Callable[[int], Sequence[str]]] = {
        "Repeated": lambda number: COMMON * 250,
        "Never seen": lambda number: [unseen(rng, number * 1000 + n) for n in range(1000)],
        "`100d6`": lambda number: ["100d6"] * 200,
        "`500d20kh250`": lambda number: ["500d20kh250"] * 20,
    }
    table(["Expressions", "Gritbot", "d20", "Faster by"], (compare(*each) for each in batches.items()))

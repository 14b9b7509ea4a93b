"""Coins as people write them: `120 cp`, `1 gp 20 cp`, `1,000 copper`."""

import re

from msgspec import Struct

from engine.names import fold

_METALS = {"copper": "cp", "silver": "sp", "gold": "gp", "platinum": "pp"}
_SUM = r"([0-9][0-9,]{0,12})?\s*([a-z]+)(?: (?:pieces?|coins?))?(?:,? (?:and )?|$)"


class Coins(Struct, frozen=True):
    """Each coin's worth in the smallest, and the coins that a purse is shown in, largest first."""

    worth: dict[str, int]
    shown: tuple[str, ...]


def read_money(coins: Coins, typed: str) -> int | None:
    """The amount in the smallest coin, or None if the text is not money. A bare `gp` is one coin."""
    text, total, at = fold(typed), 0, 0
    for found in re.finditer(_SUM, text):
        worth = coins.worth.get(_METALS.get(found[2], found[2]))
        if found.start() != at or worth is None:
            return None
        total, at = total + worth * int((found[1] or "1").replace(",", "")), found.end()
    return total if text and at == len(text) else None


def show_money(coins: Coins, amount: int) -> str:
    parts = []
    for coin in coins.shown:
        count, amount = divmod(amount, coins.worth[coin])
        if count > 0:
            parts.append(f"{count} {coin}")
    return " ".join(parts) or f"0 {coins.shown[0]}"

"""Where any new name is an improvised spell, a slip of the thumb must be caught before it costs anything."""

from collections.abc import Iterable
from difflib import get_close_matches

from gritbot.engine.names import fold

_ALIKE = 0.85


def probably_meant(typed: str, known: Iterable[str]) -> str:
    """The name that it misspells or is one word of, if any."""
    key, names = fold(typed), {fold(name): name for name in known}
    near = get_close_matches(key, names, 1, _ALIKE) or [name for name in names if key in name.split()]
    return names[near[0]] if near else ""

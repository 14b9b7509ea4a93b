"""How a text refers to a creature: by its id, so that each reader can be given the name that they may know.

A rule writes `f"{creature.mention} falls."` and need not think of hiding or erasure. A mention is set off by
Unicode noncharacters, which users' text cannot hold and JSON leaves alone, so these functions work on a
whole encoded document too.
"""

import re
from collections.abc import Callable, Container

START, _SEEN, _HIDDEN, _END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
MARKS = START + _SEEN + _HIDDEN + _END
MENTION = re.compile(f"{START}(?P<who>[0-9]+)(?P<sight>[{_SEEN}{_HIDDEN}])(?P<name>[^{MARKS}]*){_END}")
SOMETHING = "something"
SOMEONE = "someone"


def mention(who: int, name: str) -> str:
    """It keeps the name of that moment, since the creature may be renamed or gone when it is read."""
    return f"{start_of_mention(who)}{name}{_END}"


def start_of_mention(who: int) -> str:
    return f"{START}{who}{_SEEN}"


def for_players(text: str) -> str:
    if START not in text:
        return text
    return MENTION.sub(lambda found: SOMETHING if found["sight"] == _HIDDEN else found["name"], text)


def for_the_gm(text: str) -> str:
    return MENTION.sub(r"\g<name>", text) if START in text else text


def hiding(text: str, is_hidden: Callable[[int], bool]) -> str:
    def marked(found: re.Match[str]) -> str:
        return found[0].replace(_SEEN, _HIDDEN) if is_hidden(int(found["who"])) else found[0]

    return MENTION.sub(marked, text)


def erasing(text: str, erased: Container[int]) -> str:
    return MENTION.sub(lambda found: SOMEONE if int(found["who"]) in erased else found[0], text)

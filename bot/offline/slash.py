"""A typed line such as `/fight attack target:Caveman 2 weapon:club`, against the registered commands."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from simcord.interactions import command_leaves

from bot.offline.simulation import Failure
from engine.names import listing

Spec = dict[str, Any]
_QUOTED = re.compile(r'\s*"(.*?)"(?=\s+\w+:|\s*$)')


def leaves(registered: Iterable[Spec]) -> dict[str, dict[str, Spec]]:
    """Each command's full name, and its options by name."""
    return {
        " ".join(path): {option["name"]: option for option in leaf.get("options") or ()}
        for command in registered
        for path, leaf in command_leaves(command)
    }


def split_command(line: str, commands: Mapping[str, object]) -> tuple[str, str]:
    for words in (2, 1):
        parts = line[1:].split(None, words)
        if (name := " ".join(parts[:words]).lower()) in commands:
            return name, "".join(parts[words:])
    first = line[1:].partition(" ")[0]
    near = [name for name in commands if name.split()[0] == first] or dict.fromkeys(
        n.split()[0] for n in commands
    )
    raise Failure(f"There is no such command. Try {', '.join(f'/{name}' for name in near)}.")


def split_options(text: str, options: Mapping[str, Spec]) -> dict[str, str]:
    """A value runs to the next option's name, unless it is quoted. Text before any name is the first option's."""
    if not options:
        if text.strip():
            raise Failure("That command takes no options.")
        return {}
    next_name = re.compile(rf"(?:^|\s)({'|'.join(options)}):")
    values, name, at = {}, "", 0
    while True:
        quoted = _QUOTED.match(text, at)
        following = next_name.search(text, quoted.end() if quoted else at)
        end = following.start() if following else len(text)
        value = quoted[1] if quoted and not text[quoted.end() : end].strip() else text[at:end].strip()
        if name or value:
            name = name or next(iter(options))
            if name in values:
                raise Failure(f"{name} is given twice. The options are {listing(options, 'and')}.")
            values[name] = value
        if not following:
            return values
        name, at = following[1], following.end()

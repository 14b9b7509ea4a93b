"""A place in the text of a roll, and errors that point at it."""

import re

from engine.dice.notation import MAX_DIGITS
from engine.refusal import Refusal


class NotationError(Refusal):
    def __init__(self, reason: str, text: str, at: int, *fixes: str) -> None:
        rest = text[at:].strip()
        place = f'at "{rest[:20]}{"…" if len(rest) > 20 else ""}"' if rest else "at the end"
        super().__init__(f"{reason} ({place}).", *(" ".join(fix.split()) for fix in fixes))
        self.at = at


class Scanner:
    __slots__ = ("at", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def error(self, reason: str, *fixes: str, at: int | None = None) -> NotationError:
        return NotationError(reason, self.text, self.at if at is None else at, *fixes)

    def swap(self, start: int, end: int, new: str) -> str:
        """The whole text with one stretch corrected."""
        return self.text[:start] + new + self.text[end:]

    def integer(self, digits: str) -> int:
        if len(digits) > MAX_DIGITS and len(digits.lstrip("-")) > MAX_DIGITS:
            raise self.error(f"A number can have at most {MAX_DIGITS} digits", at=self.text.find(digits))
        return int(digits)

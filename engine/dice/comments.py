"""Telling a comment from notation that went astray."""

import re

from engine.dice.pools import FLAGS, SIGN
from engine.dice.scanner import Scanner

_DICE = r"\d*d(?:\d+|%|f\b)[\w!]*"
_NEXT_ROLL = re.compile(rf"#|;(?=\s*(?:{_DICE}|\d+\s*[-+*/#]|[(;]|\d*\s*$))", FLAGS)
_OPERAND = re.compile(rf"[,&]?\s*(?:\(\s*)*(?={_DICE}|\d+(?![\w:]))", FLAGS)
_STRAY = re.compile(rf"[-+*/×÷−^%)\]\[]|{SIGN}|!+(?:[^a-z]*$)|(?:vs\.?|dc)\s*(?:{_DICE}|$)", FLAGS)
_MEANT_TO_COUNT = re.compile(
    rf"(?:\s*(?:[-+*/×÷−]\s*(?:{_DICE}|\d+)|\+\s*[a-z]+|(?:\bvs\.?(?:\s*[ad]c)?|\bdc|{SIGN})\s*\d+"
    r"|\b(?:adv|dis|advantage|disadvantage)\b)){1,20}$",
    FLAGS,
)
_LATER_DICE = re.compile(rf"\s*([-+]\s*{_DICE}.*)", FLAGS)


def read_comment(scan: Scanner) -> str:
    """Read up to the next roll. After a `#`, everything is comment."""
    text, start = scan.text, scan.at
    if text[start : start + 1] == ";":
        return ""
    boundary = _NEXT_ROLL.search(text, start)
    end = boundary.start() if boundary else len(text)
    loose = text[start:end].strip()
    if loose:
        _check(scan, loose, text.index(loose, start), end)
    if boundary and boundary[0] == "#":
        scan.at = len(text)
        return " ".join(f"{loose} {text[end + 1 :]}".split())
    scan.at = end
    return " ".join(loose.split())


def _check(scan: Scanner, comment: str, start: int, end: int) -> None:
    as_comment = scan.swap(start, start, " # ")
    if _OPERAND.match(comment):
        after = start + len(comment) - len(comment.lstrip(",& "))
        joined = (scan.swap(start, after, sign) for sign in (" + ", "; "))
        raise scan.error("An operator is missing", *joined, as_comment, at=start)
    if _STRAY.match(comment):
        if comment[0] == "!":
            raise scan.error("To explode, ! must touch the dice", "1d6!+2", at=start)
        raise scan.error("That does not fit here", "1d20+5 vs 15", "2d6 [fire] + (1d4+1)*2", at=start)
    if scan.text[start - 1].isalnum() and comment[0].isalnum():
        raise scan.error("That is not a modifier; a comment needs a space before it", as_comment, at=start)
    if lost := _MEANT_TO_COUNT.search(comment):
        moved = scan.swap(start, end, f" {lost[0]} {comment[: lost.start()]} ")
        raise scan.error("This would not count inside a comment", moved, as_comment, at=start + lost.start())
    if lost := _LATER_DICE.search(comment):
        labelled = scan.swap(start, end, f" [{comment[: lost.start()]}] {lost[1]} ")
        raise scan.error(
            "These dice would not count inside a comment", labelled, as_comment, at=start + lost.start()
        )

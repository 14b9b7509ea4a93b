"""Reading one pool of dice with its modifiers, such as `4d6r1kh3` or `6d6>=4f1`."""

import re

from msgspec.structs import replace

from engine.dice.notation import EXPLOSIONS, KEEPS, MAX_DICE, MAX_SIDES, Faces, Modifier, Pool
from engine.dice.scanner import Scanner

FLAGS = re.IGNORECASE | re.ASCII
SIGN = r">=|<=|≥|≤|==|[<>=]"
_SIGNS = {"≥": ">=", "≤": "<=", "==": "="}
_KINDS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh", "e": "!", "rr": "r", "min": "mi", "max": "ma"}
_ONE_MODIFIER = (
    r"(k[hl]?|[dp][hl]|d)(?:(\d+|\s+\d+(?![\da-z])))?"
    rf"|(!!?|e)(?:\s*({SIGN})\s*(-?\d+)|(\d+))?"
    rf"|(r[ro]?|min?|max?|t|f)\s*(?:({SIGN})\s*(-?\d+)|(\d+))"
    rf"|({SIGN})\s*(-?\d+)(?![\d.]|\s*d\d)"
)
_MODIFIER = re.compile(_ONE_MODIFIER, FLAGS)
_MAY_MODIFY = re.compile(r"\s*(?=[kdpermtf!<>=≥≤])", FLAGS)
_WORD_GOES_ON = re.compile(
    r"(?!x\s*[\d(]|adv\b|dis\b|vs|dc)(?:[^\W_]|['’.][^\W_]|\.(?<=[a-z]\.)|-(?<=[a-z]-)[a-z])", re.I
)
_FAILURES = re.compile(rf"\s*f\s*(?:{SIGN})?\s*-?\d", FLAGS)


def read_faces(sign: str, number: int) -> Faces:
    return Faces(_SIGNS.get(sign, sign), number)


def refuse_strict(scan: Scanner, faces: Faces, start: int, end: int) -> None:
    if faces.sign in "<>":
        step = 1 if faces.sign == ">" else -1
        fixes = (scan.swap(start, end, f"{faces.sign}={n}") for n in (faces.number, faces.number + step))
        raise scan.error(
            f"Dice rollers disagree on whether {faces} includes {faces.number}", *fixes, at=start
        )


def read_pool(scan: Scanner, head: re.Match[str], leading: bool, counted: bool) -> Pool:
    """`leading`: first in its brackets. `counted`: an earlier pool there counts successes."""
    count, size = scan.integer(head["count"] or "1"), head["size"]
    high = scan.integer(size) if size.isdigit() else 100 if size == "%" else 1
    if count > MAX_DICE:
        raise scan.error(f"A roll can have at most {MAX_DICE:,} dice", at=head.start())
    if not 1 <= high <= MAX_SIDES:
        raise scan.error(f"A die needs from 1 to {MAX_SIDES:,} sides", at=head.start())
    pool = Pool(count, -1 if size in "fF" else 1, high)
    while gap := _MAY_MODIFY.match(scan.text, scan.at):
        spaced = gap.end() > scan.at
        word = _modifier_word(scan.text, gap.end(), spaced)
        if not word:
            break
        for found in word:
            if found[11] and not _counts(scan, pool, found, leading, counted):
                return pool
            pool = _modify(scan, pool, found, spaced and found is word[0])
            scan.at = found.end()
    if pool.failure and not pool.success:
        raise scan.error("Counting failures needs a target for successes", "6d6>=4f1", at=head.start())
    return pool


def _modifier_word(text: str, at: int, spaced: bool) -> list[re.Match[str]]:
    """The modifiers that make up the whole word at `at`: none if it is a comment such as "fire"."""
    word: list[re.Match[str]] = []
    if spaced and text[at] == "!":
        return word
    while (found := _MODIFIER.match(text, at)) and not text[at : at + 3].lower().startswith(("dis", "dc")):
        word.append(found)
        at = found.end()
    letters_only = spaced and len(word) > 1 and word[0][0].isalpha() and word[1][0].isalpha()
    return [] if letters_only or _WORD_GOES_ON.match(text, at) else word


def _counts(scan: Scanner, pool: Pool, found: re.Match[str], leading: bool, counted: bool) -> bool:
    """Whether a comparison counts this pool's dice, rather than testing the total."""
    if pool.success:
        return False
    if counted or pool.failure or _FAILURES.match(scan.text, found.end()):
        return True
    if leading:
        return not pool.reads_as_total()
    start = max(scan.text.rfind(sign, 0, scan.at) for sign in "+-−*/×÷") + 1
    faces = read_faces(found[11], int(found[12]))
    raise scan.error(
        "That could test the total or count the last dice",
        scan.swap(found.start(), found.end(), f" vs {faces.number if faces.sign == '>=' else faces}"),
        scan.swap(start, found.end(), f"({scan.text[start : found.end()].strip()})"),
        at=found.start(),
    )


def _modify(scan: Scanner, pool: Pool, found: re.Match[str], spaced: bool) -> Pool:
    typed = (found[1] or found[3] or found[7] or "").lower()
    kind, at = _KINDS.get(typed, typed), found.start()
    digits = found[2] or found[5] or found[6] or found[9] or found[10] or found[12]
    number = scan.integer(digits.strip()) if digits else pool.high if kind in EXPLOSIONS else 1
    sign = found[4] or found[8] or found[11]
    if kind in ("", "t", "f"):
        if pool.failure if kind == "f" else pool.success:
            raise scan.error("These dice are counted twice", at=at)
        faces = read_faces(sign or ("<=" if kind == "f" else ">="), number)
        refuse_strict(scan, faces, at + len(typed), found.end())
        return replace(pool, failure=faces) if kind == "f" else replace(pool, success=faces)
    explodes = any(modifier.kind in EXPLOSIONS for modifier in pool.modifiers)
    if kind in KEEPS:
        drops_all = kind[0] == "d" and number >= pool.count and not explodes
        if typed == "d" and (drops_all or (spaced and number > 1)):
            fixes = [scan.swap(at, at, " + ")]
            if not drops_all:
                fixes.append(scan.swap(at, at + 1, "dl"))
            raise scan.error("These dice need an operator between them", *fixes, at=at)
        if drops_all or (kind[0] == "k" and not number):
            raise scan.error("That would leave no dice", "4d6kh3", at=at)
        modifier = Modifier(kind, number)
    elif kind in ("mi", "ma"):
        if sign:
            raise scan.error("A floor or ceiling takes a plain number", "4d6mi2", at=at)
        modifier = Modifier(kind, number)
    else:
        faces = read_faces(sign or "=", number)
        if kind != "ro" and faces.holds(pool.low) and faces.holds(pool.high):
            raise scan.error("Every face would be rolled again, so the roll could never end", at=at)
        if explodes and kind in EXPLOSIONS:
            raise scan.error("Dice can explode in one way only", "3d6!>=5", at=at)
        modifier = Modifier(kind, 0, faces)
    return replace(pool, modifiers=(*pool.modifiers, modifier))

"""The odds chart. It has its own dark card, so it reads the same in light and dark themes."""

import io
import math
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from engine.dice.summary import Summary

_SIZE = (720, 466)
_LEFT, _TOP, _RIGHT, _BOTTOM = 92, 76, 696, 380
_CARD, _GRID, _INK = "#23262d", "#454a55", "#f2f3f5"
_BAR, _LIT, _RIVAL = "#7d8696", "#f2a33c", "#63b3ff"


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(27)


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= rough)


def _short(value: int) -> str:
    return str(value) if abs(value) < 100_000 else f"{value:.3g}".replace("e+0", "e").replace("e+", "e")


def draw_chart(summary: Summary) -> bytes:
    image = Image.new("RGB", _SIZE, _CARD)
    draw = ImageDraw.Draw(image)
    bars = summary.bars
    tallest = max(*bars.heights, *bars.rival, 1e-9)
    step = _round_step(tallest / 4)
    top = math.ceil(tallest / step - 1e-9) * step
    for line in range(round(top / step) + 1):
        y = _BOTTOM - (_BOTTOM - _TOP) * line * step / top
        draw.line((_LEFT, y, _RIGHT, y), _GRID, 2)
        draw.text((_LEFT - 10, y), f"{100 * line * step:g}%", _INK, _font(), "rm")
    width = (_RIGHT - _LEFT) / len(bars.heights)
    gap = min(4.0, width / 8)
    for at, height in enumerate(bars.heights):
        left, right = _LEFT + at * width + gap, _LEFT + (at + 1) * width - gap
        pair = [(height, _LIT if bars.lit[at] else _BAR), *([(bars.rival[at], _RIVAL)] if bars.rival else [])]
        for place, (chance, colour) in enumerate(pair):
            x, share = left + (right - left) * place / len(pair), (right - left) / len(pair)
            if chance > 0:
                draw.rectangle(
                    (x, _BOTTOM - max(1.0, (_BOTTOM - _TOP) * chance / top), x + share, _BOTTOM), colour
                )
    _label_results(draw, bars.first, bars.step, len(bars.heights))
    _legend(draw, summary.legend)
    if bars.step > 1:
        draw.text((_RIGHT, _SIZE[1] - 10), f"each bar: {_short(bars.step)} results", _BAR, _font(), "rd")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _label_results(draw: ImageDraw.ImageDraw, first: int, step: int, count: int) -> None:
    last, width = first + step * count - 1, (_RIGHT - _LEFT) / (count * step)
    room = 16 * max(len(_short(first)), len(_short(last))) + 18
    every = max(1, int(_round_step(room / width)))
    for value in range(-(-first // every) * every, last + 1, every):
        x = min(_LEFT + (value - first + 0.5) * width, _SIZE[0] - room / 2)
        draw.text((x, _BOTTOM + 12), _short(value), _INK, _font(), "ma")


def _legend(draw: ImageDraw.ImageDraw, labels: Sequence[str]) -> None:
    x = 24.0
    for label, colour in zip(labels, (_LIT, _RIVAL), strict=False):
        room = 40 // len(labels)
        text = label.replace("×", "x").encode("ascii", "replace").decode()
        text = text if len(text) <= room else text[: room - 3] + "..."
        draw.rectangle((x, 24, x + 22, 46), colour)
        draw.text((x + 32, 35), text, _INK, _font(), "lm")
        x += draw.textlength(text, _font()) + 60

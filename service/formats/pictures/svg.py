"""The small parts that every picture is made of."""

import html
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from itertools import accumulate, count
from math import inf
from typing import Any

import msgspec

from service.formats.pictures.resvg import FONT_FAMILY

SHAPES_JSON = (files("service") / "data" / "shapes.json").read_bytes()  # the page's too
SHAPES = msgspec.json.decode(SHAPES_JSON)
COLORS: dict[str, str] = SHAPES["colors"]
INK, FAINT_INK, PAPER, WHITE = (COLORS[name] for name in ("ink", "faint", "paper", "white"))
MIN_WIDTH, MAX_SIDE = 320, 2400
_BOLD = 1.13  # how much wider bold letters are
HAIRLINE = 0.99
"""In pixels. resvg draws a stroke that is thinner than a pixel several times faster."""

Markup = str | Iterable["Markup"]

# Characters that XML forbids, and direction marks, which could reverse the text after a name.
_UNWRITABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+"
)


def escaped(words: str) -> str:
    """Anyone's words, safe as the text of an element or the value of an attribute."""
    return html.escape(_UNWRITABLE.sub(" ", words))


def joined(markup: Markup) -> str:
    return markup if isinstance(markup, str) else "".join(map(joined, markup))


def element(tag: str, inner: Markup = "", /, **attributes: str | float | None) -> str:
    """`inner` is not escaped. `stroke_width=2` is written `stroke-width="2"`."""
    written = "".join(
        f' {name.replace("_", "-")}="{escaped(x) if isinstance(x, str) else format(x, "g")}"'
        for name, x in attributes.items()
        if x is not None
    )
    return f"<{tag}{written}>{joined(inner)}</{tag}>" if inner else f"<{tag}{written}/>"


def text(
    x: float, y: float, words: str, size: float, room: float = inf, bold: bool = False, **more: Any
) -> str:
    """One line of anyone's words, cut short to fit `room`, with its baseline at `y`."""
    shown = escaped(_fitted(words, size * _BOLD if bold else size, room))
    weight = "bold" if bold else None
    return element("text", shown, x=x, y=y, font_size=size, font_weight=weight, **more)


def named(x: float, y: float, name: str, note: str, size: float, room: float) -> str:
    """A bold name with a faint note under it."""
    under = text(x, y + size + 3, note, size - 2, room, fill=FAINT_INK)
    return text(x, y, name, size, room, bold=True) + under


def centered(words: str, size: float, fill: str, room: float = inf) -> str:
    """A few bold letters in the middle of a shape around 0,0. They shrink to fit `room`."""
    size = min(size, room / max(1, text_width(words, _BOLD)))
    return text(0, size * 0.36, words, size, bold=True, text_anchor="middle", fill=fill)


def haloed(x: float, y: float, words: str, size: float, *, bold: bool = False) -> str:
    """Words around `x` that can be read over anything."""
    label = text(x, y, words, size, bold=bold, text_anchor="middle", paint_order="stroke")
    return element("g", label, stroke=WHITE, stroke_width=size / 4)


def rulers(across: Mapping[int, float], down: Mapping[int, float], size: float) -> Iterator[str]:
    """Numbers along the top and down the left, each at its distance from 0,0."""
    for n, x in across.items():
        yield text(x, -0.4 * size, str(n), size, text_anchor="middle", fill=FAINT_INK)
    for n, y in down.items():
        yield text(-0.4 * size, y + 0.36 * size, str(n), size, text_anchor="end", fill=FAINT_INK)


def rect(x: float, y: float, width: float, height: float, fill: str, **more: Any) -> str:
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def path(d: str, fill: str = "none", stroke: str = "", width: float = 1, **more: Any) -> str:
    pen: dict[str, Any] = {"stroke": stroke, "stroke_width": width} if stroke else {}
    return element("path", d=d, fill=fill, **pen, **more) if d else ""


def cased(d: str, color: str, width: float, casing: float, **more: Any) -> str:
    """A line that stands out from anything, on a wider white one."""
    return path(d, "none", WHITE, casing, **more) + path(d, "none", color, width, **more)


def symbol(name: str, color: str = INK, outline: str = "") -> str:
    """One of the shapes' symbols, around 0,0. Its layers call `color` and `outline` "own"."""
    colors, outlines = COLORS | {"own": color}, SHAPES["outlines"] | {"own": outline}
    parts = []
    for layer in SHAPES["symbols"][name]:
        named = {
            key: (outlines if key == "d" else colors).get(value, value)
            for key, value in ({"fill": "none"} | layer).items()
        }
        parts.append(element("circle" if "r" in layer else "path", **named))
    return "".join(parts)


def pattern(id: str, tile: Markup, side: float) -> str:
    """A square that repeats, for the fill `url(#id)`."""
    return element("pattern", tile, id=id, width=side, height=side, patternUnits="userSpaceOnUse")


def placed(inner: Markup, x: float, y: float, scale: float = 1) -> str:
    """Something drawn around 0,0, moved to a point."""
    return element("g", inner, transform=f"translate({x:g} {y:g})scale({scale:g})")


def text_width(words: str, size: float) -> float:
    """A slightly generous estimate: a browser may not have our font anyway."""
    return sum(map(_advance, words)) * size


def _advance(letter: str) -> float:
    if letter in " .,:;'!|()-/·fijlrtI":
        return 0.37
    if letter in "mwMW@%…жмфшщыю" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter.isupper():
        return 0.74 if letter.isascii() else 0.9
    return 0.64 if letter.isascii() else 0.68


def _fitted(words: str, size: float, room: float) -> str:
    if text_width(words, size) <= room:
        return words
    ends = list(accumulate(map(_advance, words)))
    return words[: bisect(ends, room / size - _advance("…"))].rstrip() + "…"


def document(width: int, height: int, parts: Markup, title: str) -> str:
    """A whole picture, on paper. `title` is for tooltips and screen readers."""
    return element(
        "svg",
        [element("title", escaped(title)), rect(0, 0, width, height, PAPER), parts],
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family=f"{FONT_FAMILY}, Verdana, sans-serif",
        fill=INK,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def round_step(spacing: float, needed: float) -> int:
    """The least step of 1, 2, 5, 10, 20... for which `step * spacing` is at least `needed`."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * spacing >= needed)

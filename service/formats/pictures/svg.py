"""The small parts that every picture is made of."""

import html
import re
import unicodedata
from collections.abc import Iterable

from service.formats.pictures.resvg import FONT_FAMILY
from service.formats.pictures.shapes import COLORS, SHAPES

INK, FAINT_INK, PAPER, WHITE = (COLORS[name] for name in ("ink", "faint", "paper", "white"))
MAX_SIDE = 2400
HAIRLINE = 0.99
"""In pixels. resvg draws a stroke that is thinner than a pixel several times faster."""

# Characters that XML forbids, and direction marks, which could reverse the text after a name.
_UNWRITABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+"
)


def escaped(words: str) -> str:
    """Anyone's words, safe as the text of an element or the value of an attribute."""
    return html.escape(_UNWRITABLE.sub(" ", words))


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def element(tag: str, inner: str = "", **attributes: str | float | None) -> str:
    """`inner` is markup, and is not escaped. `stroke_width=2` is written `stroke-width="2"`."""
    written = "".join(
        f' {name.replace("_", "-")}="{escaped(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{inner}</{tag}>" if inner else f"<{tag}{written}/>"


def text(x: float, y: float, words: str, **attributes: str | float | None) -> str:
    """One line of anyone's words, with its baseline at `y`."""
    return element("text", escaped(words), x=x, y=y, **attributes)


def line_of(
    x: float, y: float, words: str, size: float, room: float, fill: str | None = None
) -> str:
    """Text that is cut short to fit `room`."""
    return text(x, y, fitted(words, size, room), font_size=size, fill=fill)


def heading(x: float, y: float, words: str, size: float, room: float) -> str:
    return text(x, y, fitted(words, size, room, bold=True), font_size=size, font_weight="bold")


def centered(words: str, size: float, fill: str) -> str:
    """A few bold letters in the middle of a shape that is drawn around 0,0."""
    return text(
        0, size * 0.36, words, font_size=size, font_weight="bold", text_anchor="middle", fill=fill
    )


def path(outline: str, fill: str = "none", stroke: str | None = None, width: float = 1) -> str:
    if not outline:
        return ""
    return element("path", d=outline, fill=fill, stroke=stroke, stroke_width=stroke and width)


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


def placed(inner: str, x: float, y: float, scale: float = 1) -> str:
    """Something drawn around 0,0, moved to a point."""
    return element(
        "g", inner, transform=f"translate({number(x)} {number(y)})scale({number(scale)})"
    )


def text_width(words: str, size: float, *, bold: bool = False) -> float:
    """A slightly generous estimate: a browser may not have our font anyway."""
    return sum(map(_advance, words)) * size * (1.13 if bold else 1)


def _advance(letter: str) -> float:
    if letter in " .,:;'!|()-/·fijlrtI":
        return 0.37
    if letter in "mwMW@%…жмфшщыю" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter.isupper():
        return 0.74 if letter.isascii() else 0.9
    return 0.64 if letter.isascii() else 0.68


def fitted(words: str, size: float, room: float, *, bold: bool = False) -> str:
    """The words, cut short with an ellipsis if they are wider than `room`."""
    if text_width(words, size, bold=bold) <= room:
        return words
    room -= text_width("…", size, bold=bold)
    for count, letter in enumerate(words):
        room -= text_width(letter, size, bold=bold)
        if room < 0:
            return words[:count].rstrip() + "…"
    return words


def scaled_document(
    wide: int, high: float, parts: Iterable[str], *, title: str, width: int | None
) -> str:
    """A picture laid out at `wide` by `high`, then scaled to `width`, or less if it is too tall."""
    scale = min((width or wide) / wide, MAX_SIDE / high)
    whole = placed("".join(parts), 0, 0, scale)
    return document(round(wide * scale), round(high * scale), [whole], title=title)


def document(width: int, height: int, parts: Iterable[str], *, title: str) -> str:
    """A whole picture, on paper. `title` is for tooltips and screen readers."""
    paper = element("rect", width=width, height=height, fill=PAPER)
    return element(
        "svg",
        "".join([element("title", escaped(title)), paper, *parts]),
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

"""What every picture is: a title and a caption, and under them blocks, one below another."""

from collections.abc import Sequence
from math import ceil

from service.formats.pictures.svg import MAX_SIDE, Markup, document, placed, text, text_width

Block = tuple[Markup, float]
"""Something drawn from its top left at 0,0, and its height."""
EM = 20
"""A page's margins are this wide, and its title and caption are sized by it."""


def page(
    title: str, caption: str, blocks: Sequence[Block], wide: int, width: int | None, em: float = EM
) -> str:
    """Laid out `wide`, then scaled to `width`, or less if it is too tall."""
    room = wide - 2 * em
    parts, y = [text(em, 1.9 * em, title, 1.3 * em, room, bold=True)], 2.4 * em
    if caption:
        size = max(0.7 * em, min(em, 0.99 * room / text_width(caption, 1)))
        parts.append(text(em, 3.4 * em, caption, size, room))
        y += 1.5 * em
    for block, height in blocks:
        parts.append(placed(block, round(em), round(y)))
        y += height
    high = ceil(y + 0.7 * em)
    scale = min((width or wide) / wide, MAX_SIDE / high)
    return document(round(wide * scale), round(high * scale), placed(parts, 0, 0, scale), title)


def subtitle(words: str) -> Block:
    return text(0, 30, words, 17, bold=True), 40


def tiled(tiles: Sequence[Markup], across: int, wide: float, high: float) -> Block:
    """Tiles of one size, in rows."""
    drawn = [placed(tile, n % across * wide, n // across * high) for n, tile in enumerate(tiles)]
    return drawn, ceil(len(tiles) / across) * high

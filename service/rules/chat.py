"""Words that are safe to paste into a chat window."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from service import limits

_INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]+")
_MARKUP = re.compile(
    r"""[@<>*~|`\[\]\\\#{}]
    | (?<![^\W_])_ | _(?![^\W_])     # an underscore inside a word is harmless
    | [:&](?=\S)                     # links, :emoji: and entities
    | ^[-+/!]                        # lists and chat commands
    | ^\d+[.)](?=\ |$)               # numbered lists
    | (?<=\w)\.(?=[a-zA-Z]{2})       # bare domains
    """,
    re.VERBOSE,
)
_FULL_WIDTH = 0xFEE0
_NAMES_TOLD = 5


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A user's words, with whatever could become a mention or markup swapped for a look-alike.

    Backslash escapes would only work in Markdown, and the same text also goes into HTML chats.
    """
    one_line = _INVISIBLE.sub(" ", name).strip()
    return _MARKUP.sub(lambda match: match[0][:-1] + chr(ord(match[0][-1]) + _FULL_WIDTH), one_line)


def clipped(text: str) -> str:
    """Fit a chat message. Chats count UTF-16 units, in which an emoji is two."""
    if len(text) <= limits.TEXT_LENGTH // 2:
        return text
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limits.TEXT_LENGTH:
        return text
    return units[: 2 * (limits.TEXT_LENGTH - 1)].decode("utf-16-le", "ignore") + "…"


def listed(words: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)


def abridged(words: Sequence[str], most: int, spell: Callable[[str], str] = str) -> str:
    """`a, b and 3 more`. Only the words that are shown are spelled."""
    more = [f"{len(words) - most} more"] if len(words) > most else []
    return listed([*map(spell, words[:most]), *more])


def some(names: Iterable[str]) -> str:
    """A list in words that stays short."""
    names = list(names)
    return listed(names) if len(names) <= _NAMES_TOLD + 1 else abridged(names, _NAMES_TOLD)


def counted(number: int, one: str, many: str | None = None) -> str:
    """`1 hex`, `2 hexes`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def moment(seconds: int) -> str:
    return f"{np.datetime64(seconds, 's')}Z"

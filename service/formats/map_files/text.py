"""From a file's bytes to its text, whichever program saved it."""

import re
from codecs import BOM_UTF8

from charset_normalizer import from_bytes

from service import limits
from service.errors import TooLarge, Unreadable

MOST_LINES = 100_000
MOST_FILLED_LINES = 45_000  # one for each hex of the largest map, and some to spare
WINDOWS = "cp1252"

# Word processors end a line or a page with these.
_OTHER_BREAK = re.compile(r"[\x0b\x0c\x85\u2028\u2029](?<!\n.)(?!\n)")

_ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS]
_LINE_END = re.compile(r"\r\r?\n|\r")  # Windows doubles the CR of CSV written in text mode
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def decode(raw: bytes) -> tuple[str, str]:
    """The text, with each line where the file has it and ending in LF, and its encoding."""
    # A map is not prose, and the library misjudges it by a sample. Given none, it takes the first
    # of these encodings in which the file is valid.
    best = from_bytes(
        raw, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if best is None or (best.encoding == WINDOWS and raw.startswith(BOM_UTF8)):
        raise Unreadable("The file is not UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    text = _LINE_END.sub("\n", str(best)).lstrip("\ufeff").rstrip("\x00\x1a")  # DOS pads the end
    if not text or text.isspace():
        raise Unreadable("The file is empty. Send it as the body, or as the multipart part `file`.")
    return text, best.encoding


def refuse_controls(text: str, line: int = 1) -> None:
    """`line` is the one on which the text begins."""
    if control := _CONTROL.search(text):
        line += text.count("\n", 0, control.start())
        raise Unreadable(
            f"Line {line} holds the control character"
            f" U+{ord(control[0]):04X}. Remove it, or save the file as plain text in UTF-8."
        )


def lines_of(text: str) -> list[str]:
    text = _OTHER_BREAK.sub("\n", text)
    if text.count("\n") > MOST_LINES:
        raise TooLarge(f"The file has more than {MOST_LINES:,} lines. Remove those not in use.")
    lines = text.split("\n")
    if sum(1 for line in lines if line.strip(" \t,;")) > MOST_FILLED_LINES:
        raise TooLarge(
            f"The file has more than {MOST_FILLED_LINES:,} lines of text. A map is at most"
            f" {limits.MAP_SIDE} x {limits.MAP_SIDE} hexes."
        )
    return lines

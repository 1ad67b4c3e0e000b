"""From a file's bytes to its text, whichever program saved it."""

import json
import re

from charset_normalizer import from_bytes

from service import limits
from service.errors import TooLarge, Unreadable

MOST_LINES = 100_000
MOST_FILLED_LINES = 45_000  # one for each hex of the largest map, and some to spare
WINDOWS = "cp1252"

# Word processors end a line or a page with these.
OTHER_BREAK = re.compile(r"[\x0b\x0c\x85\u2028\u2029](?<!\n.)(?!\n)")

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_FENCED = re.compile(r"(\s*+)```[\w-]*+ *+(\n.*\n)```", re.DOTALL)


def encoding_of(raw: bytes) -> str | None:
    # A map is not prose: by a sample, the library takes some for Chinese or for Windows-1252.
    # So it gets no sample, and then prefers Unicode wherever that is valid.
    best = from_bytes(
        raw, cp_isolation=[_utf(raw), WINDOWS], steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    return best.encoding if best else None


def decode(raw: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, with each line where the file has it and ending in LF, and any warnings."""
    warnings = []
    if encoding in (None, WINDOWS):
        valid = _unix(raw.decode(_utf(raw), "replace").partition("\ufffd")[0])
        fault = f"Line {_line_at(valid, len(valid))} is not {_utf(raw).upper()}"
        if not encoding or json.detect_encoding(raw) != "utf-8":
            raise Unreadable(f"{fault}. Save the file again as UTF-8.")
        warnings.append(f"{fault}, so the file was read as Windows-1252.")
    text = _unix(raw.decode(encoding)).lstrip("\ufeff").rstrip("\x00\x1a")  # DOS pads the end
    if not text or text.isspace():
        raise Unreadable("The file is empty. Send it as the body, or as the multipart part `file`.")
    if fenced := _FENCED.fullmatch(text.rstrip()):  # copied out of a chat
        text = fenced[1] + fenced[2]
    return text, warnings


def refuse_controls(text: str, line: int = 1) -> None:
    """`line` is the one on which the text begins."""
    if control := _CONTROL.search(text):
        raise Unreadable(
            f"Line {line - 1 + _line_at(text, control.start())} holds the control character"
            f" U+{ord(control[0]):04X}. Remove it, or save the file as plain text in UTF-8."
        )


def lines_of(text: str) -> list[str]:
    text = OTHER_BREAK.sub("\n", text)
    if text.count("\n") > MOST_LINES:
        raise TooLarge(f"The file has more than {MOST_LINES:,} lines. Remove those not in use.")
    lines = text.split("\n")
    if sum(1 for line in lines if line.strip(" \t,;")) > MOST_FILLED_LINES:
        raise TooLarge(
            f"The file has more than {MOST_FILLED_LINES:,} lines of text. A map is at most"
            f" {limits.MAP_SIDE} x {limits.MAP_SIDE} hexes."
        )
    return lines


def _utf(raw: bytes) -> str:
    """UTF-16 with no byte order mark is often valid UTF-8 too, so the library cannot tell."""
    return json.detect_encoding(raw).removesuffix("-sig")


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _unix(text: str) -> str:
    # Windows doubles the CR when a program writes CSV in text mode.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")

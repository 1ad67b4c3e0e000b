"""From a file's bytes to its text, whichever program saved it."""

import json
import re

from charset_normalizer import from_bytes

from service import limits
from service.errors import TooLarge, Unreadable

MOST_LINES = 100_000
MOST_FILLED_LINES = 45_000  # one for each hex of the largest map, and some to spare

_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or a zip archive. Save the sheet as CSV",
    (b"\x1f\x8b", b"\x28\xb5\x2f\xfd"): "compressed. Unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF"): "a picture. Send the editor's own map file",
}
_DECLARED = re.compile(rb"<\?xml[^>]{0,60}encoding=.(iso-8859-(?:1[3-6]|[1-9])|windows-125[0-8])\b")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
# Word processors end a line or a page with these.
_OTHER_BREAK = re.compile(r"[\x0b\x0c\x85\u2028\u2029](?<!\n.)(?!\n)")
_FENCED = re.compile(r"(\s*+)```[\w-]*+ *+(\n.*\n)```", re.DOTALL)


def decode(raw: bytes) -> tuple[str, list[str]]:
    """The text, with each line where the file has it and ending in LF, and any warnings."""
    if len(raw) > limits.BODY_BYTES:
        raise TooLarge(f"A map file has at most {limits.BODY_BYTES:,} bytes.")
    for signatures, advice in _NOT_TEXT.items():
        if raw.startswith(signatures):
            raise Unreadable(f"The file is {advice}.")
    text, warnings = _characters(raw)
    text = _unix(text).lstrip("\ufeff").rstrip("\x00\x1a")  # DOS programs pad the end
    if not text or text.isspace():
        raise Unreadable("The file is empty. Send it as the body, or as the multipart part `file`.")
    if control := _CONTROL.search(text):
        raise Unreadable(
            f"Line {line_at(text, control.start())} holds the control character"
            f" U+{ord(control[0]):04X}. Remove it, or save the file as plain text in UTF-8."
        )
    if fenced := _FENCED.fullmatch(text.rstrip()):  # copied out of a chat
        text = fenced[1] + fenced[2]
    return text, warnings


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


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


def _unix(text: str) -> str:
    # Windows doubles the CR when a program writes CSV in text mode.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _characters(raw: bytes) -> tuple[str, list[str]]:
    # A map is not prose: by a sample, the library takes some for Chinese or for Windows-1252.
    # So it gets no sample and two candidates, and then prefers Unicode wherever that is valid.
    unicode, declared = json.detect_encoding(raw), _DECLARED.match(raw[:200].lower())
    candidates = [unicode.removesuffix("-sig"), declared[1].decode() if declared else "cp1252"]
    best = from_bytes(
        raw, cp_isolation=candidates, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if best and (declared or best.encoding != "cp1252"):
        return str(best), []
    valid = _unix(raw.decode(unicode, "replace").partition("\ufffd")[0])
    fault = f"Line {line_at(valid, len(valid))} is not {candidates[0].upper()}"
    if best and unicode == "utf-8":
        return str(best), [f"{fault}, so the file was read as Windows-1252."]
    raise Unreadable(f"{fault}. Save the file again as UTF-8.")

"""From a file's bytes to its text, whichever program saved it."""

import codecs
import re

from service import limits
from service.errors import TooLarge, Unreadable

MOST_LINES = 100_000
MOST_FILLED_LINES = 45_000  # one for each hex of the largest map, and some to spare

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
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
            f" U+{ord(control[0]):04X}. Remove it, or save the file as plain text."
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
    certain = next((name for mark, name in _MARKS if raw.startswith(mark)), None) or _wide(raw)
    try:
        return raw.decode(certain or "utf-8"), []
    except UnicodeDecodeError as error:
        before = _unix(raw[: error.start].decode(certain or "utf-8", "replace"))
        fault = f"Line {line_at(before, len(before))} is not {(certain or 'utf-8').upper()}"
    declared = _DECLARED.match(raw[:200].lower())
    try:
        if declared:
            return raw.decode(declared[1].decode()), []
        if not certain:
            return raw.decode("cp1252"), [f"{fault}, so the file was read as Windows-1252."]
    except UnicodeDecodeError:
        pass
    raise Unreadable(f"{fault}. Save the file again as UTF-8.")


def _wide(raw: bytes) -> str | None:
    """UTF-16 without its mark: separators, digits and Latin letters leave every other byte 0."""
    even, odd = raw[0:400:2].count(0), raw[1:400:2].count(0)
    if abs(even - odd) <= len(raw[:400]) // 8:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"

"""Packed files, of which no more is unpacked than is allowed."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from service.errors import TooLarge, Unreadable, quoted
from service.formats.map_files.map_file import Unpacking

# In all the parts of one file that are read. A list of 200 x 200 hexes needs about half.
MOST_UNPACKED = 32 * 2**20
MOST_PACKED_ELEMENTS = 500_000


def inflate(packed: bytes, most: int) -> bytes:
    """The start of gzip or zlib data. Raises zlib.error."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
    raw = stream.decompress(packed, most)
    if len(raw) < most and not stream.eof:
        raise zlib.error  # cut off before its checksum
    return raw


class Allowance:
    """What one packed file may unpack to."""

    def __init__(self, unpacking: Unpacking) -> None:
        self.size = self.elements = 0
        self._unpacking = unpacking

    def take_bytes(self, size: int) -> None:
        self.size += size
        _require_at_most(self.size, MOST_UNPACKED, "bytes")

    def take_elements(self, xml: bytes) -> None:
        count = max(xml.count(b"<") - xml.count(b"</"), xml.count(b"=") // 2)
        self.elements += count
        _require_at_most(self.elements, MOST_PACKED_ELEMENTS, "XML elements")
        self._unpacking(count)


def _require_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise TooLarge(f"The file unpacks to more than {most:,} {what}. Save the map by itself.")


class Archive:
    """A zip file's parts, each measured before it is unpacked."""

    def __init__(self, raw: bytes, unpacking: Unpacking) -> None:
        with _refusing_damage():
            self._zip = ZipFile(BytesIO(raw))
        self.parts = {i.filename.replace("\\", "/").lower(): i for i in self._zip.infolist()}
        self._allowance = Allowance(unpacking)

    def read(self, name: str) -> bytes:
        if not (part := self.parts.get(name.lower())):
            raise Unreadable(f"The workbook lacks its part {quoted(name)}. Save it again.")
        self._allowance.take_bytes(part.file_size)
        with _refusing_damage():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile  # zipfile would unpack the other methods past the stated size
            xml = self._zip.open(part).read(part.file_size)
        self._allowance.take_elements(xml)
        return xml


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error):
        raise Unreadable(
            "The file is no workbook, or is damaged or cut short. Save it again, and send it"
            " unchanged: with curl, use --data-binary."
        ) from None

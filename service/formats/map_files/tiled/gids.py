"""The tile numbers of a Tiled layer or chunk, in each of Tiled's encodings."""

import base64
import re
import zlib

import numpy as np
import zstandard
from numpy.typing import NDArray

from service.errors import quoted
from service.formats.map_files.archives import inflate

Gids = NDArray[np.int64]

_WITHOUT_FLAGS = 0x0FFFFFFF  # the top four bits flip and rotate a tile
_ZSTD_WINDOW = 2**24
_NO_NUMBER = re.compile(r"(?:^|,)(?!\s*+[0-9]{1,10}+\s*+(?:,|\Z))", re.ASCII)


def read_gids(data: str | list[int], encoding: str, compression: str, count: int) -> Gids:
    """Exactly `count` gids; no more than that is ever unpacked. Raises ValueError."""
    if isinstance(data, list):
        gids = np.array(data, np.int64)
    elif encoding == "base64":
        gids = _from_base64(data, compression, 4 * count)
    elif encoding in ("csv", ""):
        gids = _from_csv(data.strip().removesuffix(","))
    else:
        raise ValueError(f"its encoding is {quoted(encoding)}, not csv or base64")
    if len(gids) != count:
        raise ValueError(f"it has {len(gids):,} tiles where its size calls for {count:,}")
    if count and gids.max() >= 2**32:
        raise ValueError(f"{gids.max()} is too large to be a tile's number")
    return gids & _WITHOUT_FLAGS


def _from_csv(text: str) -> Gids:
    if text and (fault := _NO_NUMBER.search(text)):
        found = quoted(text[fault.end() :].lstrip()[:12])
        raise ValueError(f"its tiles must be numbers between commas, not {found}")
    return np.fromstring(text, np.int64, sep=",")


def _from_base64(text: str, compression: str, size: int) -> Gids:
    if compression not in ("", "gzip", "zlib", "zstd"):
        raise ValueError(f"its compression is {quoted(compression)}, not gzip, zlib or zstd")
    try:
        raw = base64.b64decode(text.encode().translate(None, b" \t\n"), validate=True)
        if compression == "zstd":
            unpacker = zstandard.ZstdDecompressor(max_window_size=_ZSTD_WINDOW)
            raw = unpacker.stream_reader(raw).read(size + 1)
        elif compression:
            raw = inflate(raw, size + 1)
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise ValueError(f"its {compression or 'base64'} data is damaged") from None
    if len(raw) > size:
        raise ValueError(f"its data unpacks to more than the {size // 4:,} tiles of its size")
    return np.frombuffer(raw, "<u4", len(raw) // 4).astype(np.int64)

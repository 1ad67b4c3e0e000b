"""Writes a map in each format that can be imported, as its own program would.

`WRITERS[name](drawn)` gives the file and the options that `read_map_file` needs with it.
"""

import base64
import gzip
import json
import random
import struct
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import zstandard

from service.formats.map_files.assembly import read_map_file
from service.formats.map_files.map_file import ImportOptions
from tests.support import workbooks

ASSUMED = "The layout odd-r was assumed"
GROUND = ("yellow", "orange", "blue", "green", "brown")
MARKERS = ("red-brown", "city")
GIDS = {key: gid for gid, key in enumerate(GROUND + MARKERS, 1)}
LEGEND = {str(gid): key for key, gid in GIDS.items()}
PACKERS = {
    "base64": bytes,
    "gzip": gzip.compress,
    "zlib": zlib.compress,
    "zstd": zstandard.compress,
}


@dataclass
class Drawn:
    hexes: dict  # from (col, row) to a cell, such as "green+city"
    layout: str = "even-q"

    @property
    def cols(self):
        return range(min(c for c, _ in self.hexes), max(c for c, _ in self.hexes) + 1)

    @property
    def rows(self):
        return range(min(r for _, r in self.hexes), max(r for _, r in self.hexes) + 1)

    def table(self, hole):
        cols = self.cols
        return [[self.hexes.get((col, row), hole) for col in cols] for row in self.rows]


def random_map(width, height, seed=0):
    dice = random.Random(seed)
    return Drawn(
        {
            (col, row): dice.choice(GROUND) + dice.choice(["+city", "+red-brown", *[""] * 8])
            for row in range(height)
            for col in range(width)
        }
    )


def imported(file, **options):
    """The map that a file gives, and its warnings but for the one that every spreadsheet gets."""
    raw = file.encode() if isinstance(file, str) else file
    document, warnings = read_map_file(raw, ImportOptions(**options))
    return document.value, [said for said in warnings if not said.startswith(ASSUMED)]


def hexes_of(map):
    return {tuple(hex): "+".join(keys) for hex, keys in map.hexes()}


def our_json(drawn):
    origin = {"col": drawn.cols[0], "row": drawn.rows[0]}
    rows = [" ".join(row) for row in drawn.table(".")]
    return json.dumps({"layout": drawn.layout, "origin": origin, "rows": rows})


def grid(drawn, separator=","):
    """With numbers along the top and the side."""
    table = drawn.table("." if separator == " " else "")
    lines = [["", *drawn.cols], *([n, *row] for n, row in zip(drawn.rows, table, strict=True))]
    return "".join(separator.join(map(str, line)) + "\n" for line in lines)


def bare_grid(drawn, separator=","):
    """With no headers, so it starts at 0,0."""
    return "".join(separator.join(row) + "\n" for row in drawn.table("."))


def hex_list(drawn, separator=","):
    lines = [("col", "row", "terrain"), *((*hex, cell) for hex, cell in drawn.hexes.items())]
    return "".join(separator.join(map(str, line)) + "\n" for line in lines)


def text_mapper(drawn):
    def label(col, row):
        parts = [f"{'-' * (n < 0)}{abs(n):02}" for n in (col, row)]
        return ("." if max(abs(col), abs(row)) > 99 else "").join(parts)

    return "".join(f"{label(*hex)} {cell.replace('+', ' ')}\n" for hex, cell in drawn.hexes.items())


def megamek(drawn):
    """For a map with no holes that starts at 1,1. A word such as `woods-2` is `woods:2`."""
    lines = [f"size {len(drawn.cols)} {len(drawn.rows)}", 'tag "Made up"']
    for row, cells in zip(drawn.rows, drawn.table(None), strict=True):
        for col, cell in zip(drawn.cols, cells, strict=True):
            words = dict(
                word.replace("minus-", "-").partition("-")[::2] for word in cell.split("+")
            )
            level = words.pop("level", 0)
            terrains = ";".join(f"{name}:{n}" for name, n in words.items() if name != "clear")
            lines.append(f'hex {col:02}{row:02} {level} "{terrains}" ""')
    return "\n".join([*lines, "end\n"])


def wesnoth(drawn, width=0):
    """For a map that starts at 1,1. `gs+fp` is `Gs^Fp`, and `width` pads each cell."""
    table = [[c.title().replace("+", "^") or "_off^_usr" for c in row] for row in drawn.table("")]
    table[0][0] = f"1 {table[0][0]}"
    border = ["Xv"] * (len(drawn.cols) + 2)
    rows = [border, *(["Xv", *row, "Xv"] for row in table), border]
    return "".join(", ".join(cell.ljust(width) for cell in row) + "\n" for row in rows)


def worldographer_xml(drawn, more=""):
    """A hex's first word is its terrain, and any other a feature at its center."""
    cols, rows = drawn.cols, drawn.rows
    by_rows, features, columns = drawn.layout.endswith("r"), [], []
    names = dict.fromkeys(["", *(cell.partition("+")[0] for cell in drawn.hexes.values())])
    indexes = {name: index for index, name in enumerate(reversed(names))}
    for col, cells in enumerate(zip(*drawn.table(""), strict=True)):
        lines = [f"{indexes[cell.partition('+')[0]]}\t1\t0\t0\t0\tZ\n" for cell in cells]
        columns.append(f"<tilerow>\n{''.join(lines)}</tilerow>\n")
        for row, cell in enumerate(cells):
            x, y = 150 + 225 * col, 150 + 300 * row + 150 * (col % 2)
            if by_rows:
                x, y = 150 + 300 * col + 150 * (row % 2), 150 + 225 * row
            features += [feature(word.title(), x, y) for word in cell.split("+")[1:]]
    terrains = (f"Classic/{name.title() or 'Blank'}\t{index}" for name, index in indexes.items())
    return "\n".join(
        [
            "<?xml version='1.1' encoding='utf-16'?>",
            f'<map type="WORLD" hexOrientation="{"ROWS" if by_rows else "COLUMNS"}">',
            f'<gridandnumbering numberFirstCol="{cols[0]}" numberFirstRow="{rows[0]}"/>',
            "<terrainmap>" + "\t".join(terrains) + "</terrainmap>",
            f'<tiles viewLevel="WORLD" tilesWide="{len(cols)}" tilesHigh="{len(rows)}">',
            f"{''.join(columns)}</tiles><features>{''.join(features)}</features>{more}</map>",
        ]
    )


def feature(name, x, y, attributes="", level="WORLD"):
    location = f'<location viewLevel="{level}" x="{x:.1f}" y="{y:.1f}"/>'
    return f'<feature type="{name}" {attributes}>{location}</feature>'


def wxx(xml):
    return gzip.compress(("\ufeff" + xml).encode("utf-16-be"), 1, mtime=0)


def packed(gids, encoding):
    return base64.b64encode(PACKERS[encoding](struct.pack(f"<{len(gids)}I", *gids))).decode()


def _tiled(drawn, infinite):
    """The map's attributes, and each layer's name and chunks: (x, y, width, height, gids)."""
    width, height = (30, 20) if infinite else (drawn.cols.stop, drawn.rows.stop)
    across, down = (16, 16) if infinite else (width, height)
    layers = []
    for depth, name in enumerate(["Ground", "Markers"]):
        chunks = defaultdict(lambda: [0] * (across * down), {})
        if not infinite:
            chunks[0, 0] = [0] * (across * down)
        for (col, row), cell in drawn.hexes.items():
            for key in cell.split("+")[depth : depth + 1]:
                flags = (col + row) % 16 << 28
                gids = chunks[col - col % across, row - row % down]
                gids[row % down * across + col % across] = GIDS[key] | flags
        layers.append((name, [(x, y, across, down, gids) for (x, y), gids in chunks.items()]))
    index, axis = drawn.layout.split("-")
    head = {"orientation": "hexagonal", "width": width, "height": height}
    return head | {"staggeraxis": "x" if axis == "q" else "y", "staggerindex": index}, layers


def tmx(drawn, encoding="csv", infinite=False):
    def data(gids):
        if encoding == "xml":
            return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
        return "\n" + (",".join(map(str, gids)) if encoding == "csv" else packed(gids, encoding))

    head, layers = _tiled(drawn, infinite)
    plain = {"xml": "", "csv": ' encoding="csv"', "base64": ' encoding="base64"'}
    how = plain.get(encoding, f' encoding="base64" compression="{encoding}"')
    attributes = " ".join(f'{name}="{value}"' for name, value in head.items())
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map {attributes} infinite="{infinite:d}">',
    ]
    for name, chunks in layers:
        lines.append(f'<layer name="{name}" width="{head["width"]}" height="{head["height"]}">')
        lines.append(f"<data{how}>")
        for x, y, width, height, gids in chunks:
            start = f'<chunk x="{x}" y="{y}" width="{width}" height="{height}">'
            lines.append(f"{start}{data(gids)}</chunk>" if infinite else data(gids))
        lines.append("</data></layer>")
    return "\n".join([*lines, "</map>\n"])


def tmj(drawn, encoding="csv", infinite=False):
    def chunk(x, y, width, height, gids):
        data = gids if encoding == "csv" else packed(gids, encoding)
        return {"x": x, "y": y, "width": width, "height": height, "data": data}

    def layer(name, chunks):
        how = {} if encoding == "csv" else {"encoding": "base64"}
        how |= {"compression": encoding} if encoding in ("gzip", "zlib", "zstd") else {}
        tiles = {"chunks": [chunk(*each) for each in chunks]} if infinite else chunk(*chunks[0])
        return {"type": "tilelayer", "name": name, "visible": True} | how | tiles

    head, layers = _tiled(drawn, infinite)
    return json.dumps(head | {"infinite": infinite, "layers": [layer(*each) for each in layers]})


def _with_options(write, drawn, **how):
    legend = LEGEND if write in (tmx, tmj) else {}
    layout = drawn.layout if write in (grid, hex_list) else None
    return write(drawn, **how).encode(), ImportOptions(layout=layout, legend=legend)


def _workbook(save, write, drawn):
    rows = [line.split(",") for line in write(drawn).splitlines()]
    return save({"Map": rows}), ImportOptions(layout=drawn.layout)


WRITERS = {
    "json": partial(_with_options, our_json),
    "grid": partial(_with_options, grid),
    "list": partial(_with_options, hex_list),
    "textmapper": partial(_with_options, text_mapper),
    "tmx": partial(_with_options, tmx),
    "tmx-infinite": partial(_with_options, tmx, encoding="zlib", infinite=True),
    "tmj": partial(_with_options, tmj),
    "xlsx": partial(_workbook, workbooks.xlsx, grid),
    "ods": partial(_workbook, workbooks.ods, grid),
}

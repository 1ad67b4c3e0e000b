"""Reading map files, and drawing a map."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random

from benchmarks import servers
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, rounded, timed
from benchmarks.terrain import random_cells
from service import limits
from service.formats.map_files.assembly import read_map_file
from service.formats.map_files.map_file import ImportOptions
from tests.support import map_files, workbooks

_SMALL, _LARGE = 63, limits.MAP_SIDE
_File = tuple[bytes, ImportOptions]
_MEGAMEK = ("clear", "clear+level-1", "woods-1", "woods-2+level-2", "water-1", "rough-1")
_WESNOTH = ("gg", "gs+fp", "hh", "mm", "ww", "gg+vh")


def imports(effort: Effort) -> Iterator[Figure]:
    """In process, where no fixed cost of a request flatters the ratio."""
    for kind, write in {
        "spreadsheet": _csv,
        "Tiled map": _tmx,
        ".xlsx sheet": partial(_workbook, workbooks.xlsx),
        ".ods sheet": partial(_workbook, workbooks.ods),
        "Worldographer map": _worldographer,
        "MegaMek board": partial(_of_a_game, map_files.megamek, _MEGAMEK),
        "Wesnoth map": partial(_of_a_game, map_files.wesnoth, _WESNOTH),
    }.items():
        reads = [partial(read_map_file, *write(side)) for side in (_LARGE, _SMALL)]
        interleaved(1, *map(timed, reads))
        for cost, measures, rounds, show in (
            ("time", [timed(reads[0]), timed(reads[1], 10)], effort.rounds, ms),
            ("memory", [partial(_peak_bytes, read) for read in reads], 1, _megabytes),
        ):
            large, small = interleaved(rounds, *measures)
            name = f"Importing a {_LARGE} x {_LARGE} {kind}, {cost}"
            baseline = f"{show(small)}, {_SMALL} x {_SMALL}"
            yield Figure(name, Target(15, "x"), large / small, show(large), baseline)


def picture(effort: Effort) -> Iterator[Figure]:
    """Each picture is shaded from another hex, so that none can come from a cache."""
    cols = count()

    def draw(format: str) -> None:
        server.fetch(f"/v1/maps/demo/image.{format}?chart=T&from={next(cols)},5&ew=4")

    with servers.gravline() as server:
        png, svg = interleaved(
            effort.rounds, timed(partial(draw, "png")), timed(partial(draw, "svg"))
        )
    yield Figure("A shaded PNG of `demo`", Target(0.5, " s"), png, ms(png), f"{ms(svg)}, its SVG")


def _csv(side: int) -> _File:
    text = "\n".join(",".join(row) for row in random_cells(side, side))
    return text.encode(), ImportOptions()


def _tmx(side: int) -> _File:
    words = [word for row in random_cells(side, side) for word in row]
    gids = {word: str(gid) for gid, word in enumerate(dict.fromkeys(words), 1)}
    size = f'width="{side}" height="{side}"'
    text = (
        f'<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" {size}>'
        f'<layer name="Ground" {size}><data encoding="csv">'
        f"{','.join(gids[word] for word in words)}</data></layer></map>"
    )
    return text.encode(), ImportOptions(legend={gid: word for word, gid in gids.items()})


def _workbook(save: Callable[..., bytes], side: int) -> _File:
    return save({"Map": random_cells(side, side)}), ImportOptions()


def _worldographer(side: int) -> _File:
    """A fifth of its hexes have a feature."""
    xml = map_files.worldographer_xml(map_files.random_map(side, side))
    return map_files.wxx(xml), ImportOptions()


def _of_a_game(write: Callable[..., str], cells: tuple[str, ...], side: int) -> _File:
    dice, numbers = Random(side), range(1, side + 1)
    hexes = {(col, row): dice.choice(cells) for col in numbers for row in numbers}
    return write(map_files.Drawn(hexes)).encode(), ImportOptions()


def _peak_bytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _megabytes(size: float) -> str:
    return f"{rounded(size / 2**20)} MB"

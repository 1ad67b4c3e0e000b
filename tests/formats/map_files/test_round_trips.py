"""Random maps, written in each format and read back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.errors import Invalid
from service.formats.map_files.assembly import read_map_file
from tests.support import map_files as files
from tests.support import workbooks
from tests.support.map_files import Drawn, hexes_of, imported

CELLS = [ground + marker for ground in files.GROUND for marker in ("", "+city", "+red-brown")]
OWN_WORDS = ["forêt", "marsh", "lava+ruin", "œuf"]
LAYOUTS = ["odd-r", "even-r", "odd-q", "even-q"]
SEPARATORS = st.sampled_from(",;\t ")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@st.composite
def maps(draw, lowest=-150, highest=150, cells=CELLS):
    left, top = draw(st.integers(lowest, highest)), draw(st.integers(lowest, highest))
    places = st.tuples(st.integers(left, left + 5), st.integers(top, top + 4))
    hexes = draw(st.dictionaries(places, st.sampled_from(cells), min_size=1, max_size=30))
    return Drawn(hexes, draw(st.sampled_from(LAYOUTS)))


@st.composite
def savings(draw):
    """One of the ways in which a person and their program save the same text."""
    case = draw(st.sampled_from([str, str.upper, str.title]))
    end, encoding = draw(st.sampled_from(["\n", "\r\n", "\r"])), draw(st.sampled_from(ENCODINGS))
    title = draw(st.sampled_from(["", "", "The Ridge from the north\n\n", "# Saved on Monday\n"]))
    blank = draw(st.integers(0, 12))

    def save(text):
        lines = text.splitlines()
        lines.insert(blank, "")
        return (title + case("\n".join(lines))).replace("\n", end).encode(encoding)

    return save


def assert_read_back(drawn, file, **options):
    map, _ = imported(file, **options)
    assert (hexes_of(map), map.layout) == (drawn.hexes, drawn.layout)


@settings(max_examples=25)
@given(maps(cells=CELLS + OWN_WORDS), st.sampled_from(ENCODINGS))
def test_our_json_reads_back(drawn, encoding):
    assert_read_back(drawn, files.our_json(drawn).encode(encoding))


@pytest.mark.parametrize("write", [files.grid, files.hex_list])
@settings(max_examples=80)
@given(maps(cells=CELLS + OWN_WORDS), SEPARATORS, savings())
def test_a_numbered_sheet_reads_back_however_it_is_saved(write, drawn, separator, save):
    assert_read_back(drawn, save(write(drawn, separator)), layout=drawn.layout)


@settings(max_examples=120)
@given(maps(), SEPARATORS, savings())
def test_a_bare_grid_reads_back_from_0_0_however_it_is_saved(drawn, separator, save):
    left, top = drawn.cols[0], drawn.rows[0]
    moved = {(col - left, row - top): cell for (col, row), cell in drawn.hexes.items()}
    assert_read_back(Drawn(moved, "odd-r"), save(files.bare_grid(drawn, separator)))


@settings(max_examples=50)
@given(maps(cells=CELLS + OWN_WORDS), st.sampled_from(ENCODINGS))
def test_text_mapper_reads_back(drawn, encoding):
    assert_read_back(Drawn(drawn.hexes, "even-q"), files.text_mapper(drawn).encode(encoding))


@pytest.mark.parametrize("infinite", [False, True])
@pytest.mark.parametrize(
    ("write", "encoding"),
    [(files.tmx, "xml")]
    + [(write, how) for write in (files.tmx, files.tmj) for how in ("csv", *files.PACKERS)],
)
@settings(max_examples=8)
@given(data=st.data())
def test_tiled_reads_back_in_every_encoding(write, encoding, infinite, data):
    drawn = data.draw(maps() if infinite else maps(0, 6))
    assert_read_back(drawn, write(drawn, encoding, infinite), legend=files.LEGEND)


@st.composite
def full_maps(draw, cells):
    """With a cell in every hex from 1,1 on."""
    cols, rows = range(1, draw(st.integers(2, 7))), range(1, draw(st.integers(2, 7)))
    return Drawn({(col, row): draw(st.sampled_from(cells)) for col in cols for row in rows})


@pytest.mark.parametrize("save", [workbooks.xlsx, workbooks.ods])
@pytest.mark.parametrize("write", [files.grid, files.hex_list])
@settings(max_examples=30)
@given(maps(cells=CELLS + OWN_WORDS), st.sampled_from([[], [["The Ridge, north side"], []]]))
def test_a_workbook_reads_back(save, write, drawn, title):
    rows = [line.split(",") for line in write(drawn).splitlines()]
    assert_read_back(drawn, save({"Map": title + rows}), layout=drawn.layout)


@settings(max_examples=40)
@given(full_maps(["clear", "woods-2+rough-1", "water-0", "swamp-minus-2"]), savings())
def test_a_megamek_board_reads_back(drawn, save):
    assert_read_back(drawn, save(files.megamek(drawn)))


@settings(max_examples=40)
@given(
    full_maps(["gg", "gs+fp", "wwf+bw|", "ww+bsb\\", "qxua", ""]),
    st.sampled_from([0, 12]),
    st.sampled_from(["", "border_size=1\nusage=map\n\n"]),
    st.sampled_from(ENCODINGS),
)
def test_a_wesnoth_map_reads_back(drawn, width, header, encoding):
    drawn.hexes[1, 1] = "kh"
    file = (header + files.wesnoth(drawn, width)).encode(encoding)
    assert_read_back(Drawn({hex: cell for hex, cell in drawn.hexes.items() if cell}), file)


@settings(max_examples=60)
@given(maps(cells=CELLS + OWN_WORDS))
def test_a_worldographer_map_reads_back(drawn):
    """Its second column, or row, is the shifted one."""
    axis = drawn.layout[-1]
    second = (drawn.rows if axis == "r" else drawn.cols)[0] + 1
    drawn.layout = f"{'odd' if second % 2 else 'even'}-{axis}"
    assert_read_back(drawn, files.wxx(files.worldographer_xml(drawn)))


@pytest.mark.parametrize(
    ("write", "cell"),
    [
        (files.megamek, "woods-1"),
        (files.wesnoth, "gs+fp"),
        (lambda drawn: files.wxx(files.worldographer_xml(drawn)), "green"),
    ],
)
def test_the_largest_map_of_another_game_reads_back_and_no_larger(write, cell):
    def full(width, height):
        return Drawn({(c + 1, r + 1): cell for c in range(width) for r in range(height)})

    assert_read_back(largest := full(200, 200), write(largest))
    for size in (201, 2), (2, 201):
        with pytest.raises(Invalid, match="at most 200 x 200"):
            imported(write(full(*size)))


@pytest.mark.parametrize("format", files.WRITERS)
def test_the_largest_map_reads_back(format):
    drawn = files.random_map(200, 200)
    document, warnings = read_map_file(*files.WRITERS[format](drawn))
    assert (hexes_of(document.value), warnings) == (drawn.hexes, [])

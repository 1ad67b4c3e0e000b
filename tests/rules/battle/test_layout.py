"""Coverage and placement, measured by shapely from what the view tells the players."""

import hashlib
from itertools import combinations, product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Point, Polygon, affinity, box, get_parts, intersects_xy, union_all

from service.errors import Invalid
from service.formats.documents.planet_tables import PLANET_TABLE
from tests.support.battles import Table

COVERAGE = {
    "lifeless-rock": 20, "jungle": 33, "temperate": 25, "swamp": 33, "desert": 20, "ice": 25,
    "volcano": 25,
}  # fmt: skip
SIZES = [(72, 48, 12), (48, 48, 12), (60, 44, 10), (24, 24, 6), (30, 44, 9), (144, 72, 24)]
BATTLEFIELD = {
    "intact bunkers", "destroyed bunkers", "razor wire", "shell craters", "wrecks", "minefields",
}  # fmt: skip
SETTLED = {"roads", "buildings", "bridges", "scrap", "ruins"}


def outline(piece):
    if piece["shape"] == "band":
        band = Polygon([(corner["x"], corner["y"]) for corner in piece["outline"]])
        assert band.is_valid
        assert band.envelope.equals(outline(piece | {"shape": "rectangle"}))
        return band
    frame = box(
        piece["left"], piece["top"], piece["left"] + piece["width"], piece["top"] + piece["depth"]
    )
    if piece["shape"] == "rectangle":
        return frame
    return affinity.scale(frame.centroid.buffer(0.5), piece["width"], piece["depth"])


def measure(setup, width, depth, zone):
    """Checks the placement, and gives the coverage."""
    table, shapes = box(0, 0, width, depth), [outline(piece) for piece in setup["terrain"]]
    middle = (
        box(0, zone, width, depth - zone) if width >= depth else box(zone, 0, width - zone, depth)
    )
    scenery = union_all(shapes)
    assert scenery.area == pytest.approx(sum(shape.area for shape in shapes))  # no overlap
    assert scenery.difference(table).area < 1e-6
    for piece, shape in zip(setup["terrain"], shapes, strict=True):
        if piece["feature"] in ("intact bunkers", "minefields", "geysers"):
            assert shape.difference(middle).area < 1e-6
    tokens = [Point(geyser["x"], geyser["y"]).buffer(0.5) for geyser in setup["geysers"]]
    assert all(middle.contains(token) and not scenery.intersects(token) for token in tokens)
    assert not any(a.intersects(b) for a, b in combinations(tokens, 2))
    zones = union_all([outline(z | {"shape": "rectangle"}) for z in setup["deployment_zones"]])
    assert zones.symmetric_difference(table - middle).area == 0
    assert setup["coverage_percent"] == pytest.approx(100 * scenery.area / table.area, abs=0.15)
    return 100 * scenery.area / table.area


def features(table):
    return {piece["feature"] for piece in table.view["setup"]["terrain"]}


@pytest.mark.parametrize("type", COVERAGE)
@pytest.mark.parametrize(("width", "depth", "zone"), SIZES)
def test_pieces_cover_the_stated_share_and_keep_clear_of_each_other(type, width, depth, zone):
    size = {"width": width, "depth": depth, "deployment_depth": zone}
    for traits in (), ("ancient-battlefield",), ("ancient-battlefield", "inhabited"):
        seed = f"{type}/{width}/{len(traits)}"
        table = Table(
            "active-tectonics", *traits, type=type, seed=seed, geyser_die=6, table_size=size
        )
        setup = table.view["setup"]
        assert abs(measure(setup, width, depth, zone) - COVERAGE[type]) <= 1
        assert len(setup["geysers"]) == 5
        assert features(table) >= set(table.view["planet"]["scenery"]["features"])
        assert features(table) >= BATTLEFIELD if traits else not features(table) & BATTLEFIELD


def test_the_table_is_72_by_48_with_zones_12_deep_unless_told_otherwise():
    assert Table().view["setup"]["table_size"] == {"width": 72, "depth": 48, "deployment_depth": 12}
    assert Table(table_size={"depth": 24}).view["setup"]["table_size"]["deployment_depth"] == 8
    with pytest.raises(Invalid, match="at most 8 deep"):
        Table(table_size={"depth": 24, "deployment_depth": 12})


@pytest.mark.parametrize(
    ("traits", "colonized", "extra"),
    [
        ((), False, set()),
        (("mineral-rich",), False, set()),
        (("ancient-ruins",), False, {"ruins", "scrap"}),
        (("ancient-battlefield",), False, BATTLEFIELD),
        (("inhabited",), False, SETTLED),
        ((), True, SETTLED),
    ],
)
def test_a_planets_past_and_its_people_add_their_features(traits, colonized, extra):
    table = Table(*traits, type="swamp", planet={"colonized": colonized})
    assert features(table) == {"rivers", "marshes"} | extra


def joined(table, *wanted):
    pieces = table.view["setup"]["terrain"]
    return get_parts(union_all([outline(piece) for piece in pieces if piece["feature"] in wanted]))


@pytest.mark.parametrize(("width", "depth"), [(72, 48), (48, 72), (144, 72)])
def test_rivers_wind_between_the_long_edges_and_a_road_takes_their_bridges(width, depth):
    table = Table("inhabited", type="swamp", seed="a", table_size={"width": width, "depth": depth})
    rivers, (road,) = joined(table, "rivers", "bridges"), joined(table, "roads", "bridges")
    assert len(rivers) == (2 if width == 144 else 1)
    for way, run in (road, max(width, depth)), *((river, min(width, depth)) for river in rivers):
        left, top, right, bottom = way.bounds
        assert max(right - left, bottom - top) == run
        assert way.area < 0.8 * way.convex_hull.area


def test_a_bridge_needs_a_river_or_a_crevice():
    assert "bridges" not in features(Table("inhabited", type="desert"))
    table = Table("inhabited", type="ice")
    (bridge,) = joined(table, "bridges")
    assert sum(bridge.touches(crevice) for crevice in joined(table, "crevices")) == 2


def test_a_band_holds_the_points_that_its_outline_does():
    table = Table("inhabited", type="swamp")
    for piece, shown in zip(
        table.state.layout.terrain, table.view["setup"]["terrain"], strict=True
    ):
        if piece.outline:
            shape = outline(shown)
            for x, y in product(range(73), range(49)):
                assert piece.holds(x, y) == intersects_xy(shape, x, y)


def own_table(percent, pieces):
    scenery = {"features": [piece["feature"] for piece in pieces], "coverage_percent": percent}
    world = {"id": "jungle", "roll_from": 1, "roll_to": 100, "scenery": scenery}
    return PLANET_TABLE.read({"types": [world], "pieces": pieces}).value


@pytest.mark.parametrize(("single", "count"), [(False, 2), (True, 1)])
def test_a_single_river_gets_no_twin(single, count):
    river = {"feature": "rivers", "width": [2, 2], "crosses_table": True, "single": single}
    assert len(joined(Table(table=own_table(40, [river, {"feature": "hills"}])), "rivers")) == count


def test_a_bridge_cannot_be_single():
    with pytest.raises(Invalid, match="Make those `single`"):
        own_table(20, [{"feature": "a"}, {"feature": "b", "spans": ["a"], "single": True}])


INCHES = st.lists(st.integers(1, 48), min_size=2, max_size=2).map(sorted)
STYLES = st.fixed_dictionaries(
    {"shape": st.sampled_from(["oval", "rectangle"]), "length": INCHES, "width": INCHES}
)


@settings(max_examples=40)
@given(st.integers(0, 50), st.lists(STYLES, min_size=1, max_size=4), st.sampled_from(SIZES))
def test_a_users_own_pieces_of_any_size_cover_their_share(percent, styles, size):
    table = own_table(percent, [{"feature": f"f{i}", **style} for i, style in enumerate(styles)])
    named = dict(zip(("width", "depth", "deployment_depth"), size, strict=True))
    assert abs(measure(Table(table=table, table_size=named).view["setup"], *size) - percent) <= 2


@settings(max_examples=60)
@given(
    st.integers(0, 50),
    st.lists(INCHES, min_size=1, max_size=6),
    st.lists(st.sampled_from(["f0", "f1", "f2"]), unique=True, min_size=1),
    st.sampled_from(SIZES),
)
def test_a_users_own_rivers_roads_and_bridges_never_overlap(percent, widths, bridged, size):
    bands = [{"feature": f"f{i}", "width": w, "crosses_table": True} for i, w in enumerate(widths)]
    bridge = {"feature": "bridges", "shape": "rectangle", "width": widths[0], "spans": bridged}
    table = own_table(percent, [*bands, bridge, {"feature": "hills"}])
    named = dict(zip(("width", "depth", "deployment_depth"), size, strict=True))
    assert abs(measure(Table(table=table, table_size=named).view["setup"], *size) - percent) <= 2


def test_scenery_that_cannot_fit_is_reported_as_it_is():
    table = own_table(50, [{"feature": "minefields", "outside_deployment": True}])
    battle = Table(table=table, table_size={"deployment_depth": 20})
    assert measure(battle.view["setup"], 72, 48, 20) < 17
    assert "calls for 50%, but no more" in battle.log[0].shown["everyone"]["text"]


@pytest.mark.parametrize("seed", "abcde")
def test_a_desert_has_one_oasis(seed):
    terrain = Table(type="desert", seed=seed).view["setup"]["terrain"]
    assert [piece["feature"] for piece in terrain].count("oasis") == 1


def test_a_seed_gives_the_same_table_in_every_release():
    """Recorded from the first release, since `gravline verify` lays old tables out again."""
    digest, kept = hashlib.sha256(), ("feature", "left", "top", "width", "depth", "outline")
    pasts = (), ("inhabited",), ("ancient-battlefield", "active-tectonics")
    for type, traits, (width, depth) in product(COVERAGE, pasts, [(72, 48), (24, 30), (144, 72)]):
        size = {"width": width, "depth": depth}
        setup = Table(*traits, type=type, seed=type, table_size=size).view["setup"]
        pieces = [[piece[name] for name in kept] for piece in setup["terrain"]]
        digest.update(msgspec.json.encode([pieces, setup["geysers"]]))
    assert digest.hexdigest()[:16] == "2498dd29dece0778"

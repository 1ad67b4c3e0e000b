"""Draws docs/images/ with Gravline's own renderer: `python docs/make_images.py [NAME...]`."""

import io
import sys
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import MAP
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.pictures.board.maps import map_svg
from service.formats.pictures.board.pieces import Counter
from service.formats.pictures.board.sight import seen_from
from service.formats.pictures.campaign import campaign_svg
from service.formats.pictures.game import view_svg
from service.formats.pictures.raster import png
from service.formats.pictures.svg import document, placed
from service.operations.play.campaigns import CAMPAIGN
from service.operations.play.local_games import BuiltIns, LocalGame
from service.operations.simulations.plans import Simulator, planned
from service.rules.campaign.commands import EndTurn, RecordedCommand, Spend
from service.rules.campaign.events import LEDGER_EVENTS
from service.rules.campaign.fights import StartFight
from service.rules.campaign.planets import Colonize, Explore
from service.rules.campaign.state import Stakes
from service.rules.dice import streams
from service.rules.editions import SECOND
from service.rules.hexes import Hex, Layout
from service.rules.log import EVERYONE, REFEREE
from service.rules.mapgen.tiles import Tile, compose
from service.rules.playthrough import Playthrough
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board, HexMap

IMAGES = Path(__file__).parent / "images"
DEMO = built_ins(MAP)["demo"].value


def board(map: HexMap, chart: str) -> Board:
    return Board(map, built_ins(CHART)[chart].value)


def two_worlds() -> str:
    firer, target, ew = Hex(8, 7), Hex(31, 7), 4
    panels = []
    for chart, title in (("F", "On an ice world"), ("H", "The same map on a hothouse world")):
        world = board(DEMO, chart)
        seen = seen_from(Sight(world, Hexside.DEFENDER), firer, ew)
        line = Sight(world, Hexside.DEFENDER).line(firer, target, ew)
        verdict = "is detected" if line.detected else "is hidden"
        panels.append(
            map_svg(
                world,
                title=title,
                caption=f"Tank A sees {len(seen)} hexes. B, {line.distance} hexes away, {verdict}.",
                shading=seen,
                line=line,
                counters=[Counter(firer, "A", 0), Counter(target, "B", 1)],
                width=540,
            )
        )
    return sheet(panels, columns=2, zoom=1.7)


def sight_line() -> str:
    world, firer, ew = board(DEMO, "T"), Hex(3, 8), 3
    line = Sight(world, Hexside.DEFENDER).line(firer, Hex(33, 3), ew)
    return map_svg(world, shading=seen_from(Sight(world, Hexside.DEFENDER), firer, ew), line=line)


def hills() -> str:
    world, firer, ew = board(built_ins(MAP)["classic-hills"].value, "classic-hills"), Hex(3, 4), 3
    sight = Sight(world, Hexside.DEFENDER)
    line = sight.line(firer, Hex(12, 2), ew)
    return map_svg(world, shading=seen_from(sight, firer, ew), line=line, width=1000)


def game() -> str:
    play = LocalGame.start({"scenario": "classic-odds", "seed": "docs"})
    return view_svg(play.rules.board_in(play.state), play.rules.ruleset, play.view(REFEREE), 1000)


def layouts() -> str:
    shifts = ("Odd rows", "Even rows", "Odd columns", "Even columns")
    panels = []
    for layout, shifted in zip(Layout, shifts, strict=True):
        rows = tuple(
            tuple(
                ("shifted",) if (row if layout.pointy else col) % 2 != layout.even else ("plain",)
                for col in range(6)
            )
            for row in range(4)
        )
        caption = f"{shifted} are pushed {'right' if layout.pointy else 'down'}."
        map = HexMap(layout.value, layout, Hex(0, 0), rows)
        panels.append(map_svg(map, caption=caption, width=340))
    return sheet(panels, columns=2, zoom=1.5)


def generated_maps() -> str:
    worlds = (("temperate", "T"), ("swamp", "T"), ("desert", "D"), ("volcano", "M"))
    maps = [(generate_map("ganymede", 36, 16, Layout.ODD_R, kind), chart) for kind, chart in worlds]
    return sheet([map_svg(board(*each), width=620) for each in maps], columns=2, zoom=1.25)


def tiles() -> str:
    six = [Tile(built_ins(MAP)[f"tile-{n}"].value, turned=False) for n in range(1, 7)]
    return map_svg(board(compose("Tiles 1 to 6", [six[:3], six[3:]]), "D"), width=1100)


def campaign() -> str:
    names = {"red": "Red Corsairs", "blue": "Blue Lancers", "green": "Verdant League"}
    factions = [{"id": id, "name": name, "balance": 10} for id, name in names.items()]
    rules, dice = CAMPAIGN.rules({"table": built_ins(PLANET_TABLE)["standard"]}), streams("rim")
    setup = {"name": "The Rim", "factions": factions, "edition": SECOND}
    play = Playthrough(rules, dice, rules.begin(setup, dice))
    commands: list[RecordedCommand] = [Explore()] * 9
    for number, faction in enumerate(["red", "blue", "green", "green", "blue", "blue"], 1):
        commands += [Colonize(f"p{number}", faction), Spend(faction=faction, amount=4), EndTurn()]
    commands.append(StartFight("game", "game-1", "p1", ("red", "blue"), Stakes(planet=True, gu=3)))
    events = [*play.opening, *(event for each in commands for event in play.give(REFEREE, each))]
    view = rules.view(play.state, REFEREE) | {"status": "playing"}
    return campaign_svg(view, [e.shown[EVERYONE] for e in events if e.type in LEDGER_EVENTS])


def five_worlds() -> str:
    request = {"scenario": "blind-hunt", "games": 200, "charts": list("TMFHD"), "seed": "five"}
    simulation = planned(BuiltIns(), request)
    simulator = Simulator(simulation.plan, simulation.lineup.seed)
    return simulator.picture(simulation.lineup, simulator.batch(range(simulation.lineup.total)))


def sheet(panels: list[str], columns: int, zoom: float) -> str:
    roots = [ElementTree.fromstring(panel) for panel in panels]
    width = int(roots[0].attrib["width"]) * zoom
    parts, top = [], 0.0
    for start in range(0, len(panels), columns):
        row = slice(start, start + columns)
        parts += [placed(panel, n * width, top, zoom) for n, panel in enumerate(panels[row])]
        top += max(int(root.attrib["height"]) for root in roots[row]) * zoom
    return document(round(columns * width), round(top), parts, title="Gravline")


def main() -> None:
    pictures = (
        two_worlds,
        sight_line,
        hills,
        game,
        layouts,
        generated_maps,
        tiles,
        five_worlds,
        campaign,
    )
    for draw in pictures:
        if sys.argv[1:] and draw.__name__ not in sys.argv:
            continue
        picture = Image.open(io.BytesIO(png(draw()))).convert("RGB")
        # A palette makes the file a third of the size.
        packed = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        packed.save(IMAGES / f"{draw.__name__.replace('_', '-')}.png", optimize=True)


if __name__ == "__main__":
    main()

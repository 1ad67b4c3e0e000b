"""A campaign: each faction's GU over the turns, and its planets by owner."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import ceil

from service.formats.pictures import svg
from service.formats.pictures.board.pieces import SIDES, counter, side_color, side_places
from service.formats.pictures.page import EM, Block, Entry, legend, page, subtitle, tiled
from service.formats.pictures.svg import FAINT_INK, INK, MAX_SIDE, WHITE, named, path, placed, text
from service.json_values import Json
from service.rules.chat import counted

_NARROWEST, _WIDEST = 540, 1200  # outside these widths, the layout is scaled
_OWNER, _CARD, _ROW = 256, 220, 64  # the owner's column, then cards in rows
_AXIS, _TALL, _TICK = 64, 260, 66
_MOST_POINTS = 200  # on one line
_DASHES = None, "10 7", "1 7"  # for each time round the colors
_RULE, _PANEL, _ALARM = "#d9dbe0", "#eeebe3", "#b3261e"
_Lines = dict[int, list[int]]  # each faction's balances, by its place among the colors


def campaign_svg(view: Json, ledger: Iterable[Json], width: int | None = None) -> str:
    """From a campaign's view, and the ledger that leads to it."""
    wide = _layout_width(view, width or _WIDEST)
    room = wide - 2 * EM
    fights = [fight for fight in view["fights"] if fight["status"] == "playing"]
    facts = ["Over" if view["status"] == "finished" else f"Turn {view['turn']}"]
    facts.append(counted(len(view["planets"]), "planet"))
    if fights:
        pots = sum(fight["pot"] for fight in fights)
        facts.append(f"{counted(len(fights), 'fight')} under way, with {pots:,} GU at stake")
    places = side_places([faction["id"] for faction in view["factions"]])
    factions = {places[faction["id"]]: faction for faction in view["factions"]}
    lines = _balances(factions, view["turn"], ledger)
    signs = {n: [placed(_line("M-12 0h30", n), 0, 0, 2), counter(n)] for n in factions}
    key = [Entry(signs[n], f"{each['name']}: {lines[n][-1]:,}") for n, each in factions.items()]
    at_stake = {fight["planet"] for fight in fights if fight["stakes"]["planet"]}
    blocks = [
        *_bands(view, factions, room, at_stake),
        subtitle("GU at the end of each turn"),
        (placed(_chart(view, lines, room - _AXIS - 44), _AXIS, 20), _TALL + 60),
        legend(key, room, 15, widest=room),
    ]
    return page(view["name"], " · ".join(facts), blocks, wide, width)


def _layout_width(view: Json, width: int) -> int:
    """A narrow picture has fewer cards in a row, unless that could make it too tall."""
    wide = min(max(width, _NARROWEST), _WIDEST)
    tallest = 500 + _ROW * len(view["planets"]) + (_ROW + 50) * len(view["factions"])
    return wide if tallest * width / wide <= MAX_SIDE else _WIDEST


def _bands(view: Json, factions: dict[int, Json], room: int, at_stake: set[str]) -> Iterator[Block]:
    """A band of planets for each owner."""

    def band(id: str | None, sign: str, color: str, name: str, note: str) -> Block:
        held = [planet for planet in view["planets"] if planet["owner"] == id]
        cards = [_card(planet, color, planet["id"] in at_stake) for planet in held]
        drawn, high = tiled(cards or [""], (room - _OWNER) // _CARD, _CARD, _ROW)
        owner = placed(sign, 30, 44, 0.6) + named(58, 40, name, note, 17, _OWNER - 66)
        panel = svg.rect(0, 8, room, high + 8, _PANEL, rx=8)
        return [panel, owner, placed(drawn, _OWNER, 44)], high + 16

    for n, faction in factions.items():
        books = f"{faction['balance']:,} GU, {faction['income']:+,} a turn"
        books = "Retired" if faction["retired"] else books
        yield band(faction["id"], counter(n), side_color(n), faction["name"], books)
    if any(planet["owner"] is None for planet in view["planets"]):
        yield band(None, "", FAINT_INK, "Unclaimed", "These pay no one")


def _card(planet: Json, color: str, at_stake: bool) -> Iterator[str]:
    """A globe with the planet's yield on it, with its words to the right."""
    gives = f"+{planet['endowment']['tons_per_turn']}"
    yield svg.element("circle", cx=24, r=22, fill=color)
    yield placed(svg.centered(gives, 17, WHITE, 36), 24, 0)
    kind = f"{planet['id']} · {planet['type'].replace('-', ' ')}"
    news = " · ".join(["at stake"] * at_stake + ["Stargate"] * planet.get("stargate", False))
    yield named(54, -11 if news else -3, planet["name"], kind, 15, _CARD - 64)
    if news:
        yield text(54, 24, news, 13, bold=True, fill=_ALARM if at_stake else INK)


def _balances(factions: dict[int, Json], turns: int, ledger: Iterable[Json]) -> _Lines:
    """Each faction's balance at each turn. An undo's entries cancel those of the turn undone."""
    sums = Counter[tuple[str, int]]()
    for entry in ledger:
        match entry:  # an imported ledger may hold entries of any shape
            case {"faction": str(id), "turn": int(turn), "amount": int(gu)} if abs(gu) < 2**63:
                sums[id, turn] += gu
    played = range(1, turns + 1)
    return {n: [*accumulate(sums[x["id"], turn] for turn in played)] for n, x in factions.items()}


def _short(gu: int) -> str:
    for size, letter in (10**12, "T"), (10**9, "G"), (10**6, "M"), (1000, "k"):
        if abs(gu) >= size:
            return f"{gu / size:g}{letter}"
    return str(gu)


def _chart(view: Json, lines: _Lines, plot: int) -> Iterator[str]:
    last = view["turn"]
    highest, lowest = max(1, *map(max, lines.values())), min(0, *map(min, lines.values()))
    step = svg.round_step(6, highest - lowest)
    top, bottom = ceil(highest / step) * step, lowest // step * step

    def x(turn: int) -> int:
        return round(plot * (turn - 1) / (last - 1)) if last > 1 else plot

    def y(gu: int) -> int:
        return round(_TALL * (top - gu) / (top - bottom))

    for gu in range(bottom, top + 1, step):
        yield path(f"M0 {y(gu)}h{plot}", stroke=_RULE if gu else FAINT_INK)
        yield text(-14, y(gu) + 5, _short(gu), 14, text_anchor="end")
    every = svg.round_step(plot // _TICK, last)
    ticks = {turn: str(turn) for turn in range(every, last - every // 2, every)}
    now = f"{last}" if view["status"] == "finished" else f"{last}, so far"
    for turn, words in (ticks | {last: now}).items():
        yield text(x(turn), _TALL + 28, words, 14, text_anchor="middle")
    turns = sorted({*range(1, last, ceil(last / _MOST_POINTS)), last})
    for n, line in lines.items():
        points = [(x(turn), y(line[turn - 1])) for turn in turns]
        yield _line("M" + "L".join(f"{across} {down}" for across, down in points), n)
        for point in points if every == 1 else points[-1:]:
            yield placed(counter(n), *point, 0.26)


def _line(route: str, place: int) -> str:
    return path(route, "none", side_color(place), 3, stroke_dasharray=_DASHES[place // len(SIDES)])

"""A campaign: each faction's GU over the turns, and its planets by owner."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import ceil

from service.formats.pictures.counters import counter, side_color
from service.formats.pictures.frame import round_step
from service.formats.pictures.svg import (
    FAINT_INK,
    INK,
    MAX_SIDE,
    WHITE,
    centered,
    element,
    fitted,
    heading,
    line_of,
    path,
    placed,
    scaled_document,
    text,
)
from service.json_values import Json
from service.rules.chat import counted

_NARROWEST, _WIDEST = 540, 1200  # outside these widths, the layout is scaled
_MARGIN, _TOP = 32, 104
_OWNER, _CARD, _ROW = 256, 220, 64  # the owner's column, then cards in rows
_AXIS, _LABEL_ROW, _TICK = 64, 24, 66
_MOST_POINTS = 200  # on one line
_DASHES = None, "10 7", "1 7", "12 6 1 6"  # for each further eight factions, as colors repeat
_RULE, _PANEL, _ALARM = "#d9dbe0", "#eeebe3", "#b3261e"


def campaign_svg(view: Json, ledger: Iterable[Json], width: int | None = None) -> str:
    """From a campaign's view, and the ledger that leads to it."""
    wide = _layout_width(view, width or _WIDEST)
    title, room = view["name"], wide - 2 * _MARGIN
    across = (room - _OWNER) // _CARD
    fights = [fight for fight in view["fights"] if fight["status"] == "playing"]
    facts = ["Over" if view["status"] == "finished" else f"Turn {view['turn']}"]
    facts.append(counted(len(view["planets"]), "planet"))
    if fights:
        pots = sum(fight["pot"] for fight in fights)
        facts.append(f"{counted(len(fights), 'fight')} under way, with {pots:,} GU at stake")
    parts = [
        heading(_MARGIN, 44, title, 26, room),
        line_of(_MARGIN, 72, " · ".join(facts), 16, room, FAINT_INK),
    ]
    y, at_stake = _TOP, {fight["planet"] for fight in fights if fight["stakes"]["planet"]}
    for owner, color, planets in _owners(view):
        deep = max(1, ceil(len(planets) / across)) * _ROW + 8
        band = [element("rect", width=room, height=deep, rx=8, fill=_PANEL), owner]
        for n, planet in enumerate(planets):
            card = _card(planet, color, planet["id"] in at_stake)
            band.append(placed(card, _OWNER + n % across * _CARD, n // across * _ROW + 36))
        parts.append(placed("".join(band), _MARGIN, y))
        y += deep + 8
    tall = max(260, _LABEL_ROW * len(view["factions"]))
    parts += [
        text(_MARGIN, y + 32, "GU at the end of each turn", font_size=18, font_weight="bold"),
        placed(
            "".join(_chart(view, ledger, round(0.9 * wide) - 280, tall)), _MARGIN + _AXIS, y + 60
        ),
    ]
    return scaled_document(wide, y + tall + 120, parts, title=title, width=width)


def _layout_width(view: Json, width: int) -> int:
    """A narrow picture has fewer cards in a row, unless that could make it too tall."""
    wide = min(max(width, _NARROWEST), _WIDEST)
    tallest = 500 + _ROW * len(view["planets"]) + (_ROW + 8 + _LABEL_ROW) * len(view["factions"])
    return wide if tallest * width / wide <= MAX_SIDE else _WIDEST


def _owners(view: Json) -> Iterator[tuple[str, str, list[Json]]]:
    """Each band's heading, color and planets."""
    held = defaultdict(list)
    for planet in view["planets"]:
        held[planet["owner"]].append(planet)
    for n, faction in enumerate(view["factions"]):
        books = f"{faction['balance']:,} GU, {faction['income']:+,} a turn"
        owner = placed(counter(n), 30, 36, 0.6) + _owner(faction["name"], books)
        yield owner, side_color(n), held[faction["id"]]
    if held[None]:
        yield _owner("Unclaimed", "These pay no one"), FAINT_INK, held[None]


def _owner(name: str, note: str) -> str:
    room = _OWNER - 66
    return heading(58, 32, name, 17, room) + line_of(58, 53, note, 14, room, FAINT_INK)


def _card(planet: Json, color: str, at_stake: bool) -> str:
    """A globe with the planet's yield on it, with its words to the right."""
    gives, room = f"+{planet['endowment']['tons_per_turn']}", _CARD - 64
    globe = element("circle", r=22, fill=color) + centered(gives, min(17, 45 / len(gives)), WHITE)
    kind = f"{planet['id']} · {planet['type'].replace('-', ' ')}"
    news = " · ".join(["at stake"] * at_stake + ["Stargate"] * planet.get("stargate", False))
    y = -11 if news else -3
    parts = [
        placed(globe, 24, 0),
        heading(54, y, planet["name"], 15, room),
        line_of(54, y + 18, kind, 13, room, FAINT_INK),
    ]
    if news:
        ink = _ALARM if at_stake else INK
        parts.append(text(54, y + 35, news, font_size=13, font_weight="bold", fill=ink))
    return "".join(parts)


def _balances(view: Json, ledger: Iterable[Json]) -> list[list[int]]:
    """Each faction's balance at each turn. An undo's entries cancel those of the turn undone."""
    sums = Counter[tuple[str, int]]()
    for entry in ledger:
        match entry:  # an imported ledger may hold entries of any shape
            case {"faction": str(id), "turn": int(turn), "amount": int(gu)} if abs(gu) < 2**63:
                sums[id, turn] += gu
    turns = range(1, view["turn"] + 1)
    return [list(accumulate(sums[each["id"], turn] for turn in turns)) for each in view["factions"]]


def _short(gu: int) -> str:
    for size, letter in (10**12, "T"), (10**9, "G"), (10**6, "M"), (1000, "k"):
        if gu >= size:
            return f"{gu / size:g}{letter}"
    return str(gu)


def _chart(view: Json, ledger: Iterable[Json], plot: int, tall: int) -> Iterator[str]:
    lines, last = _balances(view, ledger), view["turn"]
    highest = max(1, *map(max, lines))
    step = round_step(6, highest)
    top = ceil(highest / step) * step

    def x(turn: int) -> int:
        return round(plot * (turn - 1) / (last - 1)) if last > 1 else plot

    def y(gu: int) -> int:
        return round(tall * (1 - gu / top))

    for gu in range(0, top + 1, step):
        yield path(f"M0 {y(gu)}h{plot}", stroke=_RULE if gu else FAINT_INK)
        yield text(-14, y(gu) + 5, _short(gu), font_size=14, text_anchor="end")
    every = round_step(plot // _TICK, last)
    ticks = {turn: str(turn) for turn in range(every, last - every // 2, every)}
    now = f"{last}" if view["status"] == "finished" else f"{last}, so far"
    for turn, words in (ticks | {last: now}).items():
        yield text(x(turn), tall + 28, words, font_size=14, text_anchor="middle")
    turns = sorted({*range(1, last, ceil(last / _MOST_POINTS)), last})
    labels = _spread([y(line[-1]) for line in lines], tall)
    for n, (faction, line) in enumerate(zip(view["factions"], lines, strict=True)):
        color, points = side_color(n), [(x(turn), y(line[turn - 1])) for turn in turns]
        route = "M" + "L".join(f"{across} {down}" for across, down in points)
        dashes = _DASHES[n // 8]
        yield element(
            "path", d=route, fill="none", stroke=color, stroke_width=3, stroke_dasharray=dashes
        )
        for point in points if every == 1 else points[-1:]:
            yield placed(counter(n), *point, 0.26)
        yield path(f"M{plot + 8} {points[-1][1]}L{plot + 36} {labels[n]}", stroke=color)
        yield placed(counter(n), plot + 48, labels[n], 0.34)
        words = f"{fitted(faction['name'], 14, 120)}: {line[-1]:,}"
        yield text(plot + 64, labels[n] + 5, words, font_size=14)


def _spread(wanted: list[int], bottom: int) -> dict[int, int]:
    """By index, a height for each label near the one wanted, with none on top of another."""
    order, places = sorted(range(len(wanted)), key=wanted.__getitem__), {}
    free = 0
    for rank, n in enumerate(order):
        lowest = bottom - (len(order) - 1 - rank) * _LABEL_ROW
        places[n] = min(max(wanted[n], free), lowest)
        free = places[n] + _LABEL_ROW
    return places

"""Stored scenarios: checking one, listing them whole, and making one portable."""

from typing import Any

from service.errors import Invalid, NotFound
from service.formats.documents.document import DocumentKind
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.games.scenarios import SCENARIO
from service.json_values import Json
from service.operations.documents import documents
from service.operations.documents.library import Library
from service.operations.play.games import GAME, rules_for
from service.rules.dice import streams

PAGE_BYTES = 4 * 2**20


def checked(library: Library, sent: Any) -> Json:
    """Start a game from it and throw that away, so that faults are worded as a game's are."""
    scenario = SCENARIO.read(sent).json()
    _, setup, pinned = GAME.prepare(library, scenario)
    rules_for(pinned).begin(GAME.for_rules(setup), streams("trial"))
    return scenario


def listed(library: Library, cursor: str | None, limit: int) -> Json:
    """List games that are ready to play

    Start one by its id, or post any item to /v1/games as it is. A read token gets only built-ins.
    """
    page = documents.listed(library, SCENARIO, cursor, limit)
    items, size = list[Json](), 0
    for summary in page["items"]:
        if size > PAGE_BYTES:  # items are whole scenarios, so a page of large ones ends early
            return listed(library, cursor, len(items))
        try:
            document = library.get(SCENARIO, summary["id"])
        except NotFound:  # deleted a moment ago
            continue
        items.append(summary | document.json())
        size += len(document.body)
    return page | {"items": items}


def spelled_out(library: Library, scenario: Json) -> Json:
    """With stored documents in place of their ids. Every host has the built-in ones."""
    whole = _inlined(library, scenario, dict(GAME.slots))
    if isinstance(planet := whole.get("planet"), dict):
        whole["planet"] = _inlined(library, planet, {"table": PLANET_TABLE})
        chart = _inlined(library, planet, {"chart": GAME.slots["chart"]}).get("chart")
        if isinstance(chart, dict):  # a planet can name its chart only by id
            whole.setdefault("chart", chart)
    return whole


def _inlined(library: Library, holder: Json, kinds: dict[str, DocumentKind[Any]]) -> Json:
    whole = dict(holder)
    for field, kind in kinds.items():
        reference, built_ins = holder.get(field), library.service.built_ins.get(kind.name, {})
        if isinstance(reference, str) and reference.lower() not in built_ins:
            try:
                whole[field] = library.get(kind, reference).named(None, None).json()
            except NotFound as missing:
                detail = f"The scenario's {kind.name} cannot be spelled out. {missing.detail}"
                raise Invalid(detail, code="unknown_name", pointer="/inline") from None
    return whole

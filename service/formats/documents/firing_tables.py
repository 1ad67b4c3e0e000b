"""A ruleset's firing table, by difference, by ratio or as a pool of dice."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

from service import limits
from service.errors import Invalid, quoted, require_distinct
from service.formats.documents.document import require_all_known, require_rising, values_at
from service.formats.fields import Bool, Choice, Int, List, Name, Nested, RollField, Text
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.combat.ruleset import Column, FiringTable, HitEffect, Ratio, Result, ResultRow
from service.rules.dice import HIGHEST_TOTAL, Roll

_COLUMNS = "/firing_table/columns"
_MOST_EFFECTS = 8  # in one result
_MOST_FACES = 6  # of a pool's dice, which keeps the odds' denominators exact in JavaScript
_HEADINGS = {"difference": "differential", "ratio": "ratio", "pool": "class"}
_shared_result = lru_cache(maxsize=256)(Result.of)  # most cells of a table are alike
_PART = r"\s*([1-9][0-9]?(?:\.[0-9]{1,2})?)\s*"


class RatioField(Text):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        match = re.fullmatch(f"{_PART}[:-]{_PART}", super()._deserialize(value, attr, data))
        if not match:
            raise ValidationError("Write attack to defense as in `3:2`, with numbers from 1 to 99.")
        return f"{match[1]}:{match[2]}"


class EffectsField(Field[str | list[str]]):
    """One effect's id, or a list of them."""

    def __init__(self) -> None:
        self._one, self._several = Name(), List(Name(), _MOST_EFFECTS, fewest=1)
        one = {"type": "string", "minLength": 1, "maxLength": limits.ID_LENGTH}
        several = {"type": "array", "items": one, "minItems": 1, "maxItems": _MOST_EFFECTS}
        super().__init__(
            required=True,
            error_messages=self._one.error_messages,
            metadata={"description": self.__doc__, "oneOf": [one, several]},
        )

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return (self._several if isinstance(value, list) else self._one).deserialize(value)


class HitResultSchema(Schema):
    up_to = Int(-limits.VALUE, HIGHEST_TOTAL, "The highest score for it. The last has none.")
    effect = EffectsField()


def results_field(description: str) -> List:
    return List(Nested(HitResultSchema), 50, description, fewest=1)


class FiringColumnSchema(Schema):
    """A `differential`, a `ratio` or a `class`, as the table goes `by`; and `hits` or `results`."""

    differential = Int(-limits.VALUE, limits.VALUE)
    ratio = RatioField(20, "The lowest attack to defense that uses it.", "3:2")
    hits = List(Int(1, HIGHEST_TOTAL), HIGHEST_TOTAL, "The totals that hit.")
    results = results_field("For each total, in rising order. An effect on the target is a hit.")
    target_class = Name(
        "In a pool, the targets that it serves. Without it: all others.",
        data_key="class",
        attribute="class",
    )


class FiringTableSchema(Schema):
    dice = RollField(required=True)
    by = Choice(_HEADINGS, "What picks the column, or a `pool` of dice. Default: `difference`.")
    counts_ew = Bool("Whether EW is part of the differential. Default: true, for a `difference`.")
    below_first = Choice(
        ("first", "none"), "What a shot below the first column uses: that (default), or no shot."
    )
    columns = List(
        Nested(FiringColumnSchema),
        2 * limits.VALUE + 1,
        "Differentials have no gaps. The last column also serves all beyond it.",
        fewest=1,
        required=True,
    )


def firing_table(
    table: Json, effects: Mapping[str, HitEffect], classes: Sequence[str]
) -> FiringTable:
    roll, entries, by = Roll.read(table["dice"]), table["columns"], table.get("by", "difference")
    _require_headings(entries, by)
    if by == "pool":
        _require_pool(table, roll)
    columns = [_column(x, roll, effects, at) for at, x in values_at(entries, "*", _COLUMNS)]
    ratios = [_ratio(entry["ratio"]) for entry in entries if by == "ratio"]
    numbers = range(len(entries)) if by == "pool" else _numbers(entries, ratios)
    return FiringTable(
        roll,
        dict(zip(numbers, columns, strict=True)),
        sorted(ratios),
        _columns_by_class(entries, classes) if by == "pool" else {},
        counts_ew=table.get("counts_ew", True),
        fires_below_first=table.get("below_first") != "none",
    )


def read_results(
    rows: list[Json], effects: Mapping[str, HitEffect], pointer: str
) -> tuple[ResultRow, ...]:
    results = [_result(x["effect"], effects, f"{pointer}/{i}/effect") for i, x in enumerate(rows)]
    require_rising(rows, pointer)
    return tuple(ResultRow(row.get("up_to"), x) for row, x in zip(rows, results, strict=True))


def _result(given: str | list[str], effects: Mapping[str, HitEffect], pointer: str) -> Result:
    ids = dict([(pointer, given)] if isinstance(given, str) else values_at(given, "*", pointer))
    require_all_known("effect", ids.items(), effects)
    return _shared_result(tuple(effects[id] for id in ids.values()))


def _require_headings(entries: list[Json], by: str) -> None:
    heading = _HEADINGS[by]
    for pointer, entry in values_at(entries, "*", _COLUMNS):
        if heading not in entry and by != "pool":
            detail = f"The table goes `by` {by}, so give each column a `{heading}`."
            raise Invalid(detail, pointer=f"{pointer}/{heading}")
        if other := next((x for x in _HEADINGS.values() if x != heading and x in entry), None):
            detail = f"The table goes `by` {by}, so a column has no `{other}`."
            raise Invalid(detail, pointer=f"{pointer}/{other}")


def _require_pool(table: Json, roll: Roll) -> None:
    if roll.number > 1 or roll.sides > _MOST_FACES:
        detail = f"Give one die of the pool, with at most {_MOST_FACES} faces, as in `1d6`."
        raise Invalid(detail, pointer="/firing_table/dice")
    if table.get("counts_ew"):
        raise Invalid("A pool never counts EW. Leave this out.", pointer="/firing_table/counts_ew")
    if table.get("below_first") == "first":
        detail = "A pool with no dice is no shot. Leave this out."
        raise Invalid(detail, pointer="/firing_table/below_first")
    for i, entry in enumerate(table["columns"]):
        if "results" not in entry:
            detail = "Give `results`: what each face of a pool's dice does."
            raise Invalid(detail, pointer=f"{_COLUMNS}/{i}/results")


def _numbers(entries: list[Json], ratios: list[Ratio]) -> list[int]:
    heading = "ratio" if ratios else "differential"
    values = [ratio.value for ratio in ratios] or [entry["differential"] for entry in entries]
    require_distinct("column", ((f"{_COLUMNS}/{i}/{heading}", x) for i, x in enumerate(values)))
    numbers = [sorted(ratios).index(ratio) for ratio in ratios] or [int(x) for x in values]
    if gaps := set(range(min(numbers), max(numbers))).difference(numbers):
        raise Invalid(f"The column for differential {min(gaps):+} is missing.", pointer=_COLUMNS)
    return numbers


def _columns_by_class(entries: list[Json], classes: Sequence[str]) -> dict[str, int]:
    require_all_known("class", values_at(entries, "*/class", _COLUMNS), classes)
    numbers: dict[str | None, int] = {}
    for i, entry in enumerate(entries):
        if numbers.setdefault(name := entry.get("class"), i) != i:
            detail = f"{_COLUMNS}/{numbers[name]} serves these targets. Give another `class`."
            raise Invalid(detail, code="listed_twice", pointer=f"{_COLUMNS}/{i}/class")
    for name in classes:
        if name not in numbers and None not in numbers:
            detail = f"No column serves {quoted(name)}. Add one for it, or one with no `class`."
            raise Invalid(detail, pointer=_COLUMNS)
    return {name: numbers[name if name in numbers else None] for name in classes}


def _ratio(label: str) -> Ratio:
    attack, defense = map(Fraction, label.split(":"))
    return Ratio(attack / defense, label)


def _column(entry: Json, roll: Roll, effects: Mapping[str, HitEffect], pointer: str) -> Column:
    if ("hits" in entry) == ("results" in entry):
        raise Invalid("Give `hits` or `results`, and not both.", pointer=f"{pointer}/hits")
    totals = range(roll.number, roll.number * roll.sides + 1)
    for here, total in values_at(
        entry, "hits/*" if "hits" in entry else "results/*/up_to", pointer
    ):
        if total not in totals:
            raise Invalid(f"{roll} cannot total {total}.", pointer=here)
    if "hits" in entry:
        return Column(frozenset(entry["hits"]))
    results = read_results(entry["results"], effects, f"{pointer}/results")
    tops = [totals.start - 1, *(row.up_to or totals[-1] for row in results)]
    spans = zip(results, pairwise(tops), strict=True)
    hits = (n for row, (low, top) in spans if row.result.hits for n in range(low + 1, top + 1))
    return Column(frozenset(hits), results)

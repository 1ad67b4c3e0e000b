"""A ruleset's firing table, by difference or by ratio."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from marshmallow import ValidationError

from service import limits
from service.errors import Invalid, require_distinct, require_known
from service.formats.documents.document import require_rising
from service.formats.fields import (
    HIGHEST_TOTAL,
    Bool,
    Choice,
    Int,
    List,
    Name,
    Nested,
    RollField,
    Text,
    read_roll,
)
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.combat.ruleset import NO_EFFECT, Column, FiringTable, HitEffect, Ratio, ResultRow
from service.rules.dice import Roll, result_for

_COLUMNS = "/firing_table/columns"
_PART = r"\s*([1-9][0-9]?(?:\.[0-9]{1,2})?)\s*"


class RatioField(Text):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        match = re.fullmatch(f"{_PART}[:-]{_PART}", super()._deserialize(value, attr, data))
        if not match:
            raise ValidationError("Write attack to defense as in `3:2`, with numbers from 1 to 99.")
        return f"{match[1]}:{match[2]}"


class HitResultSchema(Schema):
    up_to = Int(-limits.VALUE, HIGHEST_TOTAL, "The highest score for it. The last has none.")
    effect = Name(required=True)


def results_field(description: str) -> List:
    return List(Nested(HitResultSchema), 50, description, fewest=1)


class FiringColumnSchema(Schema):
    """A `differential` or a `ratio`, as the table goes `by`; and `hits` or `results`."""

    differential = Int(-limits.VALUE, limits.VALUE)
    ratio = RatioField(20, "The lowest attack to defense that uses it.", "3:2")
    hits = List(Int(1, HIGHEST_TOTAL), HIGHEST_TOTAL, "The totals that hit.")
    results = results_field("The effect of each total, in rising order. Any but `none` is a hit.")


class FiringTableSchema(Schema):
    dice = RollField(required=True)
    by = Choice(("difference", "ratio"), "What picks the column. Default: `difference`.")
    counts_ew = Bool("Whether EW is part of the differential. Default: true. A ratio never has it.")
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


def firing_table(table: Json, effects: Mapping[str, HitEffect]) -> FiringTable:
    roll, entries = read_roll(table["dice"]), table["columns"]
    by_ratio = table.get("by") == "ratio"
    heading, other = ("ratio", "differential") if by_ratio else ("differential", "ratio")
    for i, entry in enumerate(entries):
        if heading not in entry or other in entry:
            by = table.get("by", "difference")
            detail = (
                f"The table goes `by` {by}, so give each column a `{heading}` and no `{other}`."
            )
            raise Invalid(detail, pointer=f"{_COLUMNS}/{i}/{heading}")
    columns = [_column(entry, roll, effects, f"{_COLUMNS}/{i}") for i, entry in enumerate(entries)]
    ratios = [_ratio(entry["ratio"]) for entry in entries if by_ratio]
    values = [ratio.value for ratio in ratios] or [entry["differential"] for entry in entries]
    require_distinct("column", ((f"{_COLUMNS}/{i}/{heading}", x) for i, x in enumerate(values)))
    numbers = [sorted(ratios).index(ratio) for ratio in ratios] or [int(x) for x in values]
    if gaps := set(range(min(numbers), max(numbers))).difference(numbers):
        raise Invalid(f"The column for differential {min(gaps):+} is missing.", pointer=_COLUMNS)
    numbered = dict(zip(numbers, columns, strict=True))
    return FiringTable(
        roll,
        numbered,
        sorted(ratios),
        counts_ew=table.get("counts_ew", True),
        fires_below_first=table.get("below_first") != "none",
    )


def read_results(
    rows: list[Json], effects: Mapping[str, HitEffect], pointer: str
) -> tuple[ResultRow, ...]:
    for i, row in enumerate(rows):
        require_known("effect", row["effect"], effects, f"{pointer}/{i}/effect")
    require_rising(rows, pointer)
    return tuple(ResultRow(row.get("up_to"), effects[row["effect"]]) for row in rows)


def _ratio(label: str) -> Ratio:
    attack, defense = map(Fraction, label.split(":"))
    return Ratio(attack / defense, label)


def _column(entry: Json, roll: Roll, effects: Mapping[str, HitEffect], pointer: str) -> Column:
    if ("hits" in entry) == ("results" in entry):
        raise Invalid("Give `hits` or `results`, and not both.", pointer=f"{pointer}/hits")
    totals = range(roll.number, roll.number * roll.sides + 1)
    given = {f"hits/{i}": total for i, total in enumerate(entry.get("hits", ()))}
    given |= {f"results/{i}/up_to": x.get("up_to") for i, x in enumerate(entry.get("results", ()))}
    for field, total in given.items():
        if total is not None and total not in totals:
            raise Invalid(f"{roll} cannot total {total}.", pointer=f"{pointer}/{field}")
    if "hits" in entry:
        return Column(frozenset(entry["hits"]))
    results = read_results(entry["results"], effects, f"{pointer}/results")
    hits = (total for total in totals if result_for(total, results).effect.id != NO_EFFECT.id)
    return Column(frozenset(hits), results)

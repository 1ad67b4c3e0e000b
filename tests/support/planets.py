"""The standard planet table, and copies of it to edit."""

from service.formats.documents.built_ins import built_ins
from service.formats.documents.planet_tables import PLANET_TABLE

STANDARD_DOCUMENT = built_ins(PLANET_TABLE)["standard"]
STANDARD = STANDARD_DOCUMENT.value


def table_with(**changes):
    """The standard table's JSON. `types__0__roll_to=9` sets that field; None removes it."""
    table = STANDARD_DOCUMENT.json()
    for path, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("__"))
        part = table
        for step in steps:
            part = part[step]
        part[last] = value
    return table


def fits(count, trials, chance):
    """Within four standard deviations: a fair count fails once in 16,000 seeds."""
    return abs(count - trials * chance) <= 4 * (trials * chance * (1 - chance)) ** 0.5


def with_odds(up_to):
    """The standard table as JSON, with every hazard striking on this or less."""
    table = built_ins(PLANET_TABLE)["standard"].json()
    for hazard in (hazard for trait in table["traits"] for hazard in trait.get("hazards", ())):
        if "die" in hazard:
            hazard["up_to"] = up_to
    return table

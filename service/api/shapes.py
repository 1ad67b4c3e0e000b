"""The schema of a page of any list."""

from service.formats.fields import List, Nested, Text
from service.formats.schema import Schema, schema_named


def page_of(item: type[Schema]) -> type[Schema]:
    return schema_named(
        item.__name__.removesuffix("Schema") + "Page",
        items=List(Nested(item), required=True),
        next=Text(description="The next page's `cursor`, if any.", required=True, allow_none=True),
    )

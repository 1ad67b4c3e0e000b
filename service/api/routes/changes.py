"""One poll for all that a key owns."""

from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.api.routes.logs import LogSummarySchema, PolledSchema, WaitQuerySchema
from service.formats.declared import about
from service.formats.fields import Text
from service.json_values import Json
from service.operations.logs import reading
from service.operations.play.kinds import KINDS

blueprint = Blueprint("changes", "One poll for all that a key owns.")


class ChangesQuerySchema(WaitQuerySchema):
    cursor = Text(200, "The `next` of your last answer. Without one, everything counts as changed.")


class ChangesSchema(PolledSchema):
    items: list[LogSummarySchema]
    next: str = about("The next poll's `cursor`. Never null: the feed has no end.")


@blueprint.operation(
    "GET", "/changes", access="key", query=ChangesQuerySchema, answer=ChangesSchema, cost="poll"
)
def list_changes(call: Call) -> Json:
    """Learn which of this key's games, battles and campaigns have changed

    Each appears once, as it is now, however often it changed. Then read its events.
    """
    return reading.changed(call.service, call.caller, KINDS, call.query)

"""Webhooks, and the deliveries that they send."""

from typing import ClassVar, Literal

from flask import Response

from service.api.blueprint import Blueprint, header
from service.api.calls import Call, PageQuerySchema
from service.api.responses import created
from service.api.routes.logs import LogSummarySchema
from service.api.shapes import page_of
from service.formats.battles.events import BATTLE_EVENT
from service.formats.campaigns.events import CAMPAIGN_EVENT
from service.formats.declared import Answer, about
from service.formats.fields import Bool, Choice, Id, Int, List, Nested, Text
from service.formats.games.events import EVENT
from service.formats.logs import SeatRole
from service.formats.reports import ChatText
from service.formats.schema import Schema, Tagged, schema_named
from service.json_values import Json
from service.operations.webhooks import managing

_URL_LENGTH = 2000

blueprint = Blueprint("webhooks", "News sent to your URL, or to a Discord channel.")
route = blueprint.shared("webhook", access="credential")


class _OfALog(Schema):
    game = Id("A game's id.")
    battle = Id("A battle's id.")
    campaign = Id("A campaign's id.")
    player = Id("A player's id.")


class WebhookRequestSchema(_OfALog):
    example: ClassVar = {"url": "https://receiver.invalid/gravline"}
    url = Text(_URL_LENGTH, "Only its host is shown again.", required=True)
    format = Choice(["standard", "discord"], "A Discord URL sets it.", load_default="standard")
    side = Id("Send what this side is shown. A side's token may name only its own.")
    role = Choice(["spectator", "referee"], "In place of `side`. Default: `spectator`.")


class WebhooksQuerySchema(_OfALog, PageQuerySchema):
    all = Bool("For a referee's token: also those that others made for the same table.")


class WebhookAttemptSchema(Answer):
    at: str
    outcome: Literal["delivered", "refused", "timeout", "unreachable", "tls", "not_public", "fault"]
    status: int | None = about("The receiver's HTTP status.")
    text: str
    test: bool = about("Whether it was a test.")


class WebhookSchema(_OfALog, Answer):
    id: str
    host: str = about("Of its URL.")
    format: Literal["standard", "discord"]
    role: SeatRole | None = about("Null if it follows a player or the key's changes.")
    side: str | None
    created_at: str
    status: Literal["active", "retrying", "suspended"]
    reason: str | None = about("Why it is suspended.")
    cursor: int = about("The last `seq`, or change, that is behind it.")
    failing_since: str | None
    retry_at: str | None
    testing: bool = about("Whether a test has yet to end.")
    last_attempt: WebhookAttemptSchema | None


class NewWebhookSchema(WebhookSchema):
    secret: str = about("Verifies its deliveries. Shown only to its maker.")


@route("create_{}", "POST", body=WebhookRequestSchema, answer=NewWebhookSchema, status=201, cost=10)
def create(call: Call) -> Response:
    """Have news sent to a URL

    With a game, battle or campaign, it sends the events that one audience is shown from now on.
    With a player, it sends that player's notices. With neither, it sends the key's changes. A
    token's webhooks follow what that token reaches, and end when it is replaced. If that URL
    already gets this news, the answer is that webhook.
    """
    return created(managing.create(call.service, call.caller, call.body, call.retry()), "webhooks")


@route("list_{}s", "GET", query=WebhooksQuerySchema, answer=page_of(WebhookSchema), refuses=404)
def list_all(call: Call) -> Json:
    """List a key's webhooks, or those that a token made"""
    return managing.listed(call.service, call.caller, call.query)


@route("get_{}", "GET", "/<id>", answer=WebhookSchema)
def get(call: Call, id: str) -> Json:
    """See a webhook, and how its last attempt went"""
    return managing.get(call.service, call.caller, id)


@route("delete_{}", "DELETE", "/<id>", status=204)
def delete(call: Call, id: str) -> None:
    """Delete a webhook"""
    managing.delete(call.service, call.caller, id)


@route("test_{}", "POST", "/<id>/test", answer=WebhookSchema, status=202, cost=50)
def test(call: Call, id: str) -> Json:
    """Send a test message, once

    It is sent even while the webhook is suspended. Once `testing` is false, see `last_attempt`.
    """
    return managing.ask_for_test(call.service, call.caller, id)


@route("resume_{}", "POST", "/<id>/resume", answer=WebhookSchema, cost=50)
def resume(call: Call, id: str) -> Json:
    """Try again now, from the first message that was not delivered"""
    return managing.resume(call.service, call.caller, id)


def _events_of(kind: str, event: Tagged) -> type[Schema]:
    return schema_named(
        f"Delivered{kind.title()}Events",
        kind=Choice([kind], required=True),
        id=Text(required=True),
        version=Int(description="The `seq` of the last of these events.", required=True),
        events=List(event, required=True),
    )


class DeliveredNoticeSchema(LogSummarySchema):
    """An item of the player's inbox, as it was then."""

    player: str
    text: ChatText


def _delivery(type: str, summary: str, *shapes: type[Schema]) -> Json:
    """An entry of the OpenAPI document's `webhooks`."""
    data = {"oneOf": list(shapes)} if len(shapes) > 1 else shapes[0]
    timestamp = {"type": "string", "description": "When the last thing that it tells of happened."}
    properties = {"type": {"type": "string", "enum": [type]}, "timestamp": timestamp, "data": data}
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    signed = {
        "webhook-id": "The same on every retry of a message.",
        "webhook-timestamp": "When this attempt began, in seconds since 1970.",
        "webhook-signature": "By the `v1` scheme of Standard Webhooks.",
    }
    return {
        "operationId": f"receive_{type}",
        "summary": summary,
        "tags": ["webhooks"],
        "parameters": [header(*each) | {"required": True} for each in signed.items()],
        "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "Suspends the webhook."},
            "default": {"description": "It is sent again later, and not before `Retry-After`."},
        },
    }


blueprint.deliveries = {
    "events": _delivery(
        "events",
        "The next events that the webhook's audience was shown",
        _events_of("game", EVENT),
        _events_of("battle", BATTLE_EVENT),
        _events_of("campaign", CAMPAIGN_EVENT),
    ),
    "changes": _delivery(
        "changes",
        "The key's games, battles and campaigns that have changed",
        schema_named("DeliveredChanges", items=List(Nested(LogSummarySchema), required=True)),
    ),
    "your_turn": _delivery("your_turn", "Play now waits for the player", DeliveredNoticeSchema),
    "reminder": _delivery("reminder", "A quarter of its time is left", DeliveredNoticeSchema),
    "result": _delivery("result", "One of the player's games has ended", DeliveredNoticeSchema),
    "test": _delivery(
        "test",
        "A test that the webhook's owner asked for",
        schema_named("DeliveredTest", id=Text(description="The webhook's.", required=True)),
    ),
}

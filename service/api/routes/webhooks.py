"""Webhooks, and the deliveries that they send."""

from typing import ClassVar, Literal

from service.api.routes.logs import LogSummarySchema
from service.api.routing import PageQuerySchema, Resource, Section
from service.formats.battles import BATTLE_EVENT
from service.formats.campaigns import CAMPAIGN_EVENT
from service.formats.declared import Answer, about
from service.formats.fields import Bool, Choice, Id, Int, List, Text
from service.formats.games.events import EVENT
from service.formats.logs import SeatRole
from service.formats.reports import ChatText
from service.formats.schema import Schema, Tagged, schema_named
from service.operations.webhooks import managing

_URL_LENGTH = 2000


class _OfALog(Schema):
    game = Id("A game's id.")
    battle = Id("A battle's id.")
    campaign = Id("A campaign's id.")
    player = Id("A player's id.")


class WebhookRequestSchema(_OfALog):
    """Have news sent to a URL

    With a game, battle or campaign, it sends the events that one audience is shown from now on.
    With a player, it sends that player's notices. With neither, it sends the key's changes. A
    token's webhooks follow what that token reaches, and end when it is replaced. If that URL
    already gets this news, the answer is that webhook.
    """

    example: ClassVar = {"url": "https://receiver.invalid/gravline"}
    url = Text(_URL_LENGTH, "Only its host is shown again.", required=True)
    format = Choice(["standard", "discord"], "A Discord URL sets it.", load_default="standard")
    side = Id("Send what this side is shown. A side's token may name only its own.")
    role = Choice(["spectator", "referee"], "In place of `side`. Default: `spectator`.")


class WebhooksQuerySchema(_OfALog, PageQuerySchema):
    """List a key's webhooks, or those that a token made"""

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


WEBHOOKS = Section("webhooks", "News sent to your URL, or to a Discord channel.")
hook = Resource(WEBHOOKS, "webhook", access="credential", answer=WebhookSchema)
hook.create(managing.create, body=WebhookRequestSchema, answer=NewWebhookSchema, cost=10)
hook.list(managing.listed, WebhookSchema, query=WebhooksQuerySchema, refuses=404)
hook.get(managing.get, "See a webhook, and how its last attempt went")
hook.delete(managing.delete, "Delete a webhook")
hook.act("test", managing.ask_for_test, status=202, cost=50)
hook.act("resume", managing.resume, cost=50)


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


class DeliveredChangesSchema(Answer):
    items: list[LogSummarySchema]


class DeliveredTestSchema(Answer):
    id: str = about("The webhook's.")


DELIVERIES: dict[str, tuple[str, *tuple[type[Schema], ...]]] = {
    "events": (
        "The next events that the webhook's audience was shown",
        _events_of("game", EVENT),
        _events_of("battle", BATTLE_EVENT),
        _events_of("campaign", CAMPAIGN_EVENT),
    ),
    "changes": ("The key's games, battles and campaigns that have changed", DeliveredChangesSchema),
    "your_turn": ("Play now waits for the player", DeliveredNoticeSchema),
    "reminder": ("A quarter of its time is left", DeliveredNoticeSchema),
    "result": ("One of the player's games has ended", DeliveredNoticeSchema),
    "test": ("A test that the webhook's owner asked for", DeliveredTestSchema),
}
"""By type: a summary, and the shapes that its `data` may have."""

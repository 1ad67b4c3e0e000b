"""Credentials: what one is, guests' keys, and read tokens for browsers."""

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call, PageQuerySchema
from service.api.shapes import page_of
from service.formats.fields import Bool, Int, Text
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.accounts import access, guests, keys

blueprint = Blueprint("access", "Keys and tokens.")
token_route = blueprint.shared("token", access="key")


class CredentialSchema(Schema):
    role = Text(description="`key`, `read`, `referee`, `side` or `spectator`.", required=True)
    id = Text(required=True)
    name = Text(required=True, allow_none=True)
    side = Text(required=True, allow_none=True)
    game = Text(description="The id of the game that issued this token.")
    battle = Text()
    campaign = Text()
    guest = Bool(description="Whether it is a guest's key, or a token of one.", required=True)
    expires_after_days = Int(description="For a guest: unused for so long, it is deleted.")


class GuestSchema(Schema):
    key = Text(description="Shown only now.", required=True)
    id = Text(required=True)
    name = Text(description="What to tell the host, to have it kept.", required=True)
    expires_after_days = Int(description="Unused for so long, it is deleted.", required=True)


class ReadTokenRequestSchema(Schema):
    name = Text(limits.NAME_LENGTH, "To tell your tokens apart.")


class ReadTokenSchema(Schema):
    id = Text(required=True)
    name = Text(required=True, allow_none=True)
    created_at = Text(required=True)


class NewReadTokenSchema(ReadTokenSchema):
    token = Text(description="Shown only now.", required=True)


@blueprint.operation("GET", "/me", access="credential", answer=CredentialSchema)
def describe_credential(call: Call) -> Json:
    """Say what this credential is"""
    return access.describe(call.caller)


@blueprint.operation(
    "POST",
    "/guests",
    answer=GuestSchema,
    status=201,
    doc={"responses": {"403": {"$ref": "#/components/responses/Forbidden"}}},
)
def create_guest(call: Call) -> Json:
    """Get a guest's key

    Only where the host allows it. The key has small quotas and no webhooks. Once neither it nor
    any of its tokens has been used for `expires_after_days`, it is deleted with all that it stored.
    """
    return guests.admit(call.service, call.address)


@token_route(
    "create_read_{}",
    "POST",
    body=ReadTokenRequestSchema,
    answer=NewReadTokenSchema,
    status=201,
    idempotent=True,
    example={"name": "Foundry world"},
)
def create_read_token(call: Call) -> Json:
    """Issue a read token

    It reads this key's documents, except scenarios, and runs calculations. It is for browsers.
    """
    return keys.issue_read_token(call.service, call.caller, call.body.get("name"), call.retry())


@token_route("list_read_{}s", "GET", query=PageQuerySchema, answer=page_of(ReadTokenSchema))
def list_read_tokens(call: Call) -> Json:
    """List this key's read tokens"""
    cursor, limit = call.query.get("cursor"), call.query["limit"]
    return keys.list_read_tokens(call.service, call.caller, cursor, limit)


@token_route("revoke_read_{}", "DELETE", "/<id>", status=204)
def revoke_read_token(call: Call, id: str) -> None:
    """Revoke a read token, everywhere within 5 seconds"""
    keys.revoke_read_token(call.service, call.caller, id)

"""Credentials: what one is, guests' keys, and read tokens for browsers."""

from typing import ClassVar, Literal

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call, PageQuerySchema
from service.api.shapes import page_of
from service.formats.declared import Answer, Sometimes, about
from service.formats.fields import Text
from service.formats.logs import SeatRole
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.accounts import access, guests, keys

blueprint = Blueprint("access", "Keys and tokens.")
token_route = blueprint.shared("token", access="key")


class CredentialSchema(Answer):
    role: Literal["key", "read", "player", SeatRole]
    id: str
    name: str | None
    side: str | None
    player: Sometimes[str] = about("Whose token this is.")
    game: Sometimes[str] = about("The id of the game that issued this token.")
    battle: Sometimes[str]
    campaign: Sometimes[str]
    guest: bool = about("Whether it is a guest's key, or a token of one.")
    expires_after_days: Sometimes[int] = about("For a guest: unused for so long, it is deleted.")


class GuestSchema(Answer):
    key: str = about("Shown only now.")
    id: str
    name: str = about("What to tell the host, to have it kept.")
    expires_after_days: int = about("Unused for so long, it is deleted.")


class ReadTokenRequestSchema(Schema):
    example: ClassVar = {"name": "Foundry world"}
    name = Text(limits.NAME_LENGTH, "To tell your tokens apart.")


class ReadTokenSchema(Answer):
    id: str
    name: str | None
    created_at: str


class NewReadTokenSchema(ReadTokenSchema):
    token: str = about("Shown only now.")


@blueprint.operation("GET", "/me", access="credential", answer=CredentialSchema)
def describe_credential(call: Call) -> Json:
    """Say what this credential is"""
    return access.describe(call.caller)


@blueprint.operation("POST", "/guests", answer=GuestSchema, status=201, refuses=403)
def create_guest(call: Call) -> Json:
    """Get a guest's key

    Only where the host allows it. The key has small quotas and no webhooks. Once neither it nor
    any of its tokens has been used for `expires_after_days`, it is deleted with all that it stored.
    """
    return guests.admit(call.service, call.address)


@token_route(
    "create_read_{}", "POST", body=ReadTokenRequestSchema, answer=NewReadTokenSchema, status=201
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

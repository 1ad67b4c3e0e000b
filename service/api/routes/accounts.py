"""Credentials, players with their inboxes and standings, and a key's changes."""

from functools import partial
from typing import ClassVar, Literal

from marshmallow import ValidationError, validates_schema

from service import limits
from service.api.routes.logs import LogSummarySchema, PolledSchema, WaitQuerySchema
from service.api.routing import Resource, Section
from service.formats.declared import Answer, Sometimes, about
from service.formats.fields import Id, Text
from service.formats.logs import SeatRole
from service.formats.reports import ChatText
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.accounts import access, guests, keys, players
from service.operations.logs import reading
from service.operations.play.kinds import KINDS
from service.operations.play.standings import standings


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
    """Issue a read token

    It reads this key's documents, except scenarios, and runs calculations. It is for browsers.
    """

    example: ClassVar = {"name": "Foundry world"}
    name = Text(limits.NAME_LENGTH, "To tell your tokens apart.")


class ReadTokenSchema(Answer):
    id: str
    name: str | None
    created_at: str


class NewReadTokenSchema(ReadTokenSchema):
    token: str = about("Shown only now.")


class PlayerChangeSchema(Schema):
    """Change a player's name and Discord id

    What it leaves out is cleared.
    """

    example: ClassVar = {"name": "Ada"}
    ignored = frozenset({"created_at", "token"})
    id = Id("It cannot be changed.")
    name = Text(limits.NAME_LENGTH)
    discord_id = Text(20, "The user whom its notices ping in a Discord channel.")

    @validates_schema
    def has_usable_ids(self, player: Json, **_: object) -> None:
        if "/" in (id := player.get("id", "-")) or not id.strip("."):
            raise ValidationError("It goes in a URL, so it has no `/` and is not only dots.", "id")
        if not ((digits := player.get("discord_id", "0")).isascii() and digits.isdecimal()):
            raise ValidationError("A Discord user's id is a string of digits.", "discord_id")


class PlayerRequestSchema(PlayerChangeSchema):
    """Add a player

    Its token plays each side, and each faction, whose `player` it is.
    """

    example: ClassVar = {"id": "ada", "name": "Ada"}
    id = Id("Your own name for the player, such as a Discord user's id.", required=True)


class PlayerSchema(Answer):
    id: str
    name: str | None
    discord_id: str | None
    created_at: str


class PlayerWithTokenSchema(PlayerSchema):
    token: str = about("Shown only now.")


class InboxQuerySchema(WaitQuerySchema):
    """See a player's open games, battles and campaigns

    Those that wait for the player come first, the nearest deadline first. Each answer is the whole
    inbox, up to `limit`.
    """

    cursor = Text(200, "The `next` of your last answer: `wait` until something has changed since.")
    player = Id("Whose, if a key asks.")


class InboxSchema(PolledSchema):
    items: list[LogSummarySchema]
    next: str = about("The next poll's `cursor`.")


class StandingsQuerySchema(Schema):
    """Read a ladder's table, best first

    For the key and its players. An imported game never counts, nor one that was called off.
    """

    ladder = Id("As the games' set-ups name it.", "spring", required=True)


class StandingSchema(Answer):
    player: str
    name: str | None
    played: int
    wins: int
    draws: int
    losses: int
    rating: float = about("OpenSkill's cautious estimate of its skill, which starts at 0.")


class StandingsSchema(Answer):
    items: list[StandingSchema]
    text: ChatText


class ChangesQuerySchema(WaitQuerySchema):
    """Learn which of this key's games, battles and campaigns have changed

    Each appears once, as it is now, however often it changed. Then read its events.
    """

    cursor = Text(200, "The `next` of your last answer. Without one, everything counts as changed.")


class ChangesSchema(PolledSchema):
    items: list[LogSummarySchema]
    next: str = about("The next poll's `cursor`. Never null: the feed has no end.")


ACCESS = Section("access", "Keys and tokens.")
ACCESS.add(
    "describe_credential", "GET /me", access.describe, access="credential", answer=CredentialSchema
)
ACCESS.add(
    "create_guest", "POST /guests", guests.admit, answer=GuestSchema, status=201, refuses=403
)
token = Resource(ACCESS, "token", access="key")
token.add(
    "create_read_{}",
    "POST",
    keys.issue_read_token,
    body=ReadTokenRequestSchema,
    answer=NewReadTokenSchema,
    status=201,
)
token.list(keys.list_read_tokens, ReadTokenSchema, "List this key's read {}s", name="list_read_{}s")
token.add("revoke_read_{}", "DELETE /<id>", keys.revoke_read_token, status=204)

PLAYERS = Section("players", "One token for a person, what waits for them, and how they rank.")
player = Resource(PLAYERS, "player", access="key", answer=PlayerSchema)
player.create(players.create, body=PlayerRequestSchema, answer=PlayerWithTokenSchema)
player.list(players.listed, PlayerSchema, "List this key's players")
player.get(players.get, "See a player; a player's token sees its own", access="credential")
player.replace(players.replace, body=PlayerChangeSchema)
player.delete(players.delete)
player.add(
    "replace_{}_token",
    "POST /<id>/token",
    players.replace_token,
    answer=PlayerWithTokenSchema,
    status=201,
)
read = partial(PLAYERS.add, access="credential")
inbox = partial(reading.inbox, kinds=KINDS)
read("get_inbox", "GET /inbox", inbox, query=InboxQuerySchema, answer=InboxSchema, cost="poll")
read(
    "get_standings",
    "GET /standings",
    standings,
    query=StandingsQuerySchema,
    answer=StandingsSchema,
    cost=5,
)

CHANGES = Section("changes", "One poll for all that a key owns.")
changed = partial(reading.changed, kinds=KINDS)
change = Resource(CHANGES, "change", access="key", cost="poll")
change.add("list_{}s", "GET", changed, query=ChangesQuerySchema, answer=ChangesSchema)

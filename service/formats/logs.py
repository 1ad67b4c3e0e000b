"""The fields that games, battles and campaigns share, in requests and in answers."""

from collections.abc import Callable
from typing import Any, Literal, get_args

from marshmallow import ValidationError, validates_schema

from service import limits
from service.formats.declared import Answer, Sometimes, about, schema_of
from service.formats.fields import Id, Int, Meta, Nested, Seed, Text
from service.formats.reports import ChatText
from service.formats.schema import Schema, Tagged, schema_named
from service.json_values import Json
from service.rules import declarations
from service.rules.campaign.state import Stakes

StakesSchema = schema_of(Stakes)
LogStatus = Literal["deploying", "playing", "finished"]
LogKind = Literal["game", "battle", "campaign"]
SeatRole = Literal["referee", "side", "spectator"]


class SetupSchema(Schema):
    """The log itself acts on these; the rules never see `seed`."""

    external_id = Text(limits.NAME_LENGTH, "Your own name for it, such as a Discord channel's id.")
    seed = Seed("Makes the dice repeatable. It stays secret until the end.")
    meta = Meta()


class FightSetupSchema(SetupSchema):
    """A game or battle, which may be a fight."""

    campaign = Id("With this, `planet` is the id of one of that campaign's planets.")
    stakes = Nested(StakesSchema, "With none, sides that are factions fight for nothing.")
    ladder = Id("The standings in which it counts.")

    @validates_schema
    def has_a_campaign(self, setup: Json, **_: Any) -> None:
        if "stakes" in setup and "campaign" not in setup:
            raise ValidationError("Give the `campaign` that the `stakes` belong to.", "campaign")
        if "campaign" not in setup and any("faction_id" in x for x in setup.get("sides", ())):
            raise ValidationError("Give the `campaign` that a `faction_id` belongs to.", "campaign")


class SideSchema(Schema):
    id = Id(example="red", required=True)
    name = Text(limits.NAME_LENGTH)
    player = Id("One of the key's players, whose token then plays this side.")
    meta = Meta()


class CommandSchema(Schema):
    expected_version = Int(0, 2**31 - 1, "Refuse the command unless this is your `version`.")


class EventSchema(Answer):
    """What every event has. Fall back on these for a `type` that you do not know."""

    seq: int = about("Counts the events that you can see, from 1.")
    type: str
    text: ChatText
    at: str = about("When it happened, in ISO 8601 UTC.")


class RevealedDiceSchema(Answer):
    seed: str
    salt: str = about("`dice_commitment` is the SHA-256 of `salt:seed`.")


class ProgressSchema(Answer):
    """What views and the items of lists both tell, as far as the caller may know it."""

    waiting_for: list[str] = about("The sides whose move it is.")
    deadline: str | None = about("When their time runs out.")
    winners: list[str] = about("Empty until the end, and for a draw.")
    scenario: str | None = about("The id of the one that it was started from.")
    imported: bool
    ladder: Sometimes[str]
    rematch: Sometimes[str] = about("Its id, once someone has asked for one.")
    rematch_of: Sometimes[str] = about("The game to ask a rematch of, to accept this one.")
    yet_to_accept: Sometimes[list[str]] = about("In a rematch: the sides that have not asked.")


class ViewSchema(ProgressSchema):
    """What the log adds to the rules' own view."""

    id: str
    version: int = about("The `seq` of the last event that you can see.")
    status: LogStatus
    role: SeatRole
    side: str | None = about("The side that you are looking as.")
    created_at: str
    seeded: bool = about("Whether its creator chose the seed.")
    dice_commitment: str
    revealed_dice: Sometimes[RevealedDiceSchema] = about("Present once it is finished.")
    external_id: Sometimes[str] = about("Shown to the referee.")
    meta: Sometimes[declarations.Meta]


class FightViewSchema(ViewSchema):
    """A game or battle, which may be a fight."""

    campaign: Sometimes[str] = about("The campaign in which it is a fight, if it is one.")
    stakes = Nested(StakesSchema, "Present with `campaign`.")


class TokensSchema(Answer):
    referee: str
    spectator: str
    sides: dict[str, str]


def event_union(name: str, union: Any, shown: Callable[[type[declarations.Typed]], Json]) -> Tagged:
    """The schema of a union of event structs. `shown` gives the fields that readers get of each."""
    members = {}
    for kind in get_args(union):
        schema = schema_named(kind.__name__, EventSchema, **shown(kind))
        schema.__doc__ = kind.__doc__
        members[declarations.type_of(kind)] = schema
    return Tagged(name, members, fallback=EventSchema)

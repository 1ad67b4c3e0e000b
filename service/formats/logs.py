"""The fields that games, battles and campaigns share, in requests and in answers."""

from typing import Any

from marshmallow import ValidationError, validates_schema

from service import limits
from service.formats.declared import schema_of
from service.formats.fields import Bool, Dict, Id, Int, Meta, Nested, Seed, Text
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.campaign.state import Stakes

StakesSchema = schema_of(Stakes)


class SetupSchema(Schema):
    """The log itself acts on these; the rules never see `seed`."""

    external_id = Text(limits.NAME_LENGTH, "Your own name for it, such as a Discord channel's id.")
    seed = Seed("Makes the dice repeatable. It stays secret until the end.")
    meta = Meta()


class FightSetupSchema(SetupSchema):
    """A game or battle, which may be a fight."""

    campaign = Id("With this, `planet` is the id of one of that campaign's planets.")
    stakes = Nested(StakesSchema, "With none, sides that are factions fight for nothing.")

    @validates_schema
    def has_a_campaign(self, setup: Json, **_: Any) -> None:
        if "stakes" in setup and "campaign" not in setup:
            raise ValidationError("Give the `campaign` that the `stakes` belong to.", "campaign")


class SideSchema(Schema):
    id = Id(example="red", required=True)
    name = Text(limits.NAME_LENGTH)
    meta = Meta()


class CommandSchema(Schema):
    expected_version = Int(0, 2**31 - 1, "Refuse the command unless this is your `version`.")


class EventSchema(Schema):
    """What every event has. Fall back on these for a `type` that you do not know."""

    seq = Int(description="Counts the events that you can see, from 1.", required=True)
    type = Text(required=True)
    text = Text(description="Plain words for a chat window.", required=True)
    at = Text(description="When it happened, in ISO 8601 UTC.", required=True)


class RevealedDiceSchema(Schema):
    seed = Text(required=True)
    salt = Text(description="`dice_commitment` is the SHA-256 of `salt:seed`.", required=True)


class ViewSchema(Schema):
    """What the log adds to the rules' own view."""

    id = Text(required=True)
    version = Int(description="The `seq` of the last event that you can see.", required=True)
    status = Text(required=True)
    role = Text(description="`referee`, `side` or `spectator`.", required=True)
    side = Text(description="The side that you are looking as.", required=True, allow_none=True)
    created_at = Text(required=True)
    seeded = Bool("Whether its creator chose the seed.", required=True)
    dice_commitment = Text(required=True)
    revealed_dice = Nested(RevealedDiceSchema, "Present once it is finished.")
    external_id = Text(description="Shown to the referee.")
    meta = Meta()


class FightViewSchema(ViewSchema):
    """A game or battle, which may be a fight."""

    campaign = Text(description="The campaign in which it is a fight, if it is one.")
    stakes = Nested(StakesSchema, "Present with `campaign`.")


class TokensSchema(Schema):
    referee = Text(required=True)
    spectator = Text(required=True)
    sides = Dict(Text(), required=True)

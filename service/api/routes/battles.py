"""Tabletop battles on a planet."""

from service.api.blueprint import Blueprint
from service.api.routes.logs import log_routes
from service.formats.battles.events import BATTLE_EVENT
from service.formats.battles.views import BattleReceiptSchema, BattleSchema
from service.operations.play import battles
from service.operations.play.battles import BATTLE

blueprint = Blueprint("battles", "Tabletop battles on a planet.")


log_routes(
    blueprint,
    BATTLE,
    view=BattleSchema,
    event=BATTLE_EVENT,
    receipt=BattleReceiptSchema,
    setup_example={
        "planet": {"type": "ice", "traits": ["blizzards", "really-cold"]},
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": "rhino", "side": "red", "kind": "vehicle", "enclosed": True},
            {"id": "boyz", "side": "blue", "kind": "infantry", "faction": "orks"},
        ],
    },
    command_example={"type": "start_turn", "moved": ["rhino"]},
    draw=battles.picture,
    picture_shows="The table to scale. Its key gives each piece's size and position in inches.",
)

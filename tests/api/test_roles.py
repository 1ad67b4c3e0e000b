"""Every route against every role. A new route fails here until it is given a row."""

import re

import pytest

from tests.support import contract
from tests.support.campaigns import ready_to_fight
from tests.support.clubs import enrol, seated
from tests.support.logs import start
from tests.support.routes import kind_for, request_for

ROLES = ["none", "owner", "stranger", "read", "referee", "side", "spectator", "other_game"]
ROLES += ["player", "other_player"]
OK = "ok"
# fmt: off
#                none owner stranger read referee side spectator other game  player other player
PUBLIC =        (OK,  OK,   OK,      OK,  OK,     OK,  OK,       OK,         OK,    OK)
CREDENTIAL =    (401, OK,   OK,      OK,  OK,     OK,  OK,       OK,         OK,    OK)
KEY =           (401, OK,   OK,      403, 403,    403, 403,      403,        403,   403)
CLUB =          (401, OK,   OK,      403, 403,    403, 403,      403,        OK,    OK)
INBOX =         (401, OK,   422,     403, 403,    403, 403,      403,        OK,    403)
ONESELF =       (401, OK,   404,     403, 403,    403, 403,      403,        OK,    403)
READ_OWN =      (404, OK,   404,     OK,  404,    404, 404,      404,        404,   404)
READ_SECRET =   (404, OK,   404,     403, 404,    404, 404,      404,        404,   404)
CHANGE_OWN =    (401, OK,   404,     403, 403,    403, 403,      403,        403,   403)
AT_THE_TABLE =  (401, OK,   404,     403, OK,     OK,  OK,       404,        OK,    404)
PLAYERS =       (401, OK,   404,     403, OK,     OK,  403,      404,        OK,    404)
REFEREE =       (401, OK,   404,     403, OK,     403, 403,      404,        403,   404)
OWNER =         (401, OK,   404,     403, 403,    403, 403,      404,        403,   404)
SENDERS =       (401, OK,   OK,      403, OK,     OK,  403,      OK,         OK,    OK)
MAKER =         (401, OK,   404,     403, 404,    404, 403,      404,        404,   404)
# fmt: on
DOCUMENT, LOG = "(map|chart|ruleset|planet_table|planet|scenario)", "(game|battle|campaign)"
ACCESS = {
    "check_detection|fire_odds|resolve_fire|map_visibility|detection_matrix|roll_planets": PUBLIC,
    f"generate_map|compose_map|find_movement|terrain_looks|list_{DOCUMENT}s": PUBLIC,
    "describe_credential": CREDENTIAL,
    "create_guest": (403,) * len(ROLES),  # unless the host allows guests
    f"create_{DOCUMENT}|import_map|(create|import)_{LOG}|list_changes": KEY,
    f"list_{LOG}s|get_standings": CLUB,
    "create_player|list_players": KEY,
    "get_player": ONESELF,
    "(replace|delete)_player|replace_player_token": CHANGE_OWN,
    "get_inbox": INBOX,
    "create_read_token|list_read_tokens": KEY,
    "get_(map|chart|ruleset|planet_table|planet)|draw_map_(png|svg)": READ_OWN,
    "get_scenario": READ_SECRET,
    f"(replace|delete)_{DOCUMENT}|revoke_read_token": CHANGE_OWN,
    f"get_{LOG}(_events|_documents|_ledger|_visibility)?|draw_{LOG}_(png|svg)": AT_THE_TABLE,
    f"send_{LOG}_command|get_(unit|game)_options|get_game_advice|rematch_game": PLAYERS,
    f"replace_{LOG}_token|export_{LOG}": REFEREE,
    f"delete_{LOG}": OWNER,
    "create_simulation|list_simulations": KEY,
    "(get|delete)_simulation|draw_simulation_(png|svg)|export_simulated_game": CHANGE_OWN,
    "create_webhook|list_webhooks": SENDERS,
    "(get|delete|test|resume)_webhook": MAKER,
}

# A campaign's tokens in one of its fights. `bystander` is a faction that takes no part.
CAMPAIGN_ROLES = ["referee", "side", "bystander", "spectator", "other_campaign"]
# fmt: off
#                                                  referee side bystander spectator other
IN_A_FIGHT = {
    f"create_{LOG}":                                (OK,   403,  403,     403,      403),
    f"import_{LOG}":                                (403,  403,  403,     403,      403),
    f"list_{LOG}s":                                 (OK,   OK,   OK,      OK,       403),
    f"get_{LOG}(_events|_documents|_visibility)?":  (OK,   OK,   404,     OK,       404),
    f"draw_{LOG}_(png|svg)":                        (OK,   OK,   404,     OK,       404),
    f"send_{LOG}_command|get_(unit|game)_options":  (OK,   OK,   404,     403,      404),
    "get_game_advice|rematch_game":                 (OK,   OK,   404,     403,      404),
    f"replace_{LOG}_token|export_{LOG}":            (OK,   403,  404,     403,      404),
    f"delete_{LOG}":                                (403,  403,  404,     403,      404),
}
# fmt: on


@pytest.mark.parametrize("operation_id", contract.operations())
def test_each_role_gets_what_the_table_says(operation_id, owner, stranger, anyone):
    (row,) = (row for pattern, row in ACCESS.items() if re.fullmatch(pattern, operation_id))
    kind = kind_for(operation_id)
    roster = enrol(owner, "player", "other_player")
    played = start(owner, kind, **seated(kind, "player"))
    clients = {
        "none": anyone,
        "stranger": stranger,
        "read": owner.using(owner.post("/v1/tokens", {}, 201)["token"]),
        "referee": played.seat("referee"),
        "side": played.seat("red"),
        "spectator": played.seat("spectator"),
        "other_game": start(owner, kind).seat("referee"),
        **roster,
        "owner": owner,  # last, since it may delete
    }
    method, path, body = request_for(operation_id, owner, played, player="player")
    parameters = contract.operations()[operation_id][2]["parameters"]
    asks_who = any(each.get("name") == "role" for each in parameters)
    paths = {"owner": f"{path}?role=referee"} if asks_who else {}
    statuses = {
        role: client.send(method, paths.get(role, path), body).status_code
        for role, client in clients.items()
    }
    got = {role: OK if status < 300 else status for role, status in statuses.items()}
    assert got == dict(zip(ROLES, row, strict=True))


@pytest.mark.parametrize(
    "operation_id",
    [
        id
        for id, (_, path, _) in contract.operations().items()
        if path.startswith(("/v1/games", "/v1/battles"))
    ],
)
def test_a_campaigns_tokens_get_what_the_table_says_in_a_fight(operation_id, owner):
    (row,) = (row for pattern, row in IN_A_FIGHT.items() if re.fullmatch(pattern, operation_id))
    campaign, kind = ready_to_fight(owner), kind_for(operation_id)
    clients = [campaign.seat(who) for who in ("referee", "red", "green", "spectator")]
    clients.append(ready_to_fight(owner).seat("referee"))
    method, path, body = request_for(operation_id, owner, campaign.fight(kind))
    if operation_id.startswith("create_"):
        body = campaign.fight_setup(kind, "p2")
    if operation_id.startswith("list_"):
        path += f"?campaign={campaign.created['id']}"
    statuses = [client.send(method, path, body).status_code for client in clients]
    got = [OK if status < 300 else status for status in statuses]
    assert dict(zip(CAMPAIGN_ROLES, got, strict=True)) == dict(
        zip(CAMPAIGN_ROLES, row, strict=True)
    )

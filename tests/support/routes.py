"""A valid request for any route."""

from uuid import uuid4

from tests.support import contract
from tests.support.logs import SETUPS

REDS_COMMANDS = {
    "game": {"type": "fire", "unit": "r1", "target": "b1"},
    "battle": {"type": "start_turn"},
    "campaign": {"type": "spend", "faction": "red", "amount": 1},
}


def example(operation_id):
    content = contract.operations()[operation_id][2].get("requestBody", {}).get("content", {})
    return content.get("application/json", {}).get("example")


def request_for(operation_id, owner, played, player=None):
    """A request that is right in everything but, perhaps, who sends it."""
    method, path, _ = contract.operations()[operation_id]
    collection, body = path.split("/")[2], example(operation_id)
    if operation_id in ("get_inbox", "get_standings") or collection == "players":
        id = player or owner.post("/v1/players", {"id": uuid4().hex}, 201)["id"]
        path += {"get_inbox": "?player={id}", "get_standings": "?ladder=spring"}.get(
            operation_id, ""
        )
        body = body and body | {"id": uuid4().hex if method == "POST" else id}
    elif collection == f"{played.kind}s":
        id = played.created["id"]
        if operation_id == "rematch_game":
            played.do({"type": "end_game", "winners": []})
        bodies = {
            "commands": REDS_COMMANDS[played.kind],
            "tokens": {"side": "blue"},
            "import": played.export(),
        }
        body = bodies.get(path.split("/")[-1], body)
    elif "{id}" not in path:
        id, body = None, {"rows": ["blue"]} if operation_id == "import_map" else body
    else:
        noun = {"tokens": "read_token"}.get(collection, collection[:-1].replace("-", "_"))
        status = 202 if noun == "simulation" else 201
        id = owner.post(f"/v1/{collection}", example(f"create_{noun}"), status)["id"]
    return method, path.format(id=id, unit="r1", n=1), body


def kind_for(operation_id):
    """The kind of play that a route is about, or else a game."""
    path = contract.operations()[operation_id][1]
    return next((kind for kind in SETUPS if path.startswith(f"/v1/{kind}s")), "game")

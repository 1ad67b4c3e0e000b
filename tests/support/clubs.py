"""Players, and small games between them."""

from tests.support.boards import drawn
from tests.support.logs import SETUPS, Played

COLORS = ("red", "blue", "green", "gold")


def enrol(owner, *ids):
    """A client for each new player, by id."""
    return {id: owner.using(owner.post("/v1/players", {"id": id}, 201)["token"]) for id in ids}


def seated(kind, *players):
    """The field that seats these players in one of `SETUPS`."""
    field = "factions" if kind == "campaign" else "sides"
    sides = SETUPS[kind][field]
    named = [side | {"player": id} for side, id in zip(sides, players, strict=False)]
    return {field: named + sides[len(named) :]}


def match(owner, *players, teams=(), **setup):
    """A strict game in which nobody sees anybody. None is a side without a player."""
    sides = [{"id": color, "player": id} for color, id in zip(COLORS, players, strict=False)]
    for side, team in zip(sides, teams, strict=False):
        side["team"] = team
    units = [
        {"id": f"{side['id']}1", "side": side["id"], "type": "aza3", "hex": f"{5 * i},0"}
        for i, side in enumerate(sides)
    ]
    body = {"map": drawn("y y m m m " * 4), "chart": "T", "sides": sides, "units": units}
    return Played("game", owner, owner.post("/v1/games", body | setup, 201))


def season(owner):
    """A player, and a rated game with a rematch. It is long enough to keep a moment for replays."""
    ada, _ = enrol(owner, "ada", "bo").values()
    game = match(owner, "ada", "bo", ladder="spring", clock={"turn_s": 600}, turn_limit=99)
    for _ in range(70):
        game.do({"type": "end_turn"})
    game.do({"type": "end_game", "winners": ["red"]})
    ada.post(f"{game.url}/rematch", {}, 201)
    return ada, game


def give(client, url, type, status=200, **fields):
    return client.post(f"{url}/commands", {"type": type, **fields}, status)


def ids(answer):
    return [item["id"] for item in answer["items"]]

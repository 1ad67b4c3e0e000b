"""A small game, battle and campaign, for tests of what the three share."""

from dataclasses import dataclass

from tests.support.boards import drawn
from tests.support.clients import Client

SIDES = [{"id": "red", "meta": {"user": "red's secret"}}, {"id": "blue"}]
SETUPS = {
    "game": {
        "map": drawn("y y y y m m m y y"),
        "chart": "T",
        "mode": "free",
        "seed": "europa",  # with which r1 keeps missing
        "sides": SIDES,
        "units": [
            {"id": "r1", "side": "red", "type": "aza3", "hex": "0,0", "meta": {"token": "secret"}},
            {"id": "b1", "side": "blue", "ew": 3, "attack": 0, "defense": 90, "hex": "2,0"},
            {"id": "hidden", "side": "blue", "type": "aza3", "hex": "8,0"},
        ],
    },
    "battle": {
        "planet": {"type": "desert", "traits": ["sandstorms", "meteors"]},
        "sides": SIDES,
        "units": [{"id": "r1", "side": "red", "kind": "vehicle", "meta": {"token": "secret"}}],
    },
    "campaign": {"factions": [SIDES[0] | {"balance": 10}, SIDES[1]]},
}
ROLLS = {
    "game": {"type": "fire", "unit": "r1", "target": "b1"},
    "battle": {"type": "start_turn"},
    "campaign": {"type": "explore"},
}


@dataclass
class Played:
    kind: str
    owner: Client
    created: dict

    @property
    def url(self):
        return f"/v1/{self.kind}s/{self.created['id']}"

    @property
    def _as_referee(self):
        sides = self.created.get("sides") or self.created["factions"]
        return "?role=referee" if any("player" in side for side in sides) else ""

    def seat(self, who):
        """A client with the token of `referee`, `spectator` or a side."""
        tokens = self.created["tokens"]
        return self.owner.using(tokens["sides"].get(who) or tokens[who])

    def do(self, command, status=200, **options):
        return self.owner.post(f"{self.url}/commands{self._as_referee}", command, status, **options)

    def roll(self, **options):
        return self.do(ROLLS[self.kind], **options)

    def end(self):
        return self.do({"type": f"end_{self.kind}"})

    def export(self):
        return self.owner.get(f"{self.url}/export{self._as_referee}")

    def imported(self, export):
        return Played(
            self.kind, self.owner, self.owner.post(f"/v1/{self.kind}s/import", export, 201)
        )


def start(owner, kind="game", **setup):
    return Played(kind, owner, owner.post(f"/v1/{kind}s", SETUPS[kind] | setup, 201))

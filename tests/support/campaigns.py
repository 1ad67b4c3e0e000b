"""A campaign over the API, and its fights."""

from collections import Counter
from contextlib import contextmanager

from service.storage import logs
from tests.support.logs import SETUPS, Played

FACTIONS = [
    {"id": "red", "meta": {"user": "1"}},
    {"id": "blue", "name": "@everyone", "balance": 10},
]


class Campaign:
    def __init__(self, owner, **setup):
        self.owner = owner
        self.created = owner.post("/v1/campaigns", {"factions": FACTIONS} | setup, 201)
        self.url = f"/v1/campaigns/{self.created['id']}"

    @classmethod
    def at(cls, owner, url):
        """One that is already stored."""
        campaign = cls.__new__(cls)
        campaign.owner, campaign.url = owner, url
        return campaign

    def faction(self, id):
        return self.owner.using(self.created["tokens"]["sides"][id])

    def do(self, type, status=200, by=None, **fields):
        return (by or self.owner).post(f"{self.url}/commands", {"type": type, **fields}, status)

    def explore(self, **fields):
        return self.do("explore", **fields)["events"][0]["planet"]

    def balances(self):
        return {f["id"]: f["balance"] for f in self.owner.get(self.url)["factions"]}

    def ledger(self, query=""):
        entries, cursor = [], ""
        while cursor is not None:
            page = self.owner.get(f"{self.url}/ledger?limit=7&cursor={cursor}{query}")
            entries, cursor = entries + page["items"], page["next"]
        return entries

    def seat(self, who):
        """A client with the token of `referee`, `spectator` or a faction."""
        return Played("campaign", self.owner, self.created).seat(who)

    @property
    def view(self):
        return self.owner.get(self.url)

    def fight_setup(self, kind, planet="p1", **changes):
        there = {"campaign": self.created["id"], "planet": planet}
        return SETUPS[kind] | there | {"stakes": {"planet": True, "gu": 3}} | changes

    def fight(self, kind="game", by=None, **changes):
        setup = self.fight_setup(kind, **changes)
        return Played(kind, self.owner, (by or self.owner).post(f"/v1/{kind}s", setup, 201))


def ready_to_fight(owner, **setup):
    """Red, blue and green have 10 GU each, and nobody holds p1 or p2."""
    factions = [{"id": id, "balance": 10} for id in ("red", "blue", "green")]
    campaign = Campaign(owner, **{"factions": factions, "seed": "rim"} | setup)
    for _ in range(2):
        campaign.do("add_planet", planet={"type": "ice", "traits": []})
    return campaign


@contextmanager
def crashing(monkeypatch, failing):
    """A request dies just after it has written the row of the `campaign`, or of the `fight`."""

    def dying(write):
        def crash(connection, log, *more):
            write(connection, log, *more)
            if (log.kind == "campaign") == (failing == "campaign"):
                raise RuntimeError("the power went")

        return crash

    with monkeypatch.context() as patched:
        for name in "save", "remove":
            patched.setattr(logs, name, dying(getattr(logs, name)))
        yield


def audit(view, ledger):
    """The ledger sums to each balance, and what went into each fight and stayed is its pot."""
    balances, pots = Counter(), Counter()
    for entry in ledger:
        balances[entry["faction"]] += entry["amount"]
        assert entry["balance"] == balances[entry["faction"]]
        assert entry["balance"] >= 0 or entry["type"] not in ("spent", "staked")
        if "fight" in entry:
            pots[entry["fight"]] -= entry["amount"]
    assert balances == Counter({each["id"]: each["balance"] for each in view["factions"]})
    assert pots == Counter({fight["id"]: fight["pot"] for fight in view["fights"]})

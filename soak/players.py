"""Clients that play whole games by `options` alone, and note all that was acknowledged."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any

from service.json_values import Json
from soak.nodes import Answer, Request, send
from tests.support.games import legal_command, setup, unit
from tests.support.receivers import Receiver
from tests.support.servers import Server

_FIELD = "y y g y b y\ny c y . y y\nb y y m y+r y\ny g y y y c"
_GIVE_UP_S = 90
_REPEATED = 0.1  # of the POSTs, so that retries are tested wherever the faults happen to fall
STAKE = 3
FUNDS = 1000


class PlayError(Exception):
    """An answer that a client who follows the docs should never get."""


@dataclass
class Given:
    side: str
    command: Json
    events: list[Json]


@dataclass
class Game:
    """A game as its client knows it."""

    external_id: str
    key: str
    id: str = ""
    tokens: dict[str, str] = field(default_factory=dict)
    webhook: Json = field(default_factory=dict)
    acknowledged: list[Given] = field(default_factory=list)


class Players:
    def __init__(
        self, nodes: list[Server], keys: list[str], games: int, receiver: Receiver
    ) -> None:
        self.nodes, self.receiver = nodes, receiver
        self.games = [Game(f"channel-{n}", keys[n % len(keys)]) for n in range(games)]
        self.campaigns = dict.fromkeys(keys, "")  # each key's games are fights in its campaign
        self.faults: list[str] = []
        self.retries: Counter[str] = Counter()
        self.over = threading.Event()
        self._counting = threading.Lock()

    @property
    def commands(self) -> int:
        return sum(len(game.acknowledged) for game in self.games)

    def play_all(self, clients: int) -> None:
        try:
            self.campaigns = {key: self._start_campaign(key) for key in self.campaigns}
            with ThreadPoolExecutor(clients) as pool:
                list(pool.map(self._play, self.games))
        finally:
            self.over.set()

    def _start_campaign(self, key: str) -> str:
        factions = [{"id": id, "balance": FUNDS} for id in ("red", "blue")]
        id: str = self._post(key, "/v1/campaigns", {"factions": factions}, "campaign")["id"]
        self._post(key, f"/v1/campaigns/{id}/commands", {"type": "explore"}, "planet")
        return id

    def _play(self, game: Game) -> None:
        choices = random.Random(game.external_id)
        try:
            fight = {"campaign": self.campaigns[game.key], "planet": "p1", "stakes": {"gu": STAKE}}
            created = self._post(game.key, "/v1/games", _setup(game) | fight, game.external_id)
            game.id, game.tokens = created["id"], created["tokens"]["sides"]
            hook = {"url": self.receiver.url(f"/{game.external_id}")}
            game.webhook = self._post(game.tokens["red"], "/v1/webhooks", hook, "webhook")
            while any([self._turn(game, side, choices) for side in game.tokens]):  # noqa: C419
                pass
        except PlayError as error:
            self.faults.append(f"{game.external_id}: {error}")

    def _turn(self, game: Game, side: str, choices: random.Random) -> bool:
        """Give the side's commands until it has none. Whether it had any."""
        token, path, before = game.tokens[side], f"/v1/games/{game.id}", len(game.acknowledged)

        def options(unit: str) -> Any:
            return self.ask(token, Request(f"{path}/units/{unit}/options")).json

        while command := legal_command(choices, self.ask(token, Request(path)).json, options):
            # Without `expected_version`, only the Idempotency-Key prevents a repeat.
            answer = self._post(token, f"{path}/commands", command, str(len(game.acknowledged)))
            game.acknowledged.append(Given(side, command, answer["events"]))
        return len(game.acknowledged) > before

    def _post(self, secret: str, path: str, body: Json, retry: str) -> Any:
        request = Request(path, body, {"Idempotency-Key": retry})
        if random.random() > _REPEATED:
            return self.ask(secret, request).json
        with ThreadPoolExecutor(2) as twins:  # twice at once, then once more
            answers = list(twins.map(self.ask, [secret] * 2, [request] * 2))
        first, *others = (answer.json for answer in [*answers, self.ask(secret, request)])
        self._count("on purpose", len(others))
        if any(other != first for other in others):
            raise PlayError(f"{body} was sent again with its key, and got another answer.")
        return first

    def ask(self, secret: str, request: Request) -> Answer:
        """Ask any node, and again after a lost connection or a 503."""
        give_up, pause = time.monotonic() + _GIVE_UP_S, 0.05
        while not self.over.is_set() and time.monotonic() < give_up:
            try:
                answer = send(random.choice(self.nodes), secret, request)
            except (OSError, HTTPException):
                self._count("after a lost connection")
            else:
                if answer.status // 100 == 2:
                    return answer
                if answer.status != 503:
                    raise PlayError(f"{request.path} {request.body or ''} gave {answer}")
                self._count("after a 503")
            time.sleep(pause := min(pause * 2, 1))
        self.over.set()  # or each of the remaining games would wait as long
        raise PlayError(f"The service did not come back for {request.path}")

    def _count(self, why: str, times: int = 1) -> None:
        with self._counting:
            self.retries[why] += times


def _setup(game: Game) -> Json:
    """With deployment, pauses for reactions, undo and dice."""
    units = unit("r1", None, "zeta6", reaction="ask"), unit("r2", "0,3", "j-inf")
    units += unit("b1", None, "zeta6"), unit("b2", "5,0", "a-inf", reaction="ask")
    labels = {"external_id": game.external_id, "seed": game.external_id}
    return setup(_FIELD, *units, turn_limit=3, allow_undo=True, **labels)

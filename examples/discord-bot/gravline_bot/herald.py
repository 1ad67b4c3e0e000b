"""One long poll for all channels, to say whose turn it is."""

import asyncio
import json
import logging
from pathlib import Path

import discord

from gravline_bot.api import Gravline, Json

_log = logging.getLogger(__name__)

# The key reads the referee's events. Only these are shown to everyone; any other type, known
# or not, may give a unit away.
PUBLIC = {"side_ready", "turn_started", "side_out", "game_ended"}
WAIT_S = 25
RETRY_S = 5


class Herald:
    def __init__(self, client: discord.Client, api: Gravline, notes: Path) -> None:
        self._client, self._api, self._notes = client, api, notes
        self._cursor: dict[str, str] = {}  # from the start, so that every game is looked at once
        self._owed: dict[str, Json] = {}  # the games with news that is not told yet
        # For each game under way, the last event that was dealt with.
        self._told: dict[str, int] = json.loads(notes.read_text()) if notes.exists() else {}

    def adopt(self, id: str) -> None:
        """Tell all of a new game, even if it ends before the next poll."""
        self._note(id, self._told.get(id, 0))

    async def follow(self) -> None:
        while True:
            try:
                await asyncio.sleep(await self.poll(RETRY_S if self._owed else WAIT_S))
            except Exception as error:
                _log.warning("Could not follow the games: %r", error)
                await asyncio.sleep(RETRY_S)

    async def poll(self, wait_s: int) -> float:
        """Pass on one batch of changes. Returns how long to pause before the next."""
        changes = await self._api.get("/changes", wait=wait_s, **self._cursor)
        self._cursor = {"cursor": changes["next"]}
        for game in changes["items"]:
            if game["status"] == "deleted":
                self._owed.pop(game["id"], None)
                self._forget(game["id"])
            elif _is_ours(game) and (game["id"] in self._told or game["status"] != "finished"):
                self._owed[game["id"]] = game
        for id, game in list(self._owed.items()):
            try:
                await self._tell(game)
                del self._owed[id]
            except Exception:  # the next poll tries again, and the other channels do not wait
                _log.exception("Could not tell of %s", id)
        return float(changes.get("retry_after_s", 0))

    async def _tell(self, game: Json) -> None:
        id, events = game["id"], list[Json]()
        after = self._told.get(id, 0)
        while after < game["version"]:
            events += (await self._api.get(f"/games/{id}/events", after=after))["events"]
            after = events[-1]["seq"]
        if id not in self._told:  # the notes are new or lost: begin with the present turn
            events = events[max(_places(events, "turn_started"), default=0) :]
        latest_pause = max(_places(events, "move_paused"), default=None)
        for place, event in enumerate(events):
            if event["type"] in PUBLIC:
                player = game["meta"]["players"].get(event.get("active_side"))
                await self._post(game, f"{event['text']} <@{player}>" if player else event["text"])
                self._note(id, event["seq"])
            elif place == latest_pause:
                await self._ask(game, event["pending"]["waiting_for"])
                self._note(id, event["seq"])
        if game["status"] == "finished":
            self._forget(id)
        else:
            self._note(id, after)

    async def _post(self, game: Json, text: str) -> None:
        try:
            await self._client.get_partial_messageable(int(game["external_id"])).send(text)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            _log.warning("Discord refused the news of %s: %s", game["id"], error)

    async def _ask(self, game: Json, side: str) -> None:
        """That a move was seen is itself a secret from the channel."""
        player = game["meta"]["players"].get(side)
        pending = (await self._api.get(f"/games/{game['id']}"))["pending"]
        if not (player and pending and pending["waiting_for"] == side):
            return  # the computer was asked, or the player has answered already
        try:
            await (await self._client.create_dm(discord.Object(int(player)))).send(
                f"An enemy move waits for you in <#{game['external_id']}>. Read /game log there,"
                " then answer with /game react or /game pass."
            )
        except (discord.Forbidden, discord.NotFound):
            await self._post(game, f"<@{player}>, I cannot message you. Please see /game view.")

    def _note(self, id: str, seq: int) -> None:
        if self._told.get(id) != seq:
            self._told[id] = seq
            self._save()

    def _forget(self, id: str) -> None:
        if self._told.pop(id, None) is not None:
            self._save()

    def _save(self) -> None:
        """By renaming, so that a crash cannot leave half a file."""
        draft = self._notes.with_suffix(".new")
        draft.write_text(json.dumps(self._told))
        draft.replace(self._notes)


def _places(events: list[Json], type: str) -> list[int]:
    return [place for place, event in enumerate(events) if event["type"] == type]


def _is_ours(game: Json) -> bool:
    """Other programs may use the same key. Our games name a channel and users by Discord's ids."""
    players = game.get("meta", {}).get("players")
    if game["kind"] != "game" or not isinstance(players, dict):
        return False
    return all(str(id).isdecimal() for id in [game["external_id"], *players.values()])

"""One long poll for all channels, to say whose turn it is."""

import asyncio
import logging

import discord

from gravline_bot.api import Gravline, Json

_log = logging.getLogger(__name__)

# A stored scenario may show its spectators every unit, so the channel gets only these events.
PUBLIC = {"side_ready", "turn_started", "timed_out", "side_out", "game_ended"}
WAIT_S = 25
RETRY_S = 5


class Herald:
    def __init__(self, client: discord.Client, api: Gravline) -> None:
        self._client, self._api = client, api
        self._cursor: dict[str, str] = {}  # from the start, so that every game is looked at once
        self._owed: dict[str, Json] = {}  # the games with news that is not told yet
        self._told: dict[str, int] = {}  # for each game under way, a spectator's last `seq`
        self._asked: dict[str, object] = {}  # and the pause that a player was last told of

    def adopt(self, id: str) -> None:
        """Tell all of a new game, even if it ends before the next poll."""
        self._told.setdefault(id, 0)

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
            elif is_ours(game) and (game["id"] in self._told or game["status"] != "finished"):
                self._owed[game["id"]] = game
        for id, game in list(self._owed.items()):
            try:
                await self._tell(game)
                del self._owed[id]
            except Exception:  # the next poll tries again, and the other channels do not wait
                _log.exception("Could not tell of %s", id)
        return float(changes.get("retry_after_s", 0))

    async def _tell(self, game: Json) -> None:
        id, players = game["id"], {side["id"]: side["player"] for side in game["sides"]}
        for event in await self._news(id):
            if event["type"] in PUBLIC:
                await self._post(game, event["text"], players.get(event.get("active_side")))
            elif event["seq"] == 1 and game["status"] == "deploying":
                for player in filter(None, map(players.get, game["waiting_for"])):
                    await self._post(game, "Deploy, then say /game ready.", player)
            self._told[id] = event["seq"]
        if game["status"] == "finished":
            self._forget(id)
            return
        view = await self._api.get(f"/games/{id}", role="referee")
        move = view["pending"]
        pause = move and (view["turn"], move["unit"], move["hex"], move["waiting_for"])
        if pause and pause != self._asked.get(id):
            await self._ask(game, players[move["waiting_for"]])
        self._asked[id] = pause

    async def _news(self, id: str) -> list[Json]:
        """After a restart, it begins with the present turn."""
        events, after = list[Json](), self._told.get(id, 0)
        while True:
            page = await self._api.get(f"/games/{id}/events", role="spectator", after=after)
            events += page["events"]
            after += len(page["events"])
            if after >= page["version"]:
                break
        turns = [place for place, event in enumerate(events) if event["type"] == "turn_started"]
        return events if id in self._told else events[max(turns, default=0) :]

    async def _post(self, game: Json, text: str, player: str | None) -> None:
        """It pings that player, and nobody else."""
        pinged = discord.AllowedMentions(users=[discord.Object(int(player))] if player else False)
        channel = self._client.get_partial_messageable(int(game["external_id"]))
        try:
            await channel.send(f"{text} <@{player}>" if player else text, allowed_mentions=pinged)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            _log.warning("Discord refused the news of %s: %s", game["id"], error)

    async def _ask(self, game: Json, player: str | None) -> None:
        """That a move was seen is itself a secret from the channel."""
        if not player:
            return  # the computer was asked
        try:
            await (await self._client.create_dm(discord.Object(int(player)))).send(
                f"An enemy move waits for you in <#{game['external_id']}>. Read /game log there,"
                " then answer with /game react or /game pass."
            )
        except (discord.Forbidden, discord.NotFound):
            await self._post(game, "I cannot message you. Please see /game view.", player)

    def _forget(self, id: str) -> None:
        self._told.pop(id, None)
        self._asked.pop(id, None)


def is_ours(game: Json) -> bool:
    """Other programs may use the same key. Our games name a channel and users by Discord's ids."""
    players = [side["player"] for side in game["sides"] if side["player"]]
    by_discord = all(str(id).isdecimal() for id in [game["external_id"], *players])
    return game["kind"] == "game" and bool(players) and by_discord

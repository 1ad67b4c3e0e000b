"""Seats Discord's users at a channel's game. A user's id is also its id as a Gravline player."""

import asyncio
from collections.abc import Iterator, Sequence
from urllib.parse import quote

import discord
from discord import Interaction, app_commands
from discord.utils import escape_markdown

from gravline_bot.api import Gravline, Json, Refused
from gravline_bot.herald import Herald, is_ours
from gravline_bot.replies import id_named, pieces, suggest

REACTION_TIMEOUT_S = 24 * 3600
SCENARIO = "The map and the units: a built-in one, or one that the club has stored"


class Host:
    def __init__(self, api: Gravline, herald: Herald) -> None:
        self._api, self._herald = api, herald
        self._starting = asyncio.Lock()

    async def enroll(self, user: discord.abc.User) -> None:
        """The key acts for its players, so their tokens are not kept."""
        player = {"id": str(user.id), "name": user.display_name, "discord_id": str(user.id)}
        try:
            await self._api.fetch("POST", "/players", json=player)
        except Refused as refusal:
            if refusal.code != "already_exists":
                raise

    async def scenarios(self, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self._scenario_names(), typed)

    async def scenario(self, word: str | None) -> Json:
        """By name or id. By default, the first on offer."""
        names = await self._scenario_names()
        if not (id := (id_named(names, word) or word) if word else next(iter(names), None)):
            raise Refused("Gravline has no scenario to offer.")
        scenario = await self._api.get(f"/scenarios/{quote(id, safe='')}")
        if not scenario["id"].startswith("scenario-"):  # a built-in, which either player can read
            scenario["open_setup"] = True
        return scenario

    async def require_free(self, interaction: Interaction) -> None:
        last = await self._api.newest("games", interaction.channel_id)
        if last and is_ours(last) and last["status"] != "finished":
            raise Refused("This channel has a game. A player can end it with /game concede.")

    async def start(
        self, interaction: Interaction, setup: Json, users: Sequence[int], level: str | None = None
    ) -> list[str]:
        """The users must be enrolled. Returns the game's introduction."""
        _seat(setup["sides"], users, level)
        setup["external_id"] = str(interaction.channel_id)
        if not setup.get("clock"):
            setup["reaction_timeout_s"] = REACTION_TIMEOUT_S
        async with self._starting:
            await self.require_free(interaction)
            game = await self._api.post("/games", setup, interaction.id)
        self._herald.adopt(game["id"])
        return list(_introduction(game))

    async def rematch(self, interaction: Interaction) -> list[str]:
        """Asks for one, or accepts the one that another player has asked for."""
        player = str(interaction.user.id)
        async with self._starting:
            game = await self.game_of(interaction)
            old = game["rematch_of"] if _unwilling(game) else game["id"]
            new = await self._api.post(f"/games/{old}/rematch", {}, interaction.id, player=player)
        self._herald.adopt(new["id"])
        game = await self._api.get(f"/games/{new['id']}", role="spectator")
        if unwilling := _unwilling(game):
            return [f"<@{player}> asks for a rematch. {unwilling}: accept it with /game rematch."]
        return list(_introduction(game))

    async def game(self, interaction: Interaction) -> Json:
        game = await self._api.newest("games", interaction.channel_id)
        if not (game and is_ours(game)):
            raise Refused("This channel has no game. Begin one with /game start.")
        return game

    async def game_of(self, interaction: Interaction) -> Json:
        """The channel's game, if the user plays in it."""
        game = await self.game(interaction)
        if all(side["player"] != str(interaction.user.id) for side in game["sides"]):
            raise Refused("You are not playing in this channel's game.")
        return game

    async def _scenario_names(self) -> dict[str, str]:
        listed = await self._api.every("/scenarios")
        return {each["id"]: each.get("name") or each["id"] for each in listed}


def _seat(sides: list[Json], users: Sequence[int], level: str | None) -> None:
    """Users take first the sides meant for people, on opposing teams. The computer has the rest."""
    first, *others = sorted(sides, key=lambda side: bool(side.get("computer")))
    enemies = [side for side in others if not side.get("team") or side["team"] != first.get("team")]
    players = {side["id"]: user for side, user in zip([first, *enemies], users, strict=False)}
    if level and len(players) == len(sides):
        raise Refused("This scenario has two sides. Give an opponent or the computer, not both.")
    for side in sides:
        its_own = side.pop("computer", None)
        if side["id"] in players:
            side["player"] = str(players[side["id"]])
        else:
            side["computer"] = level or its_own or "veteran"


def _unwilling(game: Json) -> str:
    """Mentions those who have yet to accept this rematch, while they can."""
    waiting = game.get("yet_to_accept", []) if game["status"] != "finished" else []
    return " ".join(f"<@{side['player']}>" for side in game["sides"] if side["id"] in waiting)


def _introduction(game: Json) -> Iterator[str]:
    """A stored scenario's words are a user's, so they are escaped."""
    if game["name"]:
        yield f"**{escape_markdown(game['name'])}**"
    yield from pieces(escape_markdown(game["description"] or ""))
    for side in game["sides"]:
        user = side.get("player")
        who = f"<@{user}>" if user else f"The computer, a {side['computer']},"
        yield f"{who} plays {escape_markdown(side['name'] or side['id'])}."
    yield "Look with /game view, and ask for advice with /game hint."
    if game["status"] == "deploying":
        yield "Place any waiting units with /game deploy, then say /game ready."

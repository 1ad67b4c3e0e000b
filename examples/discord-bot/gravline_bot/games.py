"""/game: a hex game for each channel.

The bot's key is the referee and could see everything. So it always asks as the player's side,
and answers in private.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

import discord
from discord import Interaction, app_commands
from discord.utils import escape_markdown

from gravline_bot.api import Gravline, Json, Refused
from gravline_bot.herald import Herald
from gravline_bot.replies import defer, id_named, pieces, reply, suggest

REACTION_TIMEOUT_S = 24 * 3600
RECENT_EVENTS = 15
UNIT, HEX = "One of your units, by name or id", "Column and row, such as 3,5"


@dataclass(frozen=True)
class Seat:
    """One player's place in a game."""

    api: Gravline
    path: str
    side: str

    async def get(self, route: str = "", **query: int) -> Json:
        return await self.api.get(self.path + route, side=self.side, **query)

    async def picture(self) -> bytes:
        return await self.api.fetch("GET", f"{self.path}/image.png", params={"side": self.side})

    async def unit_id(self, word: str) -> str:
        """Texts call units by name, so players may too."""
        units = (await self.get())["units"]
        named = (unit["id"] for unit in units if (unit["name"] or "").lower() == word.lower())
        return next(named, word)


@app_commands.guild_only()
class GameCommands(app_commands.Group):
    def __init__(self, api: Gravline, herald: Herald) -> None:
        super().__init__(name="game", description="This channel's hex game")
        self._api, self._herald = api, herald
        self._starting = asyncio.Lock()

    async def _scenarios(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self._scenario_names(), typed)

    @app_commands.command(description="Start a game against a person or the computer")
    @app_commands.describe(
        opponent="Who plays the other side. Leave it out to play the computer",
        computer="How well the computer plays. Default: veteran",
        scenario="The map and the units: a built-in one, or one that the club has stored",
    )
    @app_commands.autocomplete(scenario=_scenarios)
    async def start(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        computer: Literal["recruit", "veteran"] | None = None,
        scenario: str | None = None,
    ) -> None:
        await defer(interaction)
        if opponent and (opponent.bot or opponent.id == interaction.user.id):
            raise Refused("Choose another person as your opponent, or none to play the computer.")
        setup = await self._scenario(scenario)
        # As strings: Discord's ids are too long for some JSON readers.
        users = [str(user.id) for user in (interaction.user, opponent) if user]
        players = _seat_players(setup["sides"], users, computer)
        setup |= {
            "external_id": str(interaction.channel_id),
            "meta": {"players": players},
            "reaction_timeout_s": REACTION_TIMEOUT_S,
        }
        async with self._starting:
            last = await self._api.newest("games", interaction.channel_id)
            if last and last["status"] != "finished":
                raise Refused("This channel has a game. A player can end it with /game concede.")
            game = await self._api.post("/games", setup, interaction.id)
        self._herald.adopt(game["id"])
        await reply(interaction, *_introduction(game, players))

    async def _own_units(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest(self._unit_names(interaction, own=True), typed)

    async def _enemies(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest(self._unit_names(interaction, own=False), typed)

    @app_commands.command(description="See the map as your side knows it")
    async def view(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        seat = await self._seat(interaction)
        await reply(interaction, (await seat.get())["text"], png=await seat.picture())

    @app_commands.command(description="Read what your side has seen lately")
    async def log(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        seat = await self._seat(interaction)
        after = max(0, (await seat.get())["version"] - RECENT_EVENTS)
        news = await seat.get("/events", after=after)
        await reply(interaction, *(event["text"] for event in news["events"]))

    @app_commands.command(description="Ask what a veteran would do next, and why")
    async def hint(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        seat = await self._seat(interaction)
        await reply(interaction, (await seat.get("/advice"))["text"])

    @app_commands.command(description="See what a unit can do, and its odds")
    @app_commands.describe(unit=UNIT)
    @app_commands.autocomplete(unit=_own_units)
    async def options(self, interaction: Interaction, unit: str) -> None:
        await defer(interaction, private=True)
        seat = await self._seat(interaction)
        options = await seat.get(f"/units/{quote(await seat.unit_id(unit), safe='')}/options")
        await reply(interaction, options["text"], *(each["text"] for each in options["targets"]))

    @app_commands.command(description="Place a unit before play")
    @app_commands.describe(unit=UNIT, hex=HEX)
    @app_commands.autocomplete(unit=_own_units)
    async def deploy(self, interaction: Interaction, unit: str, hex: str) -> None:
        await self._give(interaction, "deploy", unit=unit, hex=hex)

    @app_commands.command(description="Finish deploying")
    async def ready(self, interaction: Interaction) -> None:
        await self._give(interaction, "ready")

    @app_commands.command(description="Move a unit by the cheapest path")
    @app_commands.describe(unit=UNIT, to=HEX)
    @app_commands.autocomplete(unit=_own_units)
    async def move(self, interaction: Interaction, unit: str, to: str) -> None:
        await self._give(interaction, "move", unit=unit, to=to)

    @app_commands.command(description="Fire on an enemy in sight")
    @app_commands.describe(unit=UNIT, target="An enemy that it detects")
    @app_commands.autocomplete(unit=_own_units, target=_enemies)
    async def fire(self, interaction: Interaction, unit: str, target: str) -> None:
        await self._give(interaction, "fire", unit=unit, target=target)

    @app_commands.command(description="Say what a unit does when an enemy moves")
    @app_commands.describe(unit=UNIT, reaction="Fire by itself, hold its fire, or ask you")
    @app_commands.autocomplete(unit=_own_units)
    async def orders(
        self, interaction: Interaction, unit: str, reaction: Literal["auto", "hold", "ask"]
    ) -> None:
        await self._give(interaction, "set_reaction", unit=unit, reaction=reaction)

    @app_commands.command(description="Fire on the enemy whose move is paused")
    @app_commands.describe(unit=UNIT)
    @app_commands.autocomplete(unit=_own_units)
    async def react(self, interaction: Interaction, unit: str) -> None:
        await self._give(interaction, "react", unit=unit)

    @app_commands.command(name="pass", description="Let the paused move go on")
    async def pass_(self, interaction: Interaction) -> None:
        await self._give(interaction, "pass")

    @app_commands.command(name="end-turn", description="End your turn")
    async def end_turn(self, interaction: Interaction) -> None:
        await self._give(interaction, "end_turn")

    @app_commands.command(description="Give up the game")
    async def concede(self, interaction: Interaction) -> None:
        await self._give(interaction, "concede")

    async def _seat(self, interaction: Interaction) -> Seat:
        if not (game := await self._api.newest("games", interaction.channel_id)):
            raise Refused("This channel has no game. Begin one with /game start.")
        for side, user in game.get("meta", {}).get("players", {}).items():
            if user == str(interaction.user.id):
                return Seat(self._api, f"/games/{game['id']}", side)
        raise Refused("You are not playing in this channel's game.")

    async def _give(self, interaction: Interaction, type: str, **fields: str) -> None:
        await defer(interaction, private=True)
        seat = await self._seat(interaction)
        for name in fields.keys() & {"unit", "target"}:
            fields[name] = await seat.unit_id(fields[name])
        answer = await self._api.post(
            f"{seat.path}/commands", {"type": type, **fields}, interaction.id, side=seat.side
        )
        png = await seat.picture() if type in ("deploy", "move", "fire", "react") else None
        await reply(interaction, *(event["text"] for event in answer["events"]), png=png)

    async def _unit_names(self, interaction: Interaction, *, own: bool) -> dict[str, str]:
        seat = await self._seat(interaction)
        return {
            unit["id"]: unit["name"] or unit["id"]
            for unit in (await seat.get())["units"]
            if (unit["side"] == seat.side) == own and unit["status"] in ("active", "disrupted")
        }

    async def _scenario_names(self) -> dict[str, str]:
        listed = await self._api.every("/scenarios")
        return {each["id"]: each.get("name") or each["id"] for each in listed}

    async def _scenario(self, word: str | None) -> Json:
        """By name or id. By default, the first on offer."""
        names = await self._scenario_names()
        if not (id := (id_named(names, word) or word) if word else next(iter(names), None)):
            raise Refused("Gravline has no scenario to offer.")
        scenario = await self._api.get(f"/scenarios/{quote(id, safe='')}")
        if not scenario["id"].startswith("scenario-"):  # a built-in, which either player can read
            scenario["open_setup"] = True
        return scenario


def _seat_players(sides: list[Json], users: list[str], level: str | None) -> dict[str, str]:
    """Users by side. They take first the sides meant for people; the computer takes the rest."""
    in_order = sorted(sides, key=lambda side: bool(side.get("computer")))
    players = {side["id"]: user for side, user in zip(in_order, users, strict=False)}
    if level and len(players) == len(sides):
        raise Refused("This scenario has two sides. Give an opponent or the computer, not both.")
    for side in sides:
        its_own = side.pop("computer", None)
        if side["id"] not in players:
            side["computer"] = level or its_own or "veteran"
    return players


def _introduction(game: Json, players: dict[str, str]) -> Iterator[str]:
    """A stored scenario's words are a user's, so they are escaped."""
    if game["name"]:
        yield f"**{escape_markdown(game['name'])}**"
    yield from pieces(escape_markdown(game["description"] or ""))
    for side in game["sides"]:
        user = players.get(side["id"])
        who = f"<@{user}>" if user else f"The computer, a {side['computer']},"
        yield f"{who} plays {escape_markdown(side['name'] or side['id'])}."
    yield "Look with /game view, and ask for advice with /game hint."
    if game["status"] == "deploying":
        yield "Place any waiting units with /game deploy, then say /game ready."

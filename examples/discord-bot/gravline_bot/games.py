"""/game: a hex game for each channel.

The bot's key is the referee and could see everything. So it always asks as the player,
and answers in private.
"""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

import discord
from discord import Interaction, app_commands

from gravline_bot.api import Gravline, Json, Refused
from gravline_bot.replies import defer, reply, suggest
from gravline_bot.starting import SCENARIO, Host

RECENT_EVENTS = 15
UNIT, HEX = "One of your units, by name or id", "Column and row, such as 3,5"


@dataclass(frozen=True)
class Seat:
    """One player's place in a game."""

    api: Gravline
    path: str
    player: str

    async def get(self, route: str = "", **query: int) -> Json:
        return await self.api.get(self.path + route, player=self.player, **query)

    async def picture(self) -> bytes:
        return await self.api.fetch("GET", f"{self.path}/image.png", params={"player": self.player})

    async def unit_id(self, word: str) -> str:
        """Texts call units by name, so players may too."""
        units = (await self.get())["units"]
        named = (unit["id"] for unit in units if (unit["name"] or "").lower() == word.lower())
        return next(named, word)


@app_commands.guild_only()
class GameCommands(app_commands.Group):
    def __init__(self, api: Gravline, host: Host) -> None:
        super().__init__(name="game", description="This channel's hex game")
        self._api, self._host = api, host

    async def _scenarios(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._host.scenarios(typed)

    @app_commands.command(description="Start an unrated game against a person or the computer")
    @app_commands.describe(
        opponent="Who plays the other side. Leave it out to play the computer",
        computer="How well the computer plays. Default: veteran",
        scenario=SCENARIO,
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
        setup = await self._host.scenario(scenario)
        users = [user for user in (interaction.user, opponent) if user]
        for user in users:
            await self._host.enroll(user)
        ids = [user.id for user in users]
        await reply(interaction, *await self._host.start(interaction, setup, ids, computer))

    @app_commands.command(description="Ask to play again with sides swapped, or accept")
    async def rematch(self, interaction: Interaction) -> None:
        await defer(interaction)
        await reply(interaction, *await self._host.rematch(interaction))

    @app_commands.command(description="See a moment of the finished game, without fog")
    @app_commands.describe(event="The event's number, from 1. Default: the last")
    async def replay(
        self, interaction: Interaction, event: app_commands.Range[int, 1] | None = None
    ) -> None:
        await defer(interaction, private=True)
        game = await self._host.game(interaction)
        path, last = f"/games/{game['id']}", game["version"]
        at, unfogged = min(event or last, last), {"role": "spectator", "fog": "off"}
        news = await self._api.get(f"{path}/events", after=at - 1, limit=1, **unfogged)
        png = await self._api.fetch("GET", f"{path}/image.png", params=unfogged | {"at": str(at)})
        await reply(interaction, f"Event {at} of {last}:", news["events"][0]["text"], png=png)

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
        game = await self._host.game_of(interaction)
        return Seat(self._api, f"/games/{game['id']}", str(interaction.user.id))

    async def _give(self, interaction: Interaction, type: str, **fields: str) -> None:
        await defer(interaction, private=True)
        seat = await self._seat(interaction)
        for name in fields.keys() & {"unit", "target"}:
            fields[name] = await seat.unit_id(fields[name])
        answer = await self._api.post(
            f"{seat.path}/commands", {"type": type, **fields}, interaction.id, player=seat.player
        )
        png = await seat.picture() if type in ("deploy", "move", "fire", "react") else None
        await reply(interaction, *(event["text"] for event in answer["events"]), png=png)

    async def _unit_names(self, interaction: Interaction, *, own: bool) -> dict[str, str]:
        view = await (await self._seat(interaction)).get()
        teams = {side["id"]: side.get("team") or (side["id"],) for side in view["sides"]}
        enemies = [side for side, team in teams.items() if team != teams[view["side"]]]
        return {
            unit["id"]: unit["name"] or unit["id"]
            for unit in view["units"]
            if unit["side"] in ([view["side"]] if own else enemies)
            and unit["status"] in ("active", "disrupted")
        }

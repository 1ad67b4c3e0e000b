"""/battle: a planet's hazards for a game on a real table. Nothing in it is secret."""

import asyncio
from typing import Literal

from discord import Interaction, app_commands

from gravline_bot.api import Gravline, Json, Refused
from gravline_bot.replies import defer, reply


def _names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",") if name.strip()]


@app_commands.guild_only()
class BattleCommands(app_commands.Group):
    def __init__(self, api: Gravline) -> None:
        super().__init__(name="battle", description="This channel's tabletop battle")
        self._api = api
        self._starting = asyncio.Lock()

    @app_commands.command(description="Roll a planet and lay out the table")
    @app_commands.describe(
        red="Red's vehicles, with commas between",
        blue="Blue's vehicles, with commas between",
        type="The planet's type, such as ice",
        seed="From /planet, with the same type if you gave one",
    )
    async def start(
        self,
        interaction: Interaction,
        red: str = "",
        blue: str = "",
        type: str | None = None,
        seed: str | None = None,
    ) -> None:
        await defer(interaction)
        rolled = await self._api.post("/planets/roll", {"type": type, "seed": seed}, interaction.id)
        [planet] = rolled["planets"]
        setup = {
            "planet": planet,
            "external_id": str(interaction.channel_id),
            "sides": [{"id": "red"}, {"id": "blue"}],
            "units": [
                {"id": name, "side": side, "kind": "vehicle"}
                for side, listed in (("red", red), ("blue", blue))
                for name in _names(listed)
            ],
        }
        async with self._starting:
            if await self._under_way(interaction):
                raise Refused("This channel has a battle. Finish it with /battle end.")
            battle = await self._api.post("/battles", setup, interaction.id)
        table = await self._api.fetch("GET", f"/battles/{battle['id']}/image.png")
        await reply(interaction, planet["text"], battle["text"], png=table)

    @app_commands.command(description="Start the next turn, and roll its hazards")
    @app_commands.describe(moved="The vehicles that moved last turn, with commas between")
    async def turn(self, interaction: Interaction, moved: str = "") -> None:
        await self._give(interaction, {"type": "start_turn", "moved": _names(moved)})

    @app_commands.command(
        name="player-turn", description="Begin the next player's part of the turn. Predators wander"
    )
    @app_commands.describe(
        side="Whose turn it is, if not the next in order",
        engaged="The predators that are in an assault, with commas between",
    )
    async def player_turn(
        self,
        interaction: Interaction,
        side: Literal["red", "blue"] | None = None,
        engaged: str = "",
    ) -> None:
        command = {"type": "start_player_turn", "side": side, "engaged": _names(engaged)}
        await self._give(interaction, command)

    @app_commands.command(name="place-predator", description="Put a predator on the table")
    @app_commands.describe(
        x="Inches from the left edge. Leave out x and y to keep no position",
        y="Inches from the top edge",
        predator="One to move, such as predator-1, in place of the one that waits",
    )
    async def place_predator(
        self,
        interaction: Interaction,
        x: float | None = None,
        y: float | None = None,
        predator: str | None = None,
    ) -> None:
        command = {"type": "place_predator", "predator": predator, "x": x, "y": y}
        await self._give(interaction, command)

    @app_commands.command(name="remove-predator", description="Take a predator off the table")
    @app_commands.describe(predator="Such as predator-1")
    async def remove_predator(self, interaction: Interaction, predator: str) -> None:
        await self._give(interaction, {"type": "remove_predator", "predator": predator})

    @app_commands.command(description="End the battle")
    async def end(self, interaction: Interaction) -> None:
        await self._give(interaction, {"type": "end_battle"})

    async def _under_way(self, interaction: Interaction) -> Json | None:
        battle = await self._api.newest("battles", interaction.channel_id)
        return battle if battle and battle["status"] != "finished" else None

    async def _give(self, interaction: Interaction, command: Json) -> None:
        await defer(interaction)
        if not (battle := await self._under_way(interaction)):
            raise Refused("This channel has no battle. Begin one with /battle start.")
        answer = await self._api.post(f"/battles/{battle['id']}/commands", command, interaction.id)
        await reply(interaction, *(event["text"] for event in answer["events"]))

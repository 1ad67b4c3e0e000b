"""/club: challenges, a player's games, and the server's ladder."""

import re
from datetime import datetime
from typing import TYPE_CHECKING, Any, Self, cast

import discord
from discord import Interaction, app_commands
from discord.utils import escape_markdown, format_dt

from gravline_bot.api import Gravline, Json, Refused
from gravline_bot.replies import defer, explain, reply
from gravline_bot.starting import SCENARIO, Host

if TYPE_CHECKING:
    from gravline_bot.bot import Bot

PLACES_SHOWN = 20


class Join(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"join:(\d+):(\d+):(\d+):(.+)",
):
    """The button's id holds the whole challenge, so it outlasts a restart."""

    def __init__(self, challenger: int, opponent: int, hours: int, scenario: str) -> None:
        """An `opponent` of 0 is anyone."""
        id = f"join:{challenger}:{opponent}:{hours}:{scenario}"
        super().__init__(discord.ui.Button(label="Join", custom_id=id))
        self._challenger, self._opponent = challenger, opponent
        self._hours, self._scenario = hours, scenario

    @classmethod
    async def from_custom_id(
        cls, interaction: Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(int(match[1]), int(match[2]), int(match[3]), match[4])

    async def callback(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        try:
            introduction = await self._start(interaction, cast("Bot", interaction.client).host)
        except Exception as error:
            await explain(interaction, error)
            return
        await interaction.edit_original_response(view=None)
        interaction.extras["private"] = False
        await reply(interaction, *introduction)

    async def _start(self, interaction: Interaction, host: Host) -> list[str]:
        user = interaction.user
        if user.id == self._challenger or self._opponent not in (0, user.id):
            raise Refused("This challenge is for someone else.")
        await host.enroll(user)
        setup = await host.scenario(self._scenario)
        setup |= {"ladder": str(interaction.guild_id), "clock": {"turn_s": self._hours * 3600}}
        return await host.start(interaction, setup, [self._challenger, user.id])


@app_commands.guild_only()
class ClubCommands(app_commands.Group):
    def __init__(self, api: Gravline, host: Host) -> None:
        super().__init__(name="club", description="This server's ladder, and your games")
        self._api, self._host = api, host

    async def _scenarios(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._host.scenarios(typed)

    @app_commands.command(description="Offer a rated game in this channel")
    @app_commands.describe(
        opponent="Who may join. Default: anyone",
        hours="The time for each turn. Default: 24",
        scenario=SCENARIO,
    )
    @app_commands.autocomplete(scenario=_scenarios)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        hours: app_commands.Range[int, 1, 720] = 24,
        scenario: str | None = None,
    ) -> None:
        await defer(interaction)
        user = interaction.user
        if opponent and (opponent.bot or opponent.id == user.id):
            raise Refused("Choose another person as your opponent, or none to let anyone join.")
        await self._host.require_free(interaction)
        await self._host.enroll(user)
        setup = await self._host.scenario(scenario)
        view = discord.ui.View(timeout=None)
        view.add_item(Join(user.id, opponent.id if opponent else 0, hours, setup["id"]))
        await interaction.followup.send(
            f"{user.mention} challenges {opponent.mention if opponent else 'anyone'} to"
            f" {escape_markdown(setup.get('name') or setup['id'])}, with {hours} h for each turn.",
            view=view,
        )

    @app_commands.command(description="List your open games, first those that wait for you")
    async def games(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        await self._host.enroll(interaction.user)
        inbox = await self._api.get("/inbox", player=str(interaction.user.id))
        await reply(interaction, *[_line(item) for item in inbox["items"]] or ["You have no game."])

    @app_commands.command(description="Show this server's ladder")
    async def standings(self, interaction: Interaction) -> None:
        await defer(interaction)
        table = await self._api.get("/standings", ladder=str(interaction.guild_id))
        lines = [
            f"{place}. <@{row['player']}>: {row['rating']:.1f}"
            f" (won {row['wins']}, drew {row['draws']}, lost {row['losses']})"
            for place, row in enumerate(table["items"][:PLACES_SHOWN], 1)
        ]
        await reply(interaction, *lines or ["No rated game has ended. Try /club challenge."])


def _line(item: Json) -> str:
    name = escape_markdown(item.get("name") or item["id"])
    where = f" in <#{item['external_id']}>" if str(item["external_id"]).isdecimal() else ""
    if item["side"] not in item["waiting_for"]:
        return f"{name}{where}: waiting for others."
    due = item["deadline"] and format_dt(datetime.fromisoformat(item["deadline"]), "R")
    return f"{name}{where}: **your move**{f', due {due}' if due else ''}."

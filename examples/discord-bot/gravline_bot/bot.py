"""The Discord client, with its commands."""

import asyncio

import discord
from discord import app_commands

from gravline_bot import calculations
from gravline_bot.api import Gravline
from gravline_bot.battles import BattleCommands
from gravline_bot.campaigns import CampaignCommands
from gravline_bot.club import ClubCommands, Join
from gravline_bot.games import GameCommands
from gravline_bot.herald import Herald
from gravline_bot.replies import explain
from gravline_bot.starting import Host


class Bot(discord.Client):
    def __init__(self, address: str, key: str) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.api = Gravline(address, key)
        self.herald = Herald(self, self.api)
        self.host = Host(self.api, self.herald)
        self._following: asyncio.Task[None] | None = None
        self.tree = app_commands.CommandTree(self)
        self.tree.error(explain)
        self.add_dynamic_items(Join)
        for command in calculations.commands(self.api):
            self.tree.add_command(command)
        self.tree.add_command(BattleCommands(self.api))
        self.tree.add_command(GameCommands(self.api, self.host))
        self.tree.add_command(ClubCommands(self.api, self.host))
        self.tree.add_command(CampaignCommands(self.api))

    async def setup_hook(self) -> None:
        """Gravline may be down: the herald keeps trying."""
        await self.tree.sync()
        self._following = asyncio.create_task(self.herald.follow())

    async def close(self) -> None:
        if self._following:
            self._following.cancel()
        await self.api.close()
        await super().close()

"""The Discord client, with its commands."""

import asyncio
import logging
from pathlib import Path

import discord
from discord import app_commands

from gravline_bot import calculations
from gravline_bot.api import Gravline, Refused
from gravline_bot.battles import BattleCommands
from gravline_bot.campaigns import CampaignCommands
from gravline_bot.games import GameCommands
from gravline_bot.herald import Herald
from gravline_bot.replies import reply

_log = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(self, address: str, key: str, notes: Path) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.api = Gravline(address, key)
        self.herald = Herald(self, self.api, notes)
        self._following: asyncio.Task[None] | None = None
        self.tree = app_commands.CommandTree(self)
        self.tree.error(_explain)
        for command in calculations.commands(self.api):
            self.tree.add_command(command)
        self.tree.add_command(BattleCommands(self.api))
        self.tree.add_command(GameCommands(self.api, self.herald))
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


async def _explain(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    if isinstance(error.__cause__, Refused):
        text = str(error.__cause__)
    else:
        _log.error("A command failed", exc_info=error)
        text = "The bot failed. Its log has the cause."
    if interaction.response.is_done():
        await reply(interaction, text)
    else:
        await interaction.response.send_message(text, ephemeral=True)

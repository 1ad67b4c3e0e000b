"""Answering in Discord."""

import asyncio
import io
import logging
import textwrap
from collections.abc import Awaitable, Iterable

import discord
from discord.app_commands import Choice, CommandInvokeError

from gravline_bot.api import Refused

_log = logging.getLogger(__name__)

MESSAGE_LENGTH = 2000
MOST_CHOICES = 25
SUGGEST_S = 2  # autocomplete has 3 seconds, and cannot defer


def messages(texts: Iterable[str]) -> list[str]:
    """Pack texts into few messages. Gravline keeps each `text` short enough for one."""
    packed: list[str] = []
    for text in texts:
        # Discord counts UTF-16 units.
        if packed and len(f"{packed[-1]}\n{text}".encode("utf-16-le")) <= 2 * MESSAGE_LENGTH:
            packed[-1] += f"\n{text}"
        else:
            packed.append(text)
    return packed


def pieces(text: str) -> list[str]:
    """A text that may be too long for one message, in parts that fit even if all are emoji."""
    return textwrap.wrap(text, MESSAGE_LENGTH // 2, replace_whitespace=False)


async def defer(interaction: discord.Interaction, *, private: bool = False) -> None:
    """Call this first: Discord drops a command that has no answer after 3 seconds."""
    interaction.extras["private"] = private
    await interaction.response.defer(ephemeral=private)


async def reply(interaction: discord.Interaction, *texts: str, png: bytes | None = None) -> None:
    """Only the first follow-up inherits the deferral's privacy, so each one states it."""
    private = interaction.extras["private"]
    *first, last = messages(texts) or ["Nothing has changed."]
    for text in first:
        await interaction.followup.send(text, ephemeral=private)
    files = [discord.File(io.BytesIO(png), "gravline.png")] if png else []
    await interaction.followup.send(last, files=files, ephemeral=private)


async def explain(interaction: discord.Interaction, error: Exception) -> None:
    cause = error.original if isinstance(error, CommandInvokeError) else error
    if isinstance(cause, Refused):
        text = str(cause)
    else:
        _log.error("A command failed", exc_info=error)
        text = "The bot failed. Its log has the cause."
    if interaction.response.is_done():
        await reply(interaction, text)
    else:
        await interaction.response.send_message(text, ephemeral=True)


async def suggest(names: Awaitable[dict[str, str]], typed: str) -> list[Choice[str]]:
    """Of these names by id, those that match. None, if they cannot be had in time."""
    try:
        found = await asyncio.wait_for(names, SUGGEST_S)
    except (Refused, TimeoutError):
        return []
    return [
        Choice(name=name, value=id)
        for id, name in found.items()
        if typed.lower() in f"{name} {id}".lower()
    ][:MOST_CHOICES]


def id_named(names: dict[str, str], word: str) -> str | None:
    """A user may type a name instead of picking the suggestion, which gives its id."""
    return next((id for id, name in names.items() if word.lower() in (id, name.lower())), None)

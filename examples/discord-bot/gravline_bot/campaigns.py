"""/campaign: how the factions stand. Campaigns are run through the API."""

from discord import Interaction, app_commands

from gravline_bot.api import Gravline, Refused
from gravline_bot.replies import defer, id_named, reply, suggest


@app_commands.guild_only()
class CampaignCommands(app_commands.Group):
    def __init__(self, api: Gravline) -> None:
        super().__init__(name="campaign", description="The club's campaigns")
        self._api = api

    async def _names(self) -> dict[str, str]:
        return {each["id"]: each["name"] for each in await self._api.every("/campaigns")}

    async def _campaigns(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self._names(), typed)

    @app_commands.command(description="Show each faction's planets and GU, and the open fights")
    @app_commands.describe(campaign="Default: this channel's")
    @app_commands.autocomplete(campaign=_campaigns)
    async def standing(self, interaction: Interaction, campaign: str | None = None) -> None:
        await defer(interaction)
        if campaign is None:
            if not (own := await self._api.newest("campaigns", interaction.channel_id)):
                raise Refused("This channel has no campaign of its own. Choose a `campaign`.")
            campaign = own["id"]
        elif not (campaign := id_named(await self._names(), campaign)):
            raise Refused("The club has no campaign of that name.")
        path = f"/campaigns/{campaign}"
        await reply(interaction, (await self._api.get(path, role="spectator"))["text"])

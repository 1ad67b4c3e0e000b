"""Stands in for Discord's servers, so that the real discord.py parses and sends everything."""

import asyncio
import json
from dataclasses import dataclass
from itertools import count

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

APPLICATION, GUILD, CHANNEL = 900, 901, 1234567890123456789
_EPHEMERAL = 64
_ids = count(1400000000000000001)


def user_json(id):
    return {"id": str(id), "username": "player", "discriminator": "0", "avatar": None}


@dataclass
class Message:
    text: str
    private: bool
    files: list
    channel: int | None  # None for the answer to a command; a user's id for a direct message
    pinged: list
    buttons: list


class User(int):
    """As an option's value."""


_OPTION_TYPES = {str: 3, int: 4, User: 6, float: 10}


class FakeDiscord(AsyncWebhookAdapter):
    def __init__(self, bot):
        super().__init__()
        self.bot, self.messages, self.callbacks = bot, [], {}
        self.registered, self.closed_channels, self.failing_channels = None, set(), set()
        self._pressed = {}
        bot.http.request = self._bot_request
        bot._connection.application_id = APPLICATION
        bot._connection.user = discord.ClientUser(state=bot._connection, data=user_json(1))
        async_context.set(self)

    def posted(self, channel=CHANNEL):
        return [message.text for message in self.messages if message.channel == channel]

    async def until_posted(self, number, channel=CHANNEL):
        async with asyncio.timeout(60):
            while len(self.posted(channel)) < number:
                await asyncio.sleep(0.02)
        return self.posted(channel)

    async def command(self, user, name, /, channel=CHANNEL, id=None, **options):
        """Returns the answer's messages."""
        before = len(self.messages)
        await self._interact(2, user, name, channel, id or next(_ids), options)
        answers = [message for message in self.messages[before:] if message.channel is None]
        assert answers, f"/{name} was left thinking"
        return answers

    async def press(self, user, message):
        """Press a message's button. Returns the answer's messages."""
        before, others = len(self.messages), asyncio.all_tasks()
        [button] = message.buttons
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        payload = _interaction(3, user, CHANNEL, id := next(_ids), data)
        rows = [{"type": 1, "components": [button]}]
        payload["message"] = _message_json(message.text, CHANNEL) | {"components": rows}
        self._pressed[id] = message
        self.bot._connection.parse_interaction_create(payload)
        await asyncio.gather(*asyncio.all_tasks() - others)
        return [message for message in self.messages[before:] if message.channel is None]

    async def suggestions(self, user, name, /, **typed):
        await self._interact(4, user, name, CHANNEL, id := next(_ids), typed)
        return [choice["name"] for choice in self.callbacks[id]["data"]["choices"]]

    async def _interact(self, kind, user, name, channel, id, values):
        options = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "focused": kind == 4}
            | {"value": str(value) if type(value) is User else value}
            for key, value in values.items()
        ]
        top, *sub = name.split()
        users = {str(value): user_json(value) for value in values.values() if type(value) is User}
        data = {
            "type": 1,
            "name": top,
            "options": [{"name": sub[0], "type": 1, "options": options}] if sub else options,
            "resolved": {"users": users},
        }
        payload = _interaction(kind, user, channel, id, data)
        await self.bot.tree._call(discord.Interaction(data=payload, state=self.bot._connection))

    async def request(self, route, session, *, payload=None, multipart=None, files=None, **_):
        """Interactions are answered through webhooks."""
        payload = payload or json.loads(multipart[0]["value"])
        if route.path.endswith("/callback"):
            self.callbacks[int(route.webhook_id)] = payload
            return {"interaction": {"id": route.webhook_id}}
        if route.method == "PATCH":
            message = self._pressed[int(route.webhook_token)]
            message.buttons = payload["components"]
            return _message_json(message.text, CHANNEL)
        deferral = self.callbacks[int(route.webhook_token)]
        # The first follow-up replaces the deferral, and is as private as that was.
        first = deferral["type"] == 5 and not deferral.get("replaced")
        deferral["replaced"] = True
        flags = (deferral.get("data") or {} if first else payload).get("flags", 0)
        return self._keep(payload, bool(flags & _EPHEMERAL), files or [], None)

    async def _bot_request(self, route, *, json=None, **_):
        if route.path.endswith("/commands"):
            self.registered = json
            return []
        if route.path == "/users/@me/channels":
            id = json["recipient_id"]
            return {"id": str(id), "type": 1, "recipients": [user_json(id)]}
        assert route.path == "/channels/{channel_id}/messages"
        if route.channel_id in self.closed_channels:
            raise discord.Forbidden(type("Answer", (), {"status": 403, "reason": ""}), "No access")
        if route.channel_id in self.failing_channels:
            answer = type("Answer", (), {"status": 503, "reason": ""})
            raise discord.DiscordServerError(answer, "Down")
        return self._keep(json, False, [], route.channel_id)

    def _keep(self, payload, private, files, channel):
        assert payload["allowed_mentions"]["parse"] == []
        assert 0 < len(payload["content"].encode("utf-16-le")) <= 4000
        pictures = [file.fp.read() for file in files]
        pinged = payload["allowed_mentions"].get("users", [])
        buttons = [each for row in payload.get("components", []) for each in row["components"]]
        assert all(len(button["custom_id"]) <= 100 for button in buttons)
        text = payload["content"]
        self.messages.append(Message(text, private, pictures, channel, pinged, buttons))
        return _message_json(text, channel or CHANNEL)


def _message_json(text, channel):
    ids = {"id": str(next(_ids)), "channel_id": str(channel)}
    return ids | {"type": 0, "content": text, "author": user_json(1)}


def _interaction(kind, user, channel, id, data):
    return {
        "id": str(id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": str(id),
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(GUILD),
        "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
        "member": {"user": user_json(user), "roles": [], "flags": 0},
        "data": data,
    }

"""Calls to Gravline, sent again when an answer is lost."""

import asyncio
import json
from typing import Any

import aiohttp

Json = dict[str, Any]

PAUSES_S = (0.2, 1, 3, 0)  # after each failed try
TIMEOUT_S = 40  # longer than a long poll


class Refused(Exception):
    """Its message is for the user."""

    def __init__(self, text: str, code: str | None = None) -> None:
        super().__init__(text)
        self.code = code


class Gravline:
    def __init__(self, address: str, key: str) -> None:
        self._base = address.rstrip("/") + "/v1"
        self._key = key
        self._session: aiohttp.ClientSession | None = None

    async def get(self, path: str, **query: str | int) -> Json:
        answer: Json = json.loads(await self.fetch("GET", path, params=query))
        return answer

    async def post(self, path: str, body: Json, interaction_id: int, **query: str) -> Json:
        """The interaction's id is the idempotency key, so a command never happens twice."""
        headers = {"Idempotency-Key": str(interaction_id)}
        answer: Json = json.loads(
            await self.fetch("POST", path, params=query, json=body, headers=headers)
        )
        return answer

    async def every(self, path: str) -> list[Json]:
        """All the items of a list."""
        items: list[Json] = []
        page: Json = {"next": ""}
        while page["next"] is not None:
            page = await self.get(path, limit=200, cursor=page["next"])
            items += page["items"]
        return items

    async def newest(self, collection: str, channel_id: int | None) -> Json | None:
        """A channel's latest game, battle or campaign."""
        page = await self.get(f"/{collection}", external_id=str(channel_id), limit=1)
        return page["items"][0] if page["items"] else None

    async def fetch(self, method: str, path: str, **options: Any) -> bytes:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                headers={"Authorization": f"Bearer {self._key}"},
                timeout=aiohttp.ClientTimeout(total=TIMEOUT_S),
            )
        for pause in PAUSES_S:
            try:
                async with self._session.request(method, self._base + path, **options) as answer:
                    if answer.ok:
                        return await answer.read()
                    if answer.status < 500 and answer.status != 429:
                        problem = await answer.json()
                        raise Refused(problem["text"], problem["code"])
                    asked = answer.headers.get("Retry-After", "")
                    if pause and asked.isdigit():
                        pause = min(int(asked), TIMEOUT_S)
            except (aiohttp.ClientError, TimeoutError):
                pass
            await asyncio.sleep(pause)
        raise Refused("Gravline is not answering. Look at how things stand before you try again.")

    async def close(self) -> None:
        if self._session:
            await self._session.close()

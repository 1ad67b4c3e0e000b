"""Send Discord its own format

A webhook that this would make tell a channel secrets, or tell it everything twice, is suspended.
"""

import re
from urllib.parse import parse_qs, urlsplit

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_HOST = re.compile(r"((canary|ptb|www)\.)?discord(app)?\.com\.?")
_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[^/]+)/?")
# Of several that tell one channel the same news, the first in this order goes on.
_WEBHOOKS = "SELECT * FROM webhooks ORDER BY suspended IS NOT NULL, format, created_at"
_CHANGE = "UPDATE webhooks SET format = :format, suspended = :suspended WHERE id = :id"


def upgrade() -> None:
    connection, told = op.get_bind(), set()
    for hook in connection.execute(sa.text(_WEBHOOKS)).all():
        url = urlsplit(hook.url)
        if not (_HOST.fullmatch(url.hostname or "") and (path := _PATH.fullmatch(url.path))):
            continue
        news = path[1], *parse_qs(url.query).get("thread_id", ()), hook.log_id, hook.audience
        format, suspended = "discord", hook.suspended
        if hook.log_id is None:
            format = hook.format
            suspended = "A Discord channel needs a game, battle or campaign to follow."
        elif news in told:
            suspended = "Another webhook tells this channel the same news. Delete this one."
        elif hook.format != "discord" and hook.audience not in ("spectator", "everyone"):
            suspended = (
                "Discord refused its messages, which now have Discord's format."
                " Resume it if the channel may see the secrets of its `side` or `role`."
            )
        told.add(news)
        values = {"id": hook.id, "format": format, "suspended": suspended}
        connection.execute(sa.text(_CHANGE), values)

"""A player's notice, in words."""

from datetime import datetime

from service.json_values import Json
from service.operations.logs.seating import Notice
from service.rules.chat import listed, plain


def notice_text(notice: Notice, to: str, *, discord: bool = False) -> str:
    """A Discord channel shows a time in each reader's zone, and gets no secret deadline."""
    item = notice.item
    where = f"{plain(item['name'])} ({item['id']})" if item.get("name") else item["id"]
    if notice.type == "result":
        return f"{to}, {where} is over{_result(item)}."
    until = ""
    if item["deadline"] and not (discord and notice.secret_deadline):
        at = datetime.fromisoformat(item["deadline"])
        when = f"<t:{at.timestamp():.0f}:R>" if discord else f"on {at:%Y-%m-%d at %H:%M:%S} UTC"
        until = f" Your time runs out {when}."
    if notice.type == "reminder":
        return f"{to}, a quarter of your time is left in {where}.{until}"
    what = "your turn to deploy" if item["status"] == "deploying" else "your turn"
    return f"{to}, it is {what} in {where}.{until}"


def _result(item: Json) -> str:
    if item["side"] in item["winners"]:
        return ": you won"
    if winners := [plain(side) for side in item["winners"]]:
        return f": {listed(winners)} won"
    return "" if item["kind"] == "campaign" else ", with no winner"

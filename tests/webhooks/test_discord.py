"""`format: "discord"`, against a stand-in. The real Discord is never called."""

import pytest

from tests.support.logs import start
from tests.support.receivers import DiscordChannel


@pytest.fixture
def channel(club, receiver):
    receiver.answer = DiscordChannel(club.seconds)
    return receiver.answer


@pytest.fixture
def follow(club, receiver, channel):
    def make(played, **audience):
        url = receiver.url(f"{channel.PATH}?thread_id=77")
        return club.hook(url, format="discord", **{played.kind: played.created["id"]}, **audience)

    return make


def texts(played, who, hook):
    events = played.seat(who).get(f"{played.url}/events?after={hook['cursor']}")["events"]
    return "\n".join(event["text"] for event in events)


def told(channel):
    return "\n".join(content for content, _ in channel.messages)


@pytest.mark.parametrize(
    ("kind", "audience", "turn"),
    [
        ("game", {"side": "red"}, "end_turn"),
        ("game", {"role": "spectator"}, "end_turn"),
        ("battle", {"role": "spectator"}, "start_turn"),
    ],
)
def test_a_turn_comes_with_the_audiences_own_picture(
    club, receiver, channel, follow, kind, audience, turn
):
    played, [who] = start(club.owner, kind), audience.values()
    hook = follow(played, **audience)
    played.do({"type": turn})
    club.deliver()
    picture = played.seat(who).send("GET", f"{played.url}/image.png?width=1200").data
    played.end()
    club.deliver()
    assert [each for _, each in channel.messages] == [picture, None]
    assert told(channel) == texts(played, who, hook)
    assert "thread_id=77" in receiver.received[0].path


def test_a_campaigns_long_news_is_split_and_paced_so_that_nothing_is_refused(club, channel, follow):
    factions = [{"id": "red", "name": "🛡" * 100, "balance": 500}]
    played = start(club.owner, "campaign", factions=factions)
    hook = follow(played)
    for _ in range(60):
        played.do({"type": "spend", "faction": "red", "amount": 1})
    club.deliver()
    assert len(channel.messages) == channel.BURST
    for _ in range(3):
        club.wait(channel.WINDOW_S + 0.01)
        club.deliver()
    assert told(channel) == texts(played, "spectator", hook)
    assert channel.refusals == []


def test_a_429_is_waited_out(club, channel, follow):
    played = start(club.owner, "campaign")
    hook = follow(played)
    channel.window = [club.seconds()] * channel.BURST  # someone else posts to it too
    played.roll()
    for seconds in (0, 1.5, 0.6):
        club.wait(seconds)
        club.deliver()
    assert channel.refusals == [429]
    assert told(channel) == texts(played, "spectator", hook)


def test_a_404_stops_it_at_once(club, channel, follow):
    played = start(club.owner, "campaign")
    hook = follow(played)
    club.ask(hook, "test")
    club.deliver()
    assert told(channel) == "This is a test: Gravline can post here."
    channel.deleted = True
    for _ in range(3):
        played.roll()
        club.deliver()
        club.wait(3600)
    assert channel.refusals == [404]
    assert "deleted in Discord" in club.shown(hook)["reason"]


def test_a_forum_channel_is_asked_once_and_its_owner_is_told_to_name_a_thread(
    club, receiver, channel, follow
):
    played, channel.forum = start(club.owner, "campaign"), True
    bare = club.hook(receiver.url(channel.PATH), format="discord", campaign=played.created["id"])
    in_a_thread = follow(played)
    for _ in range(3):
        played.roll()
        club.deliver()
        club.wait(3600)
    assert channel.refusals == [400]
    assert "A forum channel needs a thread" in club.shown(bare)["reason"]
    assert told(channel) == texts(played, "spectator", in_a_thread)


@pytest.mark.parametrize(
    ("status", "body", "then", "text"),
    [
        (
            400,
            b'{"code": 200000, "message": "@all"}',
            "suspended",
            " That is Discord's error 200000.",
        ),
        (400, b'{"code": "@all"}', "suspended", ""),
        (403, b"<html>", "suspended", ""),
        (429, b"[" * 5000, "retrying", ""),
        (429, b'{"retry_after": [-1]}', "retrying", ""),
        (502, b"", "retrying", ""),
    ],
    ids=range(6),
)
def test_only_what_may_mend_is_tried_again(club, receiver, follow, status, body, then, text):
    played = start(club.owner, "campaign")
    hook = follow(played)
    receiver.answer = lambda _: (status, {}, body)
    played.roll()
    club.deliver()
    shown = club.shown(hook)
    assert shown["status"] == then
    assert shown["last_attempt"]["text"] == f"The receiver answered {status}.{text}"


def test_a_url_pasted_twice_in_two_spellings_and_with_no_format_tells_each_turn_once(
    club, receiver, channel, names
):
    names["discord.com"] = ["127.0.0.1"]
    played = start(club.owner, "campaign")
    first, second = (
        club.hook(f"http://{host}:{receiver.port}{path}", campaign=played.created["id"])
        for host, path in [
            ("discordapp.com", channel.PATH),
            ("ptb.discord.com", "/api/v9/webhooks/1234/secret-part/?wait=false"),
        ]
    )
    played.roll()
    club.deliver()
    assert (first["format"], first["id"]) == ("discord", second["id"])
    assert told(channel) == texts(played, "spectator", first)

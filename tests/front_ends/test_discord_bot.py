"""The example bot against a live Gravline, with only Discord faked."""

import asyncio
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from datetime import datetime
from functools import wraps

import pytest
import requests

from tests.front_ends.fake_discord import CHANNEL, GUILD, FakeDiscord, User
from tests.front_ends.relay import relay
from tests.support.servers import ROOT, free_port

FOLDER = ROOT / "examples/discord-bot"
sys.path.insert(0, str(FOLDER))
from gravline_bot import api, herald, replies  # noqa: E402
from gravline_bot.bot import Bot  # noqa: E402
from gravline_bot.replies import messages  # noqa: E402

RED, BLUE, ONLOOKER = (User(1300000000000000000 + number) for number in (1, 2, 3))
BLUE_UNITS = "Pike|Maul|Lurcher"


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@pytest.fixture(scope="module")
def key(server):
    return server.new_key()


@pytest.fixture
def service(server, key):
    """Calls Gravline past the bot. Each test's games and battles are deleted after it."""

    def call(path, body=None, method=None, token=key):
        if token == key and re.fullmatch(r"/games/[^?]+", path) and method != "DELETE":
            path += "" if path.endswith("/tokens") else "?role=referee"
        answer = requests.request(
            method or ("POST" if body else "GET"),
            f"{server.url}/v1{path}",
            json=body,
            headers={"Authorization": f"Bearer {token}"},
            timeout=60,
        )
        answer.raise_for_status()
        return answer.json() if "json" in answer.headers.get("Content-Type", "") else answer.content

    yield call
    for collection in ("games", "battles", "campaigns"):
        for item in call(f"/{collection}")["items"]:
            call(f"/{collection}/{item['id']}", method="DELETE")


@pytest.fixture
def running(server, key, service):
    @asynccontextmanager
    async def run(address=server.url):
        async with Bot(address, key) as bot:
            yield FakeDiscord(bot)

    return run


async def start_game(discord, service, scenario="first-contact", **options):
    await discord.command(RED, "game start", opponent=BLUE, scenario=scenario, **options)
    return "/games/" + service("/games")["items"][0]["id"]


@in_a_loop
async def test_the_commands_are_registered_within_discords_limits(running):
    def check(command):
        assert re.fullmatch(r"[a-z_-]{1,32}", command["name"])
        assert 1 < len(command["description"]) <= 100  # discord.py fills in a missing one with "…"
        assert len(command.get("options", [])) <= 25
        for option in command.get("options", []):
            check(option)

    async with running() as discord:
        await discord.bot.setup_hook()
    assert {each["name"] for each in discord.registered} == {
        *("planet", "detect", "fire", "battle", "game", "club", "campaign")
    }
    for command in discord.registered:
        check(command)


@in_a_loop
async def test_calculations_post_the_services_words_to_the_channel(running, service):
    line = {"firer": "zeta5", "firer_hex": "3,5", "target_hex": "6,5"}
    async with running() as discord:
        [planet] = await discord.command(RED, "planet", seed="io", type="ice")
        [seen] = await discord.command(RED, "detect", **line)
        [shot] = await discord.command(RED, "fire", **line, target="eta5", chart="F")
        [refusal] = await discord.command(RED, "detect", **line | {"firer": "**@everyone**"})
    rolled = service("/planets/roll", {"seed": "io", "type": "ice"})
    assert planet.text == rolled["planets"][0]["text"] + "\nSeed: io"
    body = {"map": "demo", "chart": "T", "firer": {"type": "zeta5", "hex": "3,5"}}
    assert seen.text == service("/detection", body | {"target": {"hex": "6,5"}})["text"]
    assert re.search(r"ZETA5 at 3,5 fires on ETA5 at 6,5.*Rolled \d \+ \d", shot.text, re.S)
    assert "\uff0a\uff0a\uff20everyone\uff0a\uff0a" in refusal.text
    assert not any(message.private for message in (planet, seen, shot))


@in_a_loop
async def test_a_battle_shows_its_table_and_rolls_its_turns(running, service):
    async with running() as discord:
        assert "no battle" in (await discord.command(RED, "battle turn"))[0].text
        begun = await discord.command(RED, "battle start", red="Rhino, Land Raider", blue="Trukk")
        path = "/battles/" + service(f"/battles?external_id={CHANNEL}")["items"][0]["id"]
        assert begun[-1].files == [service(f"{path}/image.png")]
        assert "has a battle" in (await discord.command(RED, "battle start"))[0].text
        await discord.command(RED, "battle turn")
        version = service(path)["version"]
        turn = await discord.command(BLUE, "battle turn", moved="Land Raider,Trukk")
        events = service(f"{path}/events?after={version}")["events"]
        assert "\n".join(each.text for each in turn) == "\n".join(each["text"] for each in events)
        await discord.command(RED, "battle end")
    assert service(path)["turn"] == 2
    assert service(path)["status"] == "finished"
    assert service(f"{path}/export")["commands"][-2]["command"]["moved"] == ["Land Raider", "Trukk"]


@in_a_loop
async def test_a_predator_is_placed_wanders_and_is_slain(running, service):
    table = service("/planet-tables/standard")
    predators = next(trait for trait in table["traits"] if trait["id"] == "predators")
    predators["hazards"][0]["up_to"] = 6  # one comes every turn
    setup = {"planet": {"type": "jungle", "traits": ["predators"]}, "table": table}
    setup |= {"external_id": str(CHANNEL), "sides": [{"id": "red"}, {"id": "blue"}]}
    path = "/battles/" + service("/battles", setup)["id"]
    async with running() as discord:
        for name, options, words in [
            ("turn", {}, "may place predator-1"),
            ("place-predator", {"x": 36.0, "y": 24.0}, "edge"),
            ("place-predator", {"x": 0.0, "y": 20.5}, "(0, 20.5)"),
            ("player-turn", {"side": "blue"}, "Move predator-1"),
            ("place-predator", {"predator": "predator-1", "x": 9.0, "y": 9.0}, "(9, 9)"),
            ("player-turn", {"engaged": "predator-1"}, "red to play"),
        ]:
            [answer] = await discord.command(RED, f"battle {name}", **options)
            assert words in answer.text
        assert [(each["x"], each["y"]) for each in service(path)["predators"]] == [(9, 9)]
        await discord.command(BLUE, "battle remove-predator", predator="predator-1")
        await discord.command(RED, "battle turn")
        await discord.command(RED, "battle place-predator")
    [predator] = service(path)["predators"]
    assert (predator["id"], predator["placed"], predator["x"]) == ("predator-2", True, None)


@in_a_loop
async def test_each_player_is_shown_only_its_own_side_and_in_private(running, service):
    async with running() as discord:
        path = await start_game(discord, service)
        for user, side in ((RED, "red"), (BLUE, "blue")):
            [view] = await discord.command(user, "game view")
            assert view.text == service(f"{path}?side={side}")["text"]
            assert view.files == [service(f"{path}/image.png?side={side}")]
        assert await discord.suggestions(RED, "game fire", target="") == []
        assert await discord.suggestions(RED, "game move", unit="whi") == ["Whippet"]
        assert await discord.suggestions(ONLOOKER, "game move", unit="") == []
        [hidden] = await discord.command(RED, "game fire", unit="Lance", target="Pike")
        [absent] = await discord.command(RED, "game fire", unit="Lance", target="Nope")
        assert hidden.text.replace("Pike", "Nope") == absent.text
        assert service(path)["open_setup"]
        in_the_open = {"unit": "b1", "hex": "21,0", "reaction": "hold"}
        service(f"{path}/commands", {"type": "edit_unit"} | in_the_open)
        [move] = await discord.command(RED, "game move", unit="whippet", to="2,0")
        assert "Spotted: Pike" in move.text
        assert await discord.suggestions(RED, "game fire", target="") == ["Pike"]
        [options] = await discord.command(RED, "game options", unit="r3")
        assert "can fire on Pike" in options.text
        [log] = await discord.command(RED, "game log")
        assert move.text in log.text
    public = [message.text for message in discord.messages if not message.private]
    assert len(public) == 1
    assert f"<@{RED}> plays Red.\n<@{BLUE}> plays Blue." in public[0]


@in_a_loop
async def test_only_a_games_players_act_and_only_in_its_channel(running, service):
    async with running() as discord:
        path = await start_game(discord, service)
        version = service(path)["version"]
        for user, name, options, words in [
            (ONLOOKER, "game view", {}, "not playing"),
            (ONLOOKER, "game end-turn", {}, "not playing"),
            (BLUE, "game end-turn", {}, "turn"),
            (BLUE, "game move", {"unit": "r3", "to": "2,0"}, "r3"),
            (RED, "game options", {"unit": "../.."}, "../.."),
            (RED, "game view", {"channel": 77}, "no game"),
            (RED, "game start", {"opponent": ONLOOKER}, "has a game"),
            (RED, "game start", {"opponent": RED, "channel": 77}, "another person"),
        ]:
            [refusal] = await discord.command(user, name, **options)
            assert words in refusal.text
            assert not refusal.files
            assert "bot failed" not in refusal.text
    assert service(path)["version"] == version
    assert len(service("/games")["items"]) == 1


@in_a_loop
async def test_the_channel_hears_what_a_spectator_does_and_a_reaction_is_asked_directly(
    running, service
):
    async with running() as discord:
        await discord.bot.setup_hook()
        path = await start_game(discord, service)
        await discord.command(RED, "game move", unit="Whippet", to="2,0")
        await discord.command(RED, "game orders", unit="Whippet", reaction="ask")
        await discord.command(RED, "game end-turn")
        await discord.command(BLUE, "game move", unit="Pike", to="20,0")
        [question] = await discord.until_posted(1, channel=RED)
        [shot] = await discord.command(RED, "game react", unit="Whippet")
        await discord.command(BLUE, "game concede")
        posted = await discord.until_posted(4)
    assert f"<#{CHANNEL}>" in question
    assert "Reaction fire! Whippet" in shot.text
    assert not discord.posted(BLUE)
    pings = [each.pinged for each in discord.messages if each.pinged]
    assert pings == [[RED], [BLUE]]
    assert posted[:2] == [
        f"Turn 1 of 6: Red to play. <@{RED}>",
        f"Turn 1 of 6: Blue to play. <@{BLUE}>",
    ]
    token = service(f"{path}/tokens", {"role": "spectator"})["token"]
    public = [event["text"] for event in service(f"{path}/events", token=token)["events"][1:]]
    assert [text.split(" <@")[0] for text in posted] == public
    assert not re.search(f"{BLUE_UNITS}|Whippet", "".join([*posted, question]))


@pytest.mark.parametrize(
    ("scenario", "pinged"), [("blind-hunt", [[RED]]), ("hold-the-gulf", [[RED], [BLUE]])]
)
@in_a_loop
async def test_the_other_scenarios_can_be_brought_into_play(running, service, scenario, pinged):
    async with running() as discord:
        path = await start_game(discord, service, scenario=scenario)
        await discord.bot.herald.poll(0)
        assert [each.pinged for each in discord.messages if each.channel] == pinged
        for user, side in zip((RED, BLUE), service(path)["sides"], strict=True):
            for unit in service(path)["units"]:
                if unit["side"] == side["id"] and not unit["hex"]:
                    at = service(f"{path}/units/{unit['id']}/options")["deployment"][0]
                    hex = f"{at['col']},{at['row']}"
                    await discord.command(user, "game deploy", unit=unit["id"], hex=hex)
            await discord.command(user, "game ready")
    assert service(path)["status"] == "playing"


def turn(number, side):
    return f"Turn {number} of 6: {side} to play. <@{RED if side == 'Red' else BLUE}>"


def pause_a_move(service, path):
    """From the first turn of first-contact, until Red is asked to react."""
    for side, command in [
        ("red", {"type": "move", "unit": "r3", "to": "2,0"}),
        ("red", {"type": "set_reaction", "unit": "r3", "reaction": "ask"}),
        ("red", {"type": "end_turn"}),
        ("blue", {"type": "move", "unit": "b1", "to": "20,0"}),
    ]:
        service(f"{path}/commands?side={side}", command)
    assert service(path)["pending"]["waiting_for"] == "red"


@in_a_loop
async def test_a_restarted_bot_tells_the_present_turn_and_an_open_prompt_once(running, service):
    async def news():
        async with running() as discord:
            await discord.bot.herald.poll(0)
            await discord.bot.herald.poll(0)
        return discord.posted(), len(discord.posted(RED))

    async with running() as discord:
        path = await start_game(discord, service)
    assert await news() == ([turn(1, "Red")], 0)
    pause_a_move(service, path)
    assert await news() == ([turn(1, "Blue")], 1)
    while service(path)["pending"]:
        service(f"{path}/commands?side=red", {"type": "pass"})
    assert await news() == ([turn(1, "Blue")], 0)
    service(f"{path}/commands", {"type": "end_game"})
    assert await news() == ([], 0)


@in_a_loop
async def test_a_ladder_is_played_from_challenge_to_rematch_with_a_new_bot_at_each_step(
    running, service
):
    async def say(user, name, **options):
        async with running() as discord:
            return (await discord.command(user, name, **options))[-1]

    async def press(user, message):
        async with running() as discord:
            return (await discord.press(user, message))[-1]

    assert "No rated game" in (await say(RED, "club standings")).text
    assert (await say(ONLOOKER, "club games")).text == "You have no game."
    offer = await say(RED, "club challenge", opponent=BLUE, hours=2, scenario="first-contact")
    for user in RED, ONLOOKER:
        refusal = await press(user, offer)
        assert (refusal.text, refusal.private) == ("This challenge is for someone else.", True)
    begun = await press(BLUE, offer)
    assert f"<@{RED}> plays Red.\n<@{BLUE}> plays Blue." in begun.text
    assert not begun.private
    assert not offer.buttons
    path = "/games/" + service("/games")["items"][0]["id"]
    game = service(path)
    assert (game["ladder"], game["clock"]["turn_s"]) == (str(GUILD), 7200)

    await say(BLUE, "game start", opponent=RED, scenario="first-contact", channel=77)
    due = int(datetime.fromisoformat(game["deadline"]).timestamp())
    mine = await say(RED, "club games")
    assert mine.private
    assert mine.text.splitlines() == [
        f"{game['name']} in <#{CHANNEL}>: **your move**, due <t:{due}:R>.",
        f"{game['name']} in <#77>: waiting for others.",
    ]
    await say(RED, "game concede", channel=77)  # unrated

    assert "only when the game is finished" in (await say(RED, "game replay")).text
    assert "after the end" in (await say(RED, "game rematch")).text
    await say(BLUE, "game concede")
    replay = await say(ONLOOKER, "game replay", event=2)
    assert replay.text.endswith(service(f"{path}/events")["events"][1]["text"])
    assert replay.files == [service(f"{path}/image.png?role=spectator&fog=off&at=2")]
    assert "not playing" in (await say(ONLOOKER, "game rematch")).text
    assert f"<@{RED}>: accept it" in (await say(BLUE, "game rematch")).text
    assert f"<@{BLUE}> plays Red." in (await say(RED, "game rematch")).text
    await say(BLUE, "game concede")
    table = await say(ONLOOKER, "club standings")
    assert re.sub(r": \S+", "", table.text).splitlines() == [
        f"1. <@{RED}> (won 2, drew 0, lost 0)",
        f"2. <@{BLUE}> (won 0, drew 0, lost 2)",
    ]


@in_a_loop
async def test_anyone_joins_an_open_challenge_once_the_channel_is_free(running, service):
    async with running() as discord:
        [offer] = await discord.command(RED, "club challenge")
        await start_game(discord, service)
        assert "has a game" in (await discord.press(ONLOOKER, offer))[0].text
        await discord.command(RED, "game concede")
        await discord.press(ONLOOKER, offer)
    sides = service("/games")["items"][0]["sides"]
    assert [side["player"] for side in sides] == [str(RED), str(ONLOOKER)]


@in_a_loop
async def test_opponents_sit_on_opposing_teams_and_an_ally_is_no_target(running, service):
    sides = [{"id": "a", "team": "west"}, {"id": "b", "team": "west"}, {"id": "c"}]
    units = [
        {"id": f"u{n}", "side": side["id"], "type": "zeta5", "hex": hex}
        for n, (side, hex) in enumerate(zip(sides, ["3,5", "3,5", "4,5"], strict=True))
    ]
    id = service("/scenarios", {"map": "demo", "chart": "T", "sides": sides, "units": units})["id"]
    async with running() as discord:
        path = await start_game(discord, service, scenario=id)
        service(f"/scenarios/{id}", method="DELETE")
        assert await discord.suggestions(RED, "game fire", target="") == ["u2"]
        assert await discord.suggestions(RED, "game move", unit="") == ["u0"]
    assert [side.get("player") for side in service(path)["sides"]] == [str(RED), None, str(BLUE)]


@in_a_loop
async def test_the_channel_is_told_whose_time_ran_out(running, service):
    async with running() as discord:
        await discord.command(RED, "club games")
        sides = [{"id": "red", "player": str(RED)}, {"id": "blue"}]
        setup = {"scenario": "first-contact", "sides": sides, "external_id": str(CHANNEL)}
        id = service("/games", setup | {"clock": {"turn_s": 1, "on_timeout": "concede"}})["id"]
        discord.bot.herald.adopt(id)
        await discord.bot.setup_hook()
        posted = await discord.until_posted(4)
    events = service(f"/games/{id}/events?role=spectator")["events"]
    assert posted[1] == next(each["text"] for each in events if each["type"] == "timed_out")


@in_a_loop
async def test_a_player_who_takes_no_direct_message_is_told_in_the_channel(running, service):
    async with running() as discord:
        discord.closed_channels.add(RED)
        pause_a_move(service, await start_game(discord, service))
        await discord.bot.herald.poll(0)
        [view] = await discord.command(RED, "game view")
    assert discord.posted()[2:] == [f"I cannot message you. Please see /game view. <@{RED}>"]
    assert "react" in view.text


@in_a_loop
async def test_other_programs_games_on_the_same_key_are_passed_over(running, service, caplog):
    for id in "ann", "1":
        service("/players", {"id": id})
    for player, labels in [
        ({"player": "1"}, {"external_id": "table-3"}),
        ({"player": "1"}, {}),
        ({"player": "ann"}, {"external_id": "77"}),
        ({}, {"external_id": str(CHANNEL)}),
    ]:
        sides = [{"id": "red"} | player, {"id": "blue"}]
        service("/games", {"scenario": "first-contact", "sides": sides} | labels)
    async with running() as discord:
        await start_game(discord, service)
        await discord.bot.herald.poll(0)
    assert [each.text for each in discord.messages if each.channel] == [turn(1, "Red")]
    assert "Could not" not in caplog.text


@in_a_loop
async def test_news_that_discord_fails_to_take_is_told_later_and_holds_up_no_other(
    running, service
):
    async with running() as discord:
        discord.failing_channels.add(77)
        await start_game(discord, service, channel=77)
        await start_game(discord, service)
        await discord.bot.herald.poll(0)
        assert (discord.posted(77), discord.posted()) == ([], [turn(1, "Red")])
        discord.failing_channels.clear()
        await discord.bot.herald.poll(0)
    assert discord.posted(77) == discord.posted() == [turn(1, "Red")]


@in_a_loop
async def test_it_starts_while_gravline_is_down_and_catches_up(
    running, service, server, monkeypatch, caplog
):
    monkeypatch.setattr(api, "PAUSES_S", (0,))
    monkeypatch.setattr(herald, "RETRY_S", 0.05)
    async with running() as discord:
        await start_game(discord, service)
    up = []
    with relay(server, lambda answer: answer.content if up else None) as address:
        async with running(address) as discord:
            monkeypatch.setattr(herald, "WAIT_S", 0)
            await discord.bot.setup_hook()
            assert discord.registered
            async with asyncio.timeout(60):
                while "Could not follow" not in caplog.text:
                    await asyncio.sleep(0.02)
            up.append(True)
            assert await discord.until_posted(1) == [turn(1, "Red")]


@in_a_loop
async def test_autocomplete_gives_up_on_a_gravline_that_never_answers(running, monkeypatch):
    assert replies.SUGGEST_S < 3
    monkeypatch.setattr(replies, "SUGGEST_S", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        async with running(f"http://127.0.0.1:{silent.getsockname()[1]}") as discord:
            for name, option in [
                ("game move", "unit"),
                ("game fire", "target"),
                ("game start", "scenario"),
                ("campaign standing", "campaign"),
            ]:
                asking = discord.suggestions(RED, name, **{option: ""})
                assert await asyncio.wait_for(asking, api.TIMEOUT_S / 2) == []


@in_a_loop
async def test_the_computer_answers_a_turn_and_a_hint_is_private(running, service):
    async with running() as discord:
        await discord.bot.setup_hook()
        [begun] = await discord.command(
            RED, "game start", scenario="first-contact", computer="recruit"
        )
        path = "/games/" + service("/games")["items"][0]["id"]
        [hint] = await discord.command(RED, "game hint")
        assert (hint.text, hint.private) == (service(f"{path}/advice?side=red")["text"], True)
        await discord.command(RED, "game end-turn")
        posted = await discord.until_posted(3)
    assert f"<@{RED}> plays Red.\nThe computer, a recruit, plays Blue." in begun.text
    assert posted == [turn(1, "Red"), "Turn 1 of 6: Blue to play.", turn(2, "Red")]


@in_a_loop
async def test_a_stored_scenario_is_offered_and_played_by_its_name(running, service):
    sides = [{"id": "raiders", "computer": "recruit"}, {"id": "red"}, {"id": "blue"}]
    units = [
        {"id": f"u{n}", "side": side["id"], "type": "zeta5", "hex": f"{2 + 15 * n},8"}
        for n, side in enumerate(sides)
    ]
    scenario = {"name": "*Club* night", "description": "*🛡" * 600, "map": "demo", "chart": "T"}
    id = service("/scenarios", scenario | {"sides": sides, "units": units})["id"]
    async with running() as discord:
        assert await discord.suggestions(RED, "game start", scenario="club") == ["*Club* night"]
        begun = await discord.command(RED, "game start", scenario="*club* NIGHT", opponent=BLUE)
    service(f"/scenarios/{id}", method="DELETE")
    text = "\n".join(each.text for each in begun)
    assert text.startswith("**\\*Club\\* night**")
    assert text.count("🛡") == 600
    assert f"a recruit, plays raiders.\n<@{RED}> plays red.\n<@{BLUE}> plays blue." in text


@in_a_loop
async def test_every_scenario_is_offered_and_the_first_is_the_default(running, service):
    current = service("/scenarios")["items"]
    async with running() as discord:
        offered = await discord.suggestions(RED, "game start", scenario="")
        await discord.command(RED, "game start")
    assert offered == [each["name"] for each in current]
    assert service("/games")["items"][0]["name"] == current[0]["name"]


@in_a_loop
async def test_a_campaigns_standing_is_shown_with_its_open_fights(running, service):
    setup = {"name": "The Rim", "factions": [{"id": "red", "balance": 7}, {"id": "blue"}]}
    id = service("/campaigns", setup | {"external_id": str(CHANNEL)})["id"]
    service(f"/campaigns/{id}/commands", {"type": "explore"})
    sides = [{"id": "red"}, {"id": "blue"}]
    service(
        "/battles", {"campaign": id, "planet": "p1", "sides": sides, "stakes": {"planet": True}}
    )
    async with running() as discord:
        [own] = await discord.command(RED, "campaign standing")
        [none] = await discord.command(RED, "campaign standing", channel=77)
        [chosen] = await discord.command(RED, "campaign standing", channel=77, campaign=id)
        assert await discord.suggestions(RED, "campaign standing", campaign="rim") == ["The Rim"]
    assert own.text == chosen.text == service(f"/campaigns/{id}")["text"]
    assert "red: 7 GU" in own.text
    assert len(own.text.splitlines()) == 4
    assert not own.private
    assert "no campaign" in none.text


@in_a_loop
async def test_a_closed_channel_or_a_deleted_game_does_not_silence_the_rest(running, service):
    async with running() as discord:
        discord.closed_channels.add(77)
        await start_game(discord, service, channel=77)
        service(await start_game(discord, service, channel=78), method="DELETE")
        await start_game(discord, service)
        await discord.bot.herald.poll(0)
    assert discord.posted() == [f"Turn 1 of 6: Red to play. <@{RED}>"]


@in_a_loop
async def test_a_lost_answer_is_asked_for_again_and_the_command_happens_once(
    running, service, server
):
    keys = []

    def lose_the_first(answer):
        if "/commands" in answer.url:
            keys.append(answer.request.headers["Idempotency-Key"])
            if len(keys) == 1:
                return None
        return answer.content

    with relay(server, lose_the_first) as address:
        async with running(address) as discord:
            await start_game(discord, service)
            [answer] = await discord.command(RED, "game end-turn", id=4242)
    assert keys == ["4242", "4242"]
    assert answer.text == "Turn 1 of 6: Blue to play."


@in_a_loop
async def test_every_command_defers_before_it_calls_gravline_and_explains_an_outage(
    running, monkeypatch
):
    monkeypatch.setattr(api, "PAUSES_S", (0, 0))
    samples = {"opponent": BLUE, "reaction": "ask"}
    async with running(f"http://127.0.0.1:{free_port()}") as discord:
        fetch, deferred = discord.bot.api.fetch, []

        def watched(*arguments, **options):
            deferred.append(discord.callbacks.get(id, {}).get("type") == 5)
            return fetch(*arguments, **options)

        discord.bot.api.fetch = watched
        commands = [each for each in discord.bot.tree.walk_commands() if hasattr(each, "callback")]
        for id, command in enumerate(commands, 1):
            needed = {p.name: samples.get(p.name, "x") for p in command.parameters if p.required}
            [answer] = await discord.command(RED, command.qualified_name, id=id, **needed)
            assert "not answering" in answer.text
    assert deferred == [True] * 29


def test_long_news_is_split_between_texts_by_discords_count():
    tanks = "🛡" * 500  # 1,000 UTF-16 units
    assert messages([tanks, "a" * 999, "b", tanks]) == [f"{tanks}\n{'a' * 999}", f"b\n{tanks}"]


def test_the_bot_passes_strict_type_checks(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={tmp_path}", "gravline_bot"]
    done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr

"""Campaigns on the page, and the fold that sends news to Discord: here, a stand-in on loopback."""

import time

import pytest
from playwright.sync_api import expect

from tests.front_ends.tables import SMALL_PHONE, answer, held_up, link
from tests.support.databases import empty_database
from tests.support.receivers import DiscordChannel, receiving
from tests.support.servers import eventually, gravline, serving

FACTIONS = [
    {"id": "orks", "name": "<b>Orks</b>", "balance": 10},
    {"id": "guard", "name": "Guard", "balance": 10},
    {"id": "elves", "name": "Elves", "balance": 1},
]
HOARFROST = {"name": "Hoarfrost", "type": "ice", "traits": [], "endowment": {"tons_per_turn": 4}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with (
        empty_database(tmp_path_factory.mktemp("club")) as url,
        serving(url, options=["--guests"], GRAVLINE_WEBHOOKS="any") as running,
    ):
        yield running


@pytest.fixture
def rim(api):
    created = api("campaigns", {"factions": FACTIONS, "faction_orders": {"colonize": 2}})
    created["path"] = f"campaigns/{created['id']}"
    api(f"{created['path']}/commands", {"type": "add_planet", "planet": HOARFROST})
    return created


def balances(api, rim):
    return [faction["balance"] for faction in api(rim["path"])["factions"]]


def open_link(visit, referee, name):
    href = referee.page.get_by_label(f"Open the link for {name}", exact=True).get_attribute("href")
    return visit("#" + href.partition("#")[2], **SMALL_PHONE)


def test_a_guest_starts_a_campaign_and_a_faction_plays_from_its_link(visit):
    referee = visit()
    page = referee.page
    page.get_by_role("link", name="Campaigns").click()
    page.get_by_label("Name").fill("Outer Dark")
    referee.button("Add a faction").click()
    page.keyboard.type("Red!")
    page.reload()
    referee.button("Start the campaign").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("Outer Dark")
    expect(referee.region("It belongs to your guest key")).to_contain_text("30 days unused")

    red = open_link(visit, referee, "Red!")
    red.button("Explore for 1 GU").tap()
    expect(red.page.get_by_label("News").get_by_text("Red! finds planet")).to_be_in_viewport()
    red.page.get_by_role("button", name="Colonize for 2 GU").tap()
    expect(referee.region("Planets").locator(".owner")).to_have_text("Red!")
    expect(referee.region("Factions").locator(".balance")).to_have_text(["10 GU", "10 GU", "7 GU"])
    assert red.fits_its_screen()

    answer(referee, "Add a faction", "Add", {"Name": "Late", "Starting GU": "3"})
    expect(open_link(visit, referee, "Late").region("This turn")).to_contain_text("You have 3 GU")
    page.get_by_role("link", name="Campaigns").click()
    expect(page.get_by_role("link", name="Outer Dark")).to_have_count(1)


def test_each_link_offers_only_its_own_orders(visit, rim):
    elves, spectator = visit(link(rim, "elves")), visit(link(rim, "spectator"))
    expect(elves.region("This turn")).to_contain_text("The referee explores")
    expect(elves.button("Colonize for 2 GU: Hoarfrost")).to_be_disabled()
    for visitor, orders in (elves, ["Spend", "Colonize for 2 GU"]), (spectator, []):
        expect(visitor.page.get_by_role("button")).to_have_text([*orders, "Enlarge"])
    expect(spectator.page.get_by_alt_text("planets by owner")).to_have_js_property(
        "naturalWidth", 1200
    )


def test_the_referees_orders_reach_the_ledger(visit, api, rim):
    referee = visit(link(rim, "referee"))
    answer(referee, "Colonize: Hoarfrost", "Colonize", {"Faction": "Guard"})
    referee.region("Ledger").get_by_label("Show").select_option(label="Guard")
    referee.button("End turn 1").dblclick(delay=150)
    expect(referee.button("Undo the end of turn 1")).to_be_visible()
    answer(referee, "Grant: Guard", "Grant", {"GU": "5", "What for": "Best painted"})
    expect(referee.region("Ledger").locator("tbody td:nth-child(n+3)")).to_have_text(
        ["+5", "19", "+4", "14", "+10", "10"]
    )
    referee.button("Undo the grant to Guard").click()
    answer(referee, "Transfer: Hoarfrost", "Transfer", {"It goes to": "<b>Orks</b>"})
    answer(referee, "Edit: Hoarfrost", "Save", {"Notes": "Cold.", "stargate": True})
    answer(referee, "Explore", "Roll a planet", {"Type": "Swamp", "Name": "Mire"})
    answer(referee, "Add a planet", "Add", {"Name": "Vault", "GU a turn": "9", "Airless": True})
    hoarfrost, mire, vault = api(rim["path"])["planets"]
    assert (hoarfrost["owner"], hoarfrost["notes"], hoarfrost["stargate"]) == (
        "orks",
        "Cold.",
        True,
    )
    assert (mire["name"], mire["type"]) == ("Mire", "swamp")
    assert (vault["endowment"]["tons_per_turn"], vault["traits"][0]["id"]) == (9, "airless")
    assert balances(api, rim) == [10, 14, 1]
    referee.button("End the campaign").click()
    referee.button("End it").click()
    expect(referee.region("This turn")).to_have_text("Ended in turn 2")


def test_a_campaigns_address_asks_for_its_key_and_a_long_ledger_is_whole(visit, api, rim):
    for _ in range(200):  # with the three starting balances, more than one page
        api(f"{rim['path']}/commands", {"type": "grant", "faction": "elves", "amount": 1})
    host = visit(f"#campaign={rim['id']}")
    host.page.get_by_label("API key").fill(api.key)
    host.press("Enter")
    entries = host.region("Ledger").locator("tbody tr")
    expect(entries).to_have_count(203)
    answer(host, "Spend: Elves", "Spend", {"GU": "1"})
    expect(entries).to_have_count(204)


def test_a_form_outlasts_live_updates_and_a_refusal_and_is_sent_once(visit, api, rim):
    guard = visit(link(rim, "guard"), **SMALL_PHONE)
    guard.button("Spend: Guard").tap()
    dialog = guard.page.get_by_role("dialog")
    dialog.get_by_label("GU").fill("12")
    with guard.failing_requests():
        guard.press("Enter")
        expect(dialog.get_by_role("alert")).to_contain_text("10 GU")
    expect(dialog.get_by_role("alert")).not_to_contain_text("/amount")
    api(f"{rim['path']}/commands", {"type": "grant", "faction": "guard", "amount": 20})
    expect(guard.page.locator(".turn")).to_contain_text("You have 30 GU")
    guard.settle()
    with held_up(guard):
        guard.press("Enter", "Enter")
    expect(dialog).to_have_count(0)
    assert balances(api, rim) == [10, 18, 1]


def test_a_battle_is_started_opened_and_settled_with_the_campaigns_links(visit, api, rim):
    referee = visit(link(rim, "referee"))
    guard, elves = visit(link(rim, "guard"), **SMALL_PHONE), visit(link(rim, "elves"))
    expect(guard.region("Planets")).to_be_visible()
    answer(referee, "Fight: Hoarfrost", "Start", {"GU staked": "3"})
    guard.page.get_by_label("News").get_by_role("link", name="Play the battle").tap()
    expect(guard.page.locator(".heading")).to_contain_text("You are Guard")
    expect(elves.region("Fights")).to_contain_text(
        "<b>Orks</b> against Guard, for the planet and 6 GU"
    )
    expect(elves.region("Fights").get_by_role("link")).to_have_count(0)

    referee.region("Fights").get_by_role("link", name="Referee the battle").click()
    answer(referee, "End the battle", "End it", {"Guard won": True})
    guard.page.get_by_role("link", name="Back to the campaign").tap()
    expect(guard.region("Fights")).to_contain_text("Won by Guard")
    expect(guard.region("Planets").locator(".owner")).to_have_text("Guard")
    assert balances(api, rim) == [7, 13, 1]


def test_any_factions_fight_a_scenario_as_it_is_and_it_can_be_called_off(visit, api, rim):
    scenario = next(s for s in api("scenarios")["items"] if len(s["sides"]) == 2)
    referee, elves = visit(link(rim, "referee")), visit(link(rim, "elves"))
    names = [side["name"] for side in scenario["sides"]]
    cast = {f"Plays as {names[0]}": "Guard", f"Plays as {names[1]}": "Elves"}
    fields = {"Fought as": scenario["name"], **cast, "GU staked": "1"}
    answer(referee, "Fight: Hoarfrost", "Start", fields)
    elves.region("Fights").get_by_role("link", name="Play the game").click()
    expect(elves.page.get_by_text(f"You are {names[1]}")).to_be_visible()
    game = f"games/{api(rim['path'])['fights'][0]['id']}"
    sides = [(side["name"], side["faction_id"]) for side in api(game)["sides"]]
    assert sides == list(zip(names, ["guard", "elves"], strict=True))

    answer(referee, "Call off: Hex game on Hoarfrost", "Call it off", {})
    expect(referee.region("Fights")).to_contain_text("Called off")
    assert (api(game)["status"], balances(api, rim)) == ("finished", [10, 10, 1])


def test_a_referee_mends_mistakes_on_a_phone(visit, api, rim):
    stakes = {"campaign": rim["id"], "planet": "p1", "stakes": {"planet": True, "gu": 3}}
    battle = api("battles", stakes | {"sides": [{"id": "orks"}, {"id": "guard"}]})
    referee, elves = visit(link(rim, "referee"), **SMALL_PHONE), visit(link(rim, "elves"))
    referee.button("Retire: Guard").tap()
    with referee.failing_requests():
        referee.button("Retire").tap()
        expect(referee.page.get_by_role("alert")).to_contain_text("and Guard is in it")
    api(f"battles/{battle['id']}/commands", {"type": "end_battle", "winners": ["orks"]})
    answer(referee, "Correct: Battle on Hoarfrost", "Correct", {"Guard won": True})
    expect(elves.region("Fights")).to_contain_text("Won by Guard")
    expect(elves.region("Planets").locator(".owner")).to_have_text("Guard")
    assert balances(api, rim) == [7, 13, 1]

    answer(referee, "Edit: Hoarfrost", "Save", {"GU a turn": "6"})
    expect(elves.region("Factions")).to_contain_text("+6 GU a turn")
    answer(referee, "Remove: Hoarfrost", "Remove", {})
    expect(elves.region("Planets")).not_to_contain_text("Hoarfrost")
    expect(elves.region("Fights")).to_contain_text("Battle on Hoarfrost")
    answer(referee, "Rename: Elves", "Rename", {"Name": "Exodites"})
    answer(referee, "Retire: Exodites", "Retire", {})
    expect(elves.region("This turn")).to_contain_text("Your faction has retired")
    expect(elves.page.get_by_role("button")).to_have_text(["Enlarge"])
    referee.button("Undo the retirement of Exodites").tap()
    expect(elves.button("Spend: Exodites")).to_be_visible()


def test_a_spend_whose_answers_were_all_lost_is_not_charged_again(visit, api, rim):
    guard = visit(link(rim, "guard"), latency_ms=300, **SMALL_PHONE)
    guard.button("Spend: Guard").tap()
    guard.page.get_by_role("dialog").get_by_label("GU").fill("4")
    guard.page.route("**/commands", lambda route: (route.fetch(), route.abort()))
    with guard.failing_requests():
        guard.press("Enter")
        expect(guard.page.get_by_role("alert")).to_contain_text("but the service is back")
    guard.page.unroute("**/commands")
    guard.settle()
    guard.button("Spend").tap()
    expect(guard.page.get_by_role("alert")).to_contain_text("went through the first time")
    assert balances(api, rim) == [10, 6, 1]
    guard.button("Spend: Guard").tap()
    guard.page.get_by_role("dialog").get_by_label("GU").fill("4")
    guard.press("Enter", "Enter")
    expect(guard.page.locator(".turn")).to_contain_text("You have 2 GU")
    guard.settle()
    assert balances(api, rim) == [10, 2, 1]


def test_the_longest_names_do_not_widen_a_phone(visit, api):
    long, longer = "W" * 100, "The Most Ancient and Honourable Order of " + "M" * 59
    factions = [{"id": "a", "name": long, "balance": 9}, {"id": "b", "name": longer}]
    created = api("campaigns", {"name": long, "factions": factions})
    commands = f"campaigns/{created['id']}/commands"
    api(commands, {"type": "add_planet", "planet": HOARFROST | {"name": long}})
    sides = [{"id": each["id"], "name": each["name"]} for each in factions]
    fight = {"campaign": created["id"], "planet": "p1", "stakes": {"planet": True}, "sides": sides}
    won, running = (api("battles", fight | {"stakes": {"planet": x}})["id"] for x in (True, False))
    api(f"battles/{won}/commands", {"type": "end_battle", "winners": ["b"]})
    api(f"battles/{running}/commands", {"type": "start_turn"})
    api(f"battles/{running}/commands", {"type": "start_player_turn"})
    api(commands, {"type": "grant", "faction": "a", "amount": 1})
    phone = SMALL_PHONE | {"viewport": {"width": 360, "height": 640}}
    for who in "a", "referee":
        visitor = visit(link(created, who), **phone)
        expect(visitor.region("Ledger").locator("tbody tr")).to_have_count(2)
        assert visitor.fits_its_screen()
        for order in ("Fight", "Transfer", "Correct", "Retire") * (who == "referee"):
            visitor.page.get_by_role("button", name=f"{order}: ").first.tap()
            dialog = visitor.page.get_by_role("dialog")
            assert dialog.evaluate("box => box.scrollWidth <= box.clientWidth"), order
            visitor.button("Cancel").tap()
        for battle in won, running:
            visitor.page.locator(f'a[data-key="{battle}"]').tap()
            expect(visitor.page.get_by_alt_text("The table")).to_be_visible()
            assert visitor.fits_its_screen()
            visitor.page.go_back()


def paste_webhook(visitor, url):
    visitor.page.get_by_text("Send to a Discord channel").click()
    visitor.page.get_by_label("Webhook URL").fill(url)


def test_a_campaign_is_sent_to_a_channel_until_that_is_stopped(visit, api, rim):
    channel, referee = DiscordChannel(time.monotonic), visit(link(rim, "referee"))
    panel = referee.page.locator(".discord")
    with receiving(channel) as discord:
        paste_webhook(referee, discord.url(channel.PATH))
        referee.button("Send news there").dblclick()
        expect(panel).to_contain_text("The test message arrived.")
        referee.button("End turn 1").click()
        eventually(lambda: any("turn 1" in text.lower() for text, _ in channel.messages))
        assert "secret-part" not in referee.page.content()
        channel.deleted = True
        referee.button("Test").click()
        expect(panel).to_contain_text("404")
        referee.button("Stop").click()
        referee.page.get_by_role("dialog").get_by_role("button", name="Stop").click()
        expect(panel.locator("li")).to_have_count(0)
    assert api(f"webhooks?campaign={rim['id']}")["items"] == []


def test_a_referee_sees_the_keys_channel_and_no_test_hides_that_its_news_fails(visit, api, rim):
    def only_tests(received):
        return 500 if b"turn 1" in received.body.lower() else channel(received)

    channel, referee = DiscordChannel(time.monotonic), visit(link(rim, "referee"))
    row = referee.page.locator(".discord li")
    with receiving(only_tests) as discord:
        asked = {"url": discord.url(channel.PATH), "format": "discord", "campaign": rim["id"]}
        hook = f"webhooks/{api('webhooks', asked)['id']}"
        referee.button("End turn 1").click()
        eventually(lambda: api(hook)["failing_since"])
        api(f"{hook}/test", {})
        eventually(lambda: channel.messages and not api(hook)["testing"])
        referee.page.get_by_text("Send to a Discord channel").click()
        expect(row).to_contain_text("News has not been getting through since")
    expect(row).not_to_contain_text("arrived")
    expect(row).to_contain_text("Added with the host's key")
    expect(row.get_by_role("button")).to_have_count(0)


def test_a_side_is_warned_that_its_channel_sees_its_secrets(visit, api):
    game = api("games", {"scenario": "shelf-ice"})
    red = visit(link(game, "red"), **SMALL_PHONE)
    with receiving(DiscordChannel(time.monotonic)) as discord:
        paste_webhook(red, discord.url(DiscordChannel.PATH))
        expect(red.page.locator(".discord")).to_contain_text("will see all that Red sees")
        red.button("Send news there").tap()
        expect(red.page.locator(".discord")).to_contain_text("The test message arrived.")
    assert [hook["side"] for hook in api(f"webhooks?game={game['id']}")["items"]] == ["red"]
    assert red.fits_its_screen()


def test_a_guest_is_told_how_to_be_made_permanent_and_that_works(visit, server):
    guest = visit("#planets")
    guest.page.get_by_role("button", name="Fight a battle here").first.click()
    guest.button("Start the battle").click()
    guest.page.get_by_text("Send to a Discord channel").click()
    _, *command = guest.page.locator(".discord code").text_content().split()
    expect(guest.page.get_by_label("Webhook URL")).to_have_count(0)
    assert gravline(*command, GRAVLINE_DATABASE_URL=server.database_url).returncode == 0

    def offered():
        guest.page.reload()
        guest.page.get_by_text("Send to a Discord channel").click()
        expect(guest.page.locator(".discord p").first).to_be_visible()
        return guest.page.get_by_label("Webhook URL").count()

    eventually(offered)

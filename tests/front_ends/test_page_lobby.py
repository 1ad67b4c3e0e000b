"""Starting games and finding them again, on a host that takes guests."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.front_ends.games import Held, order, sees, start, told, unit
from tests.front_ends.tables import SMALL_PHONE
from tests.support.databases import empty_database
from tests.support.receivers import DiscordChannel, receiving
from tests.support.servers import eventually, gravline, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guests")
    with (
        empty_database(folder) as url,
        serving(url, GRAVLINE_GUESTS="on", GRAVLINE_WEBHOOKS="any") as running,
    ):
        yield running


def with_key(visitor, api):
    visitor.page.get_by_label("API key").fill(api.key)
    visitor.button("Use this key").click()
    return visitor


def first_offer(visitor):
    return visitor.page.get_by_role("button", name="Play the computer").first


def test_two_taps_start_a_game_against_the_computer_under_a_guest_key_that_is_kept(visit, server):
    guest = visit(**SMALL_PHONE)
    page = guest.page
    page.get_by_role("link", name="Play", exact=True).tap()
    expect(first_offer(guest)).to_be_in_viewport(ratio=1)
    assert guest.fits_its_screen()
    first_offer(guest).tap()
    expect(page.get_by_text("You are Red")).to_be_visible()
    note = guest.region("Saved under a guest key")
    expect(note).to_contain_text("After 30 days unused, it is deleted")
    guest.button("To the map").tap()
    expect(guest.map).to_be_in_viewport(ratio=0.99)
    assert guest.fits_its_screen()

    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.get_by_text("You are Red")).to_be_visible()
    tab.close()

    command = note.locator("code").text_content().split()
    assert gravline(*command[1:], GRAVLINE_DATABASE_URL=server.database_url).returncode == 0
    assert len([url for url in guest.urls if url.endswith("/v1/guests")]) == 1


def test_a_deleted_guest_key_is_explained_and_replaced(visit):
    guest = visit("#play")
    gone = '{"secret": "gravline_key_gone", "name": "guest-1", "guest": true, "days": 30}'
    guest.page.evaluate("key => localStorage.setItem('gravline key', key)", gone)
    with guest.failing_requests():
        guest.page.reload()
        expect(guest.page.get_by_role("alert")).to_contain_text("guest key has been deleted")
        first_offer(guest).click()
        expect(guest.page.get_by_text("You are Red")).to_be_visible()


def test_a_stored_scenario_is_played_once_with_the_chosen_name_side_and_level(visit, api):
    map = api("maps", {"rows": ["yellow " * 10] * 5})
    scenario = {"name": "Duel", "map": map["id"], "chart": "H"}
    scenario["sides"] = [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}]
    api("scenarios", scenario | {"units": [unit("r1", "0,0"), unit("b1", {"col": 9, "row": 4})]})
    host = with_key(visit("#play"), api)
    page, duel = host.page, host.page.get_by_role("article", name="Duel")
    expect(duel.locator("[data-hex]")).to_have_count(2)
    offered = [each["name"] for each in api("scenarios")["items"]]
    shown = page.locator(".scenario h2").all_text_contents()
    assert sorted(shown) == sorted(offered)
    classics = {api(f"scenarios/classic-{each}")["name"] for each in ("hills", "odds", "pool")}
    assert (shown[:2], set(shown[-3:])) == (["First Contact", "Duel"], classics)

    page.get_by_label("Its name").fill("Friday")
    page.get_by_label("The computer", exact=False).first.select_option("Commander")
    page.reload()
    duel.get_by_label("Your side").select_option("Blue")
    slow = Held(host, "**/v1/games")
    host.button("Play the computer: Duel").click()
    host.button("Play the computer: Duel").click()
    slow.release()
    told(host, "Your turn")  # so the computer has played Red's
    (game,) = [each for each in api("games")["items"] if each.get("name") == "Friday"]
    assert [side["computer"] for side in api(f"games/{game['id']}")["sides"]] == ["commander", None]

    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("link", name="Friday").click()
    expect(page.get_by_text("You are Blue")).to_be_visible()


def test_the_list_of_games_names_the_sides_and_keeps_up(visit, api):
    sides = [{"id": "red", "name": "Raiders"}, {"id": "blue", "name": "Garrison"}]
    game = start(api, [unit("r1", "0,0"), unit("b1", "9,4")], sides=sides, name="Watched")
    host = with_key(visit("#play"), api)
    row = host.region("Your games").get_by_role("listitem").filter(has_text="Watched")
    expect(row).to_contain_text("Waiting for Raiders")
    order(api, game, "end_turn")
    expect(row).to_contain_text("Waiting for Garrison")
    order(api, game, "end_game", winners=["red"])
    expect(row).to_contain_text("Raiders won")


def test_set_up_offers_points_only_where_types_have_prices_and_makes_teams(visit, api):
    colors = "red", "blue", "green"
    units = [unit("r1", f"{3 * n},0") | {"id": side, "side": side} for n, side in enumerate(colors)]
    scenario = {"name": "Three", "map": {"rows": ["yellow " * 10]}, "chart": "H", "units": units}
    api("scenarios", scenario | {"sides": [{"id": side} for side in colors]})
    host = with_key(visit("#play"), api)
    points = host.page.get_by_label("Points to buy with")
    host.button(f"Set up {api('scenarios/classic-hills')['name']}").click()
    expect(host.page.get_by_label("Time for a turn")).to_be_visible()
    expect(points).to_have_count(0)
    host.button("Cancel").click()
    host.button("Set up Three").click()
    expect(points).to_have_count(3)
    for side in "red", "green":
        host.page.get_by_label(f"{side}'s team").select_option("A")
    host.button("Start the game").click()
    host.page.get_by_role("link", name="Play as red").click()
    sees(host, red="0,0", green="6,0")


def test_every_game_can_be_reached_and_deleted_over_a_bad_connection(visit, api):
    units = [unit("r1", "0,0"), unit("b1", "9,4")]
    oldest, *_ = [start(api, units, name=f"Round {n}") for n in range(11)]
    host = with_key(visit("#play"), api)
    page, games = host.page, host.region("Your games")
    expect(games.get_by_role("link", name="Round")).to_have_count(10)
    with host.failing_requests():
        page.route("**/v1/games?*", lambda route: route.abort())
        host.button("Show older games").click()
        expect(games).to_contain_text("cannot be reached")
        page.unroute("**/v1/games?*")
        expect(games.get_by_role("link", name="Round 0")).to_have_count(1)
    expect(games).not_to_contain_text("cannot be reached")
    host.button("Delete Round 0").click()
    host.button("Delete").click()
    expect(games).not_to_contain_text("Round 0")
    assert oldest["id"] not in [each["id"] for each in api("games")["items"]]


def test_a_host_who_also_plays_gets_a_link_back_without_seeing_the_enemy(visit, api):
    game = start(api, [unit("r1", "0,0"), unit("b1", "9,4")], name="Secret")
    host = with_key(visit("#play", **SMALL_PHONE), api)
    host.page.get_by_role("link", name="Secret").tap()
    host.button("Replace the link for Red").tap()
    host.button("Replace").tap()
    link = host.page.get_by_role("link", name="Open the link for Red").get_attribute("href")
    assert host.fits_its_screen()
    host.page.get_by_role("link", name="Play as Red").tap()
    sees(host, r1="0,0")
    reads = [url for url in host.urls if f"/games/{game['id']}" in url]
    assert all(re.search("role=spectator|side=red|/tokens$", url) for url in reads)
    sees(visit(link.removeprefix(f"{api.url}/")), r1="0,0")


def test_a_host_who_plays_sends_only_that_sides_news_to_a_channel(visit, api):
    game = start(api, [unit("r1", "0,0"), unit("b1", "9,4")], mode="free")
    host = with_key(visit(f"#game={game['id']}&side=red"), api)
    channel = DiscordChannel(time.monotonic)
    with receiving(channel) as discord:
        host.page.get_by_text("Send to a Discord channel").click()
        host.page.get_by_label("Webhook URL").fill(discord.url(channel.PATH))
        host.button("Send news there").click()
        expect(host.page.get_by_text("The test message arrived.")).to_be_visible()
        order(api, game, "move", unit="b1", to="8,4")
        order(api, game, "move", unit="r1", to="1,0")
        eventually(lambda: any("r1 moves" in text for text, _ in channel.messages))
    assert not any("b1" in text for text, _ in channel.messages)


def test_a_games_address_in_a_new_tab_asks_for_the_key_and_then_opens(visit, api):
    game = start(api, [unit("r1", "0,0"), unit("b1", "9,4")])
    host = visit(f"#game={game['id']}")
    expect(host.page.get_by_text("opens only with the key")).to_be_visible()
    host.page.get_by_label("Keep on this device").check()
    referee = with_key(host, api).page.get_by_role("link", name="Be the referee")
    expect(referee).to_be_visible()
    expect(host.map).to_have_count(0)
    referee.click()
    sees(host, r1="0,0", b1="9,4")
    tab = host.page.context.new_page()
    tab.goto(host.page.url)
    expect(tab.get_by_text("You are the referee")).to_be_visible()

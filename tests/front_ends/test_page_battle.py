"""Planets and battles on the page, with two devices and with slow and failing requests."""

from itertools import product

from playwright.sync_api import expect

from tests.front_ends.tables import SMALL_PHONE, answer, held_up, link

SIDES = [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}]
UNITS = [
    {"id": "tank", "name": "Tank", "side": "red", "kind": "vehicle", "enclosed": True},
    {"id": "truck", "name": "Truck", "side": "red", "kind": "vehicle"},
    {"id": "mob", "name": "Mob", "side": "blue", "kind": "infantry"},
]


class Battle:
    def __init__(self, api, *traits, turns=1):
        """Its quakes and predators come every turn."""
        table = api("planet-tables/standard")
        for trait in table["traits"]:
            if trait["id"] == "predators":
                trait["hazards"][0]["up_to"] = 6
            if trait["id"] == "active-tectonics":
                erupts = trait["hazards"][0]["results"][-1:]
                trait["hazards"][0] |= {"up_to": 6, "geyser_modifier": 0, "results": erupts}
        setup = {"planet": {"type": "jungle", "traits": traits}, "table": table, "seed": "club"}
        self.api, self.created = api, api("battles", setup | {"sides": SIDES, "units": UNITS})
        self.path = f"battles/{self.created['id']}"
        for _ in range(turns):
            self.do("start_turn")

    def do(self, type, **fields):
        self.api(f"{self.path}/commands", {"type": type, **fields})

    def link(self, who):
        return link(self.created, who)

    def view(self):
        return self.api(self.path)

    def events(self, type):
        return [e for e in self.api(f"{self.path}/events")["events"] if e["type"] == type]


def test_a_reload_keeps_the_planets_and_the_roster_being_typed(visit):
    visitor = visit("#planets")
    page = visitor.page
    expect(page.locator(".planet")).to_have_count(8)
    names = page.locator(".planet h2").all_text_contents()
    visitor.button(f"Fight a battle here: {names[2]}").click()
    visitor.button("Add a unit").click()
    page.keyboard.type("Half-typ")
    page.reload()
    expect(page.locator(".planet h2")).to_have_text(names)
    expect(visitor.region("Battle setup")).to_contain_text(f"A battle on {names[2]}")
    expect(page.locator(".muster [name=name]").last).to_have_value("Half-typ")
    friend = visit("#" + page.url.partition("#")[2], **SMALL_PHONE)
    expect(friend.page.locator(".planet h2")).to_have_text(names)
    assert friend.fits_its_screen()


def test_a_failed_roll_shows_no_old_planets_and_is_tried_again(visit):
    visitor = visit("#planets")
    page = visitor.page
    expect(page.locator(".planet")).to_have_count(8)
    page.get_by_label("How many").select_option("1")
    with visitor.failing_requests():
        page.context.set_offline(True)
        visitor.button("Roll planets").click()
        expect(page.locator(".notice").first).to_contain_text("cannot be reached")
        expect(page.locator(".planet")).to_have_count(0)
        page.context.set_offline(False)
        expect(page.locator(".planet")).to_have_count(1)
    expect(page.get_by_text("cannot be reached")).to_have_count(0)


def test_the_set_up_warns_of_barred_units(visit, api):
    planets = api("planets/roll", {"seed": "a", "count": 8, "type": "lifeless-rock"})["planets"]
    n = next(n for n, p in enumerate(planets, 1) if "airless" in [t["id"] for t in p["traits"]])
    page = visit(f"#planets&seed=a&type=lifeless-rock&count=8&on={n}").page
    warnings = ["Airless: barred unless suited or cybernetic.", "Airless: barred unless enclosed."]
    expect(page.locator(".barred")).to_have_text(["", "", *warnings])
    buggy = page.locator(".muster li").last
    buggy.get_by_label("Enclosed").check()
    expect(buggy.get_by_label("Open topped")).not_to_be_checked()
    expect(buggy.locator(".barred")).to_be_empty()


def test_a_vehicles_flags_follow_their_defaults_until_they_are_set(visit, api):
    battle = Battle(api, "airless", "strange-radiation")
    page = visit(battle.link("red")).page
    page.get_by_role("button", name="Add a unit").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Unit").fill("Carnifex")
    dialog.get_by_label("Kind").select_option("vehicle")
    expect(dialog.get_by_label("Enclosed")).to_be_checked()
    expect(dialog.get_by_label("Organic")).not_to_be_checked()
    dialog.get_by_label("Faction").fill("Tyranids")
    expect(dialog.get_by_label("Organic")).to_be_checked()
    dialog.get_by_label("Enclosed").uncheck()
    expect(dialog.locator(".barred")).to_contain_text("Airless")
    dialog.get_by_label("Enclosed").check()
    dialog.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="Edit Carnifex").click()
    expect(dialog.get_by_label("Enclosed")).to_be_checked()
    expect(dialog.get_by_label("Organic")).to_be_checked()


VERDICTS = """async ([units, planet, table]) => {
  const {barredBy, described, traitsOf} = await import("./web/planets/units.js");
  return units.map((unit) => [described(unit), Boolean(barredBy(unit, traitsOf(planet, table)))]);
}"""


def test_the_page_bars_exactly_what_the_service_does(visit, api):
    page, table = visit("#planets").page, api("planet-tables/standard")
    flags = ["suited", "cybernetic", "enclosed", "open_topped", "organic"]
    units = [
        {"name": "u", "kind": kind, "faction": faction, flag: True}
        for kind, faction, flag in product(
            ["infantry", "vehicle", "bunker"], ["", " Ork", "elf"], flags
        )
    ]
    for trait in table["traits"]:
        if any(hazard["kind"] == "exposure" for hazard in trait.get("hazards", [])):
            planet = {"type": "ice", "traits": [{"id": trait["id"]}]}
            fields, barred = zip(*page.evaluate(VERDICTS, [units, planet, table]), strict=True)
            sent = [{"id": f"u{n}", "side": "red"} | unit for n, unit in enumerate(fields)]
            battle = api("battles", {"planet": planet, "sides": SIDES, "units": sent})
            assert [not unit["eligible"] for unit in battle["units"]] == list(barred)
            assert any(barred)


def test_another_phone_disturbs_no_night_sight_and_its_result_is_on_screen(visit, api):
    battle = Battle(api, "misty")
    red = visit(battle.link("red"), **SMALL_PHONE)
    form = red.region("Night sight")
    form.get_by_label("Unit").select_option(label="Truck")
    form.get_by_label("Distance").fill("30")
    battle.do("mark", unit="tank")
    expect(red.page.get_by_label("Moved: Tank")).to_be_checked()
    with held_up(red):
        red.button("Roll").tap()
        battle.do("start_player_turn", side="blue")
    expect(red.page.get_by_label("News").get_by_text("Night sight: Truck")).to_be_in_viewport(
        ratio=1
    )
    assert [(e["unit"], e["distance"]) for e in battle.events("night_sight")] == [("truck", 30)]
    battle.do("remove_unit", unit="truck")
    expect(form.get_by_label("Unit")).to_have_value("")
    assert red.fits_its_screen()


def test_marks_are_shared_and_no_click_is_dropped_while_one_is_on_its_way(visit, api):
    battle = Battle(api, "really-cold")
    red, blue = visit(battle.link("red")), visit(battle.link("blue"), **SMALL_PHONE)
    with held_up(red):
        red.page.get_by_label("Moved: Tank").check()
        red.page.get_by_label("Moved: Truck").check()
        red.button("Red plays").click()
    expect(blue.region("This turn")).to_contain_text("Red to play")
    expect(blue.page.get_by_label("Moved: Truck")).to_be_checked()
    blue.page.get_by_label("Moved: Tank").uncheck()
    expect(red.page.get_by_label("Moved: Tank")).not_to_be_checked()

    refusal = {"status": 409, "json": {"detail": "Not now."}}
    red.page.route("**/commands", lambda route: route.fulfill(**refusal), times=1)
    with red.failing_requests():
        red.page.get_by_label("Moved: Tank").click()
        expect(red.page.get_by_role("alert")).to_contain_text("Not now.")
    expect(red.page.get_by_label("Moved: Tank")).not_to_be_checked()


def test_a_double_click_gives_one_order_and_undo_says_which(visit, api):
    battle = Battle(api)
    referee = visit(battle.link("referee"))
    referee.button("Red plays").dblclick(delay=150)
    expect(referee.button("Undo the start of Red's turn")).to_be_visible()
    referee.settle()
    assert battle.view()["player_turns"] == ["red"]
    referee.button("Undo the start of Red's turn").dblclick(delay=150)
    expect(referee.button("Undo the start of turn 1")).to_be_visible()
    referee.settle()
    assert len(battle.events("undone")) == 1


def test_two_phones_that_roll_the_same_turn_roll_it_once(visit, api):
    battle = Battle(api)
    red = visit(battle.link("red"))
    with red.failing_requests():
        with held_up(red):
            red.button("Roll turn 2").click()
            battle.do("start_turn")
        expect(red.page.get_by_role("alert")).to_contain_text("Turn 2 has already been rolled")
    assert battle.view()["turn"] == 2


def test_two_distant_phones_lose_no_mark_and_roll_one_turn_between_them(visit, api):
    battle = Battle(api, "really-cold")
    red, blue = (
        visit(battle.link(side), latency_ms=300, **SMALL_PHONE) for side in ("red", "blue")
    )
    expect(blue.button("Roll turn 2")).to_be_visible()
    for unit in "Tank", "Truck":
        red.page.get_by_label(f"Moved: {unit}").check()
    for unit in "Tank", "Truck":
        expect(blue.page.get_by_label(f"Moved: {unit}")).to_be_checked()
    rolls = [phone.button("Roll turn 2").element_handle() for phone in (red, blue)]
    with red.failing_requests(), blue.failing_requests():
        for roll in rolls:
            roll.dispatch_event("click")
        for phone in red, blue:
            expect(phone.region("This turn")).to_contain_text("Turn 2")
            phone.settle()
    assert battle.view()["turn"] == 2


def test_a_phone_that_is_a_moment_late_asks_before_it_rolls_the_turn_after(visit, api):
    battle = Battle(api)
    red, blue = visit(battle.link("red")), visit(battle.link("blue"), **SMALL_PHONE)
    expect(blue.button("Roll turn 2")).to_be_visible()
    red.button("Roll turn 2").click()
    blue.button("Roll turn 3").tap()
    expect(blue.page.get_by_role("dialog")).to_contain_text("Someone has just rolled turn 2")
    blue.button("Cancel").tap()
    assert battle.view()["turn"] == 2
    answer(blue, "Roll turn 3", "Roll it", {})
    blue.button("Roll turn 4").tap()  # its own roll is no surprise
    expect(red.region("This turn")).to_contain_text("Turn 4")


def test_removing_a_unit_asks_first(visit, api):
    battle = Battle(api)
    blue = visit(battle.link("blue"), **SMALL_PHONE)
    answer(blue, "Remove Mob", "Cancel", {})
    blue.settle()
    assert battle.events("unit_removed") == []
    answer(blue, "Remove Mob", "Remove", {})
    expect(blue.region("Roster")).to_contain_text("Mob removed")


def test_an_eruption_and_a_waiting_predator_come_to_a_phones_screen(visit, api):
    battle = Battle(api, "active-tectonics", "predators", turns=0)
    phone = visit(battle.link("referee"), **SMALL_PHONE)
    phone.region("Roster").scroll_into_view_if_needed()
    battle.do("start_turn")
    expect(
        phone.page.get_by_label("News").locator('[data-type="seismic_event"]')
    ).to_be_in_viewport()
    expect(phone.button("Place the predator")).to_be_in_viewport(ratio=1)
    phone.button("Place the predator").tap()
    left = phone.page.get_by_label("From left")
    expect(left).to_be_focused()
    expect(left).to_be_in_viewport(ratio=1)
    left.fill("0")
    phone.page.get_by_label("From top").fill("20")
    phone.button("Place").tap()
    expect(phone.region("Predators")).to_contain_text("is at 0, 20")
    expect(left).to_have_value("")
    phone.button("Move").tap()
    phone.page.get_by_label("In an assault").check()
    phone.settle()
    (predator,) = battle.view()["predators"]
    assert (predator["x"], predator["y"], predator["engaged"]) == (0, 20, True)

    geyser = battle.view()["setup"]["geysers"][0]
    answer(phone, "G1 at {x}, {y}".format(**geyser), "Place", {"From left": "5", "From top": "24"})
    assert battle.view()["setup"]["geysers"][0] == {"id": "G1", "x": 5, "y": 24}
    assert phone.fits_its_screen()


def test_units_are_added_and_edited_and_a_winner_is_recorded(visit, api):
    battle = Battle(api, "airless")
    blue, referee = visit(battle.link("blue"), **SMALL_PHONE), visit(battle.link("referee"))
    answer(blue, "Add a unit", "Add", {"Unit": "<i>Kan</i>", "Kind": "Vehicle", "Enclosed": True})
    expect(referee.region("Roster")).to_contain_text("<i>Kan</i> wounds")
    expect(blue.button("Edit Tank")).to_have_count(0)

    blue.button("Edit Mob").tap()
    expect(blue.page.get_by_role("dialog")).to_contain_text("barred unless suited")
    answer(referee, "Edit Mob", "Save", {"Unit": "Boyz"})
    blue.page.get_by_label("Suited").check()
    blue.button("Save").tap()
    expect(referee.region("Roster")).to_contain_text("Boyz wounds")

    answer(referee, "End the battle", "End it", {"Blue won": True})
    expect(blue.region("This turn")).to_have_text("Won by Blue")


def test_play_goes_on_while_the_picture_fails(visit, api):
    battle = Battle(api)
    red = visit(battle.link("red"))
    picture = red.page.get_by_alt_text("The table")
    expect(picture).to_be_visible()
    red.page.route("**/image.svg", lambda route: route.abort())
    with red.failing_requests():
        red.button("Roll turn 2").click()
        expect(red.region("This turn")).to_contain_text("Turn 2")
        expect(picture).to_have_class("outdated")
        red.page.unroute("**/image.svg")
        expect(picture).not_to_have_class("outdated")

"""Small hex games, and what a visitor is shown of them."""

from playwright.sync_api import expect

from tests.support.servers import eventually


def start(api, units, **more):
    """On Venus each open hex counts 1, so a unit sees as many hexes as it has EW."""
    setup = {
        "map": {"rows": ["yellow " * 10] * 5},
        "chart": "H",
        "sides": [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}],
        "units": units,
        "seed": "page",
    }
    return api("games", setup | more)


def unit(id, hex=None, **more):
    side = {"r": "red", "b": "blue"}[id[0]]
    values = {"ew": 2, "attack": 20, "defense": 1, "move": 4, "reaction": "hold"}
    return {"id": id, "side": side, "hex": hex} | values | more


def join(visit, game, seat, **device):
    visitor = visit(f"#token={(game['tokens'] | game['tokens']['sides'])[seat]}", **device)
    expect(visitor.page.locator(".connection")).to_have_text("Live")
    return visitor


def told(visitor, words):
    expect(visitor.region("The turn")).to_contain_text(words)
    visitor.settle()


def sees(visitor, **places):
    """These, and no others, are the units that stand on the map."""
    for id, hex in places.items():
        expect(visitor.counter(id)).to_have_attribute("data-hex", hex)
    expect(visitor.map.locator('[data-state="active"]')).to_have_count(len(places))
    visitor.settle()


def end_turn(visitor):
    """Ends it even if some units have not acted."""
    visitor.button("End turn").click()
    if visitor.page.get_by_role("dialog").count():
        visitor.button("End it anyway").press("Enter")


def order(api, game, type, **more):
    """A command from another device."""
    return api(f"games/{game['id']}/commands", {"type": type} | more)


def happened(api, game, type):
    return [each for each in api(f"games/{game['id']}/events")["events"] if each["type"] == type]


class Held:
    """Keeps back the requests that match, as a slow network would, until they are released."""

    def __init__(self, visitor, pattern):
        self.page, self.routes, self.holding = visitor.page, [], True
        self.page.route(pattern, self._hold)

    def _hold(self, route):
        self.routes.append(route) if self.holding else route.continue_()

    def wait(self):
        eventually(lambda: self.page.evaluate("1") and self.routes)

    def release(self):
        self.wait()
        self.holding = False
        for route in self.routes:
            route.continue_()

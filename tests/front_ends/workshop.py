"""Someone in the workshop, and a small scenario to work on."""

import json

import pytest
import requests
from playwright.sync_api import expect

DUEL = {
    "name": "Duel",
    "map": {"rows": ["y y g y y", "y y y y y"], "legend": {"y": "yellow", "g": "green"}},
    "chart": "T",
    "turn_limit": 3,
    "sides": [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}],
    "units": [
        {"id": "r1", "side": "red", "type": "zeta5", "hex": "0,0"},
        {"id": "b1", "side": "blue", "type": "nu3", "hex": "4,1"},
    ],
}
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


class Maker:
    """Someone in the workshop."""

    def __init__(self, visitor, api):
        self.visitor, self.page, self.api = visitor, visitor.page, api
        self.status = self.page.locator(".workshop .status")
        self.field("API key").fill(api.key)
        self.press("Use this key")
        expect(visitor.button("Forget it")).to_be_visible()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, *names):
        for name in names:
            self.visitor.button(name).click()

    def drop(self, name, text):
        self.page.evaluate(DROP, [name, text])

    def drag(self, start, end):
        self.page.mouse.move(*self.visitor.spot(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.visitor.spot(end))
        self.page.mouse.up()

    def blank(self, width, height):
        self.field("Width").fill(str(width))
        self.field("Height").fill(str(height))
        self.press("Leave it blank")

    def load(self, scenario):
        self.drop("scenario.json", json.dumps(scenario))
        expect(self.field("Scenario's name")).to_have_value(scenario["name"])
        self.visitor.settle()

    def own(self, kind):
        return [item for item in self.api(kind)["items"] if not item["built_in"]]

    def saved(self, *answers):
        self.press("Save", *answers)
        expect(self.status).to_have_text("Saved.")
        self.visitor.settle()
        (scenario,) = self.own("scenarios")
        return scenario


@pytest.fixture
def enter(visit, api):
    """Each test finds the key's shelves empty."""
    headers = {"Authorization": f"Bearer {api.key}"}
    for kind in "scenarios", "maps", "charts", "simulations":
        for item in api(kind)["items"]:
            if not item.get("built_in"):
                requests.delete(f"{api.url}/v1/{kind}/{item['id']}", headers=headers, timeout=60)
    return lambda **device: Maker(visit("#workshop", **device), api)


@pytest.fixture
def maker(enter):
    return enter()

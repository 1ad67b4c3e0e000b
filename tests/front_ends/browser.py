"""A browser, and a visitor who fails a test on a console error or a request to another origin."""

import os
import shutil
from contextlib import ExitStack, contextmanager

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from service.rules.hexes import Hex, Layout
from tests.front_ends.slow_line import slow_line

PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}
_DESKTOP = {"viewport": {"width": 1280, "height": 900}}
# The first is the quickest, since it builds no window for each visitor.
_CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """For one module only: while it runs, Playwright holds the thread's event loop."""
    with sync_playwright() as playwright:
        if program := os.environ.get("TEST_FIREFOX"):
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        else:
            program = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
            assert program, "These tests need Chromium: apt-get install chromium-headless-shell"
            yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, server):
    """`visit(fragment)` opens the page in a browser context of its own.

    With `latency_ms`, all that follows the page's loading takes that much longer, there and back.
    """
    visitors, lines = [], ExitStack()

    def open_page(address="", origin=server.url, latency_ms=0, **device):
        if device.get("has_touch") and os.environ.get("TEST_FIREFOX"):
            pytest.skip("Playwright sends no taps to an installed Firefox.")
        if latency_ms:
            line = lines.enter_context(slow_line(server))
            origin = line.url
        context = browser.new_context(**device or _DESKTOP)
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(context.new_page()))
        visitors[-1].page.goto(f"{origin}/{address}")
        visitors[-1].origins = (f"{origin}/", f"{server.url}/", f"blob:{origin}/", "data:")
        if latency_ms:
            line.latency_ms = latency_ms
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    lines.close()
    for visitor in visitors:
        assert visitor.errors == []
        assert [url for url in visitor.urls if not url.startswith(visitor.origins)] == []


class Visitor:
    def __init__(self, page):
        self.page, self.errors, self.urls = page, [], []
        self.map = page.get_by_role("application")
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.urls.append(request.url))

    @contextmanager
    def failing_requests(self):
        """Chromium itself logs each failed request. Any other error still counts."""
        yield
        self.errors[:] = [line for line in self.errors if "Failed to load resource" not in line]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def counter(self, label):
        return self.map.locator(f'[data-unit="{label}"]')

    def settle(self):
        expect(self.page.locator('[aria-busy="true"]')).to_have_count(0)

    def spot(self, hex, layout=Layout.ODD_R):
        """Where a hex is on the screen, by the rules' own geometry."""
        x, y = (30 * each for each in layout.point(Hex(*map(int, hex.split(",")))))
        shift = 26 * layout.even  # the page pushes lines forward where the rules pull others back
        point = [x + shift, y] if layout.pointy else [x, y + shift]
        self.map.scroll_into_view_if_needed()
        return self.map.locator("svg").evaluate(
            """(svg, point) => {
              const {x, y} = new DOMPoint(...point).matrixTransform(svg.getScreenCTM());
              return [x, y];
            }""",
            point,
        )

    def click(self, hex, layout=Layout.ODD_R):
        self.page.mouse.click(*self.spot(hex, layout))

    def tap(self, hex):
        self.page.touchscreen.tap(*self.spot(hex))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, target):
        """Reach a control by Tab alone, and see that the focus shows."""
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("element => element === document.activeElement"):
                outline = target.evaluate("element => getComputedStyle(element).outlineStyle")
                assert outline != "none"
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def enter(self, name):
        self.tab_to(self.button(name))
        self.press("Enter")

    def curl(self, title):
        return self.page.locator(f'figure[aria-label="{title}"] code').text_content()

    def fits_its_screen(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]


class Api:
    """The service as its owner sees it, to set things up and to check the page against."""

    def __init__(self, server):
        self.url, self.key = server.url, server.new_key("club")

    def __call__(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.key}"}
        method = "GET" if body is None else "POST"
        url = f"{self.url}/v1/{path}"
        answer = requests.request(method, url, json=body, headers=headers, timeout=60)
        assert answer.ok, answer.text
        return answer.json()


@pytest.fixture(scope="module")
def api(server):
    return Api(server)

"""For the tests of battles and campaigns on the page."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.front_ends.games import Held

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


def link(created, who):
    tokens = created["tokens"]
    return f"#token={tokens.get(who) or tokens['sides'][who]}"


@contextmanager
def held_up(visitor, pattern="**/commands"):
    """Such requests reach the service only when the block ends."""
    held = Held(visitor, pattern)
    yield
    held.release()


def answer(visitor, opener, verb, fields):
    """Open a form, fill it in by its labels and send it."""
    visitor.button(opener).click()
    dialog = visitor.page.get_by_role("dialog")
    for label, value in fields.items():
        control = dialog.get_by_label(label)
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("element => element.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
    dialog.get_by_role("button", name=verb, exact=True).click()
    expect(dialog).to_have_count(0)

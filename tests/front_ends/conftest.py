from tests.front_ends.browser import api, browser, visit
from tests.front_ends.workshop import enter, maker

__all__ = ["api", "browser", "enter", "maker", "visit"]

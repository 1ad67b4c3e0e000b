from tests.front_ends.browser import api, browser, visit

__all__ = ["api", "browser", "visit"]

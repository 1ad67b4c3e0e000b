import gc
import time

import pytest
from hypothesis import HealthCheck, settings

from service import create_app
from tests.support.clients import Client, keyed
from tests.support.databases import empty_database
from tests.support.servers import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Modules and tests live to the end, so the garbage collector need not keep visiting them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def skip_ahead(monkeypatch):
    """`skip_ahead(seconds)` moves the monotonic clock of the apps that the test starts."""
    clock, skipped = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: clock() + sum(skipped))
    return skipped.append


@pytest.fixture
def database_url(tmp_path):
    """An empty database of this test's own."""
    with empty_database(tmp_path) as url:
        yield url


@pytest.fixture
def start_app(database_url):  # so that its apps close before that database is dropped
    """Opens further apps, as a restart or a second worker would: `start_app(url, **settings)`."""
    apps = []

    def start(url, **variables):
        defaults = {"GRAVLINE_DATABASE_URL": url, "GRAVLINE_RATE_LIMIT": "off"}
        apps.append(create_app(defaults | variables))
        return apps[-1]

    yield start
    for app in apps:
        app.extensions["gravline"].close()


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """One app for most tests. Each test's own key keeps its data apart."""
    with empty_database(tmp_path_factory.mktemp("app")) as url:
        app = create_app({"GRAVLINE_DATABASE_URL": url, "GRAVLINE_RATE_LIMIT": "off"})
        yield app
        app.extensions["gravline"].close()


@pytest.fixture(scope="session")
def service(app):
    return app.extensions["gravline"]


@pytest.fixture(scope="session")
def anyone(app):
    return Client(app)


@pytest.fixture
def owner(app):
    """A client with a new API key."""
    return keyed(app, "owner")


@pytest.fixture
def stranger(app):
    """A client with another new API key."""
    return keyed(app, "stranger")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real gunicorn with two workers."""
    with empty_database(tmp_path_factory.mktemp("server")) as url, serving(url, 2) as running:
        yield running

"""PostgreSQL databases that are not in UTF-8. `initdb` picks SQL_ASCII where no locale is set."""

import psycopg
import pytest
from click.testing import CliRunner

from service.cli import main
from tests.hosting.services import private_postgresql
from tests.support.boards import drawn
from tests.support.clients import keyed


@pytest.fixture
def database_url(request):
    with private_postgresql() as server, psycopg.connect(server.url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE club TEMPLATE template0 ENCODING '{request.param}'")
        yield server.url.removesuffix("postgres") + "club"


def migrate(url):
    return CliRunner(env={"GRAVLINE_DATABASE_URL": url}).invoke(main, ["migrate"])


@pytest.mark.parametrize("database_url", ["SQL_ASCII"], indirect=True)
def test_sql_ascii_is_migrated_and_holds_any_name(database_url, start_app):
    assert migrate(database_url).exit_code == 0
    owner = keyed(start_app(database_url))
    owner.post("/v1/maps", drawn("y") | {"name": "Клуб 🎲"}, 201)
    assert owner.get("/v1/maps")["items"][-1]["name"] == "Клуб 🎲"


@pytest.mark.parametrize("database_url", ["LATIN1"], indirect=True)
def test_one_that_cannot_hold_every_name_is_refused_with_the_remedy(database_url):
    done = migrate(database_url)
    assert done.exit_code == 1
    assert "is in LATIN1" in done.stderr
    assert "createdb --encoding UTF8" in done.stderr

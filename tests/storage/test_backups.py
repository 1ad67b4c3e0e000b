"""tests/hosting/test_backups.py runs these on PostgreSQL too."""

import io
import os
import random
import shutil
import sqlite3
import stat
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
import pytest
from alembic.script import ScriptDirectory
from click.testing import CliRunner
from sqlalchemy import insert, inspect, select, text

from service import cli, create_app
from service.errors import Unreadable
from service.formats.backups import BackupReader, Batch, batches, write_backup
from service.operations import backups
from service.settings import Settings
from service.storage import backups as stored_backups
from service.storage import migrate
from service.storage.database import Database
from service.storage.tables import answers, metadata
from tests.fixtures.releases.make import populate, repeat
from tests.support.clients import Client, keyed
from tests.support.databases import empty_database


@pytest.fixture(scope="module")
def new_database(tmp_path_factory):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(empty_database(tmp_path_factory.mktemp("backups")))


@pytest.fixture(scope="module")
def source(new_database):
    """A database with some of everything, and the calls that show it."""
    url = new_database()
    app = create_app({"GRAVLINE_DATABASE_URL": url, "GRAVLINE_RATE_LIMIT": "off"})
    with closing(app.extensions["gravline"]):
        return url, populate(app)


@pytest.fixture(scope="module")
def data(source):
    return run(source[0], "backup", "-").stdout_bytes


def run(url, *arguments, fails=False, input=None):
    env = {"GRAVLINE_DATABASE_URL": url}
    words = list(map(str, arguments))
    done = CliRunner().invoke(cli.main, words, input, env, catch_exceptions=False)
    assert done.exit_code == int(fails), done.stderr
    assert not fails or done.stderr.count("\n") == 1
    return done


def sql(url, statement):
    with closing(Database(url)) as database, database.write() as connection:
        result = connection.execute(text(statement))
        return result.all() if result.returns_rows else None


def rows(url):
    """Every row of every table, read without the code under test."""
    with closing(Database(url)) as database, database.read() as connection:
        there = inspect(connection).get_table_names()
        tables = [table for table in metadata.sorted_tables if table.name in there]
        return {table.name: set(map(tuple, connection.execute(select(table)))) for table in tables}


def rewritten(data, change=list, **header):
    """A backup with good checksums, and other content."""
    reader, file = BackupReader(io.BytesIO(data)), io.BytesIO()
    write_backup(file, msgspec.structs.replace(reader.header, **header), change(reader.batches()))
    return file.getvalue()


def test_a_restored_database_has_every_row_and_gives_the_same_answers(
    source, new_database, tmp_path, start_app
):
    (url, record), copy = source, new_database()
    made = run(url, "backup", tmp_path / "file")
    assert "2 keys, 11 games, battles and campaigns" in made.stderr
    assert "Restored the backup of 2" in run(copy, "restore", tmp_path / "file").stderr
    assert rows(copy) == rows(url)
    assert [name for name, held in rows(copy).items() if not held] == []
    client = Client(start_app(copy))
    for call in record["calls"]:
        assert repeat(client, call) == call["answer"]


def test_a_backup_is_one_moment_however_much_is_written_meanwhile(data, new_database, start_app):
    url, copy, file = new_database(), new_database(), io.BytesIO()
    run(url, "restore", "-", input=data)
    app, before = start_app(url), rows(url)

    def write_more(done, total):
        owner = keyed(app, "late")
        body, retry = {"factions": [{"id": "red"}]}, {"Idempotency-Key": "k"}
        owner.post("/v1/campaigns", body, 201, headers=retry)

    backups.back_up(Settings.read({"GRAVLINE_DATABASE_URL": url}), file, write_more)
    run(copy, "restore", "-", input=file.getvalue())
    assert rows(copy) == before
    assert len(rows(url)["logs"]) >= len(before["logs"]) + len(before)


def test_rows_of_any_size_and_content_go_in_small_batches(new_database):
    url, copy, noise = new_database(), new_database(), random.Random(1).randbytes
    run(url, "keys", "create", "mine")
    [(key_id,)] = sql(url, "SELECT id FROM keys")
    with closing(Database(url)) as database, database.write() as connection:
        for n, size in enumerate([0, 1, 3_000_000, *[300_000] * 12]):
            row = {"scope": f"'\"\\\n🎲{n}", "fingerprint": "", "created_at": 2**63 - 1 - n}
            connection.execute(insert(answers), row | {"key_id": key_id, "sealed": noise(size)})
    data = run(url, "backup", "-").stdout_bytes
    assert sum(batch.table == "answers" for batch in BackupReader(io.BytesIO(data)).batches()) == 4
    run(copy, "restore", "-", input=data)
    assert rows(copy) == rows(url)


def test_batches_take_rows_only_as_they_need_them():
    source = iter([(b"x" * 600_000,)] * 10)
    assert len(next(batches("table", source)).rows) == 2
    assert len(list(source)) == 8


def test_long_ones_show_their_progress(source, data, new_database, monkeypatch):
    monkeypatch.setattr("service.cli.database.PROGRESS_EVERY_S", 0)
    total = sum(map(len, rows(source[0]).values()))
    done = f"100% ({total:,} of {total:,} rows)"
    assert f"Backing up: {done}" in run(source[0], "backup", "-").stderr
    assert f"Restoring: {done}" in run(new_database(), "restore", "-", input=data).stderr


def test_only_the_owner_can_read_a_backup_even_if_the_last_was_public(source, tmp_path):
    file = tmp_path / "file"
    run(source[0], "backup", file)
    file.chmod(0o644)
    run(source[0], "backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_backup_that_fails_leaves_the_last_one_and_no_litter(source, data, tmp_path, monkeypatch):
    def fill_the_disk(file, header, content):
        file.write(b"half")
        next(iter(content))
        raise OSError(28, "No space left on device")

    (tmp_path / "file").write_bytes(data)
    monkeypatch.setattr(backups, "write_backup", fill_the_disk)
    assert "No space left" in run(source[0], "backup", tmp_path / "file", fails=True).stderr
    assert (os.listdir(tmp_path), (tmp_path / "file").read_bytes()) == (["file"], data)


def test_a_backup_replaces_no_other_kind_of_file(source, tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "gravline.db")) as other:
        other.execute("CREATE TABLE precious (x)")
    before = file.read_bytes()
    assert "is not a Gravline backup" in run(source[0], "backup", file, fails=True).stderr
    assert file.read_bytes() == before
    assert "Cannot write" in run(source[0], "backup", tmp_path / "no/folder", fails=True).stderr


def test_a_mistyped_database_is_neither_made_nor_backed_up(new_database, tmp_path):
    empty = new_database()
    assert rows(empty) == {}
    for url in f"sqlite:///{tmp_path}/typo.db", f"sqlite:///{tmp_path}/typo/gravline.db", empty:
        assert "no Gravline database" in run(url, "backup", tmp_path / "file", fails=True).stderr
    assert (os.listdir(tmp_path), rows(empty)) == ([], {})


def test_a_database_of_only_the_built_ins_is_empty_and_one_with_a_key_is_not(
    source, data, new_database, start_app
):
    fresh, used = new_database(), new_database()
    start_app(fresh)
    run(fresh, "restore", "-", input=data)
    assert rows(fresh) == rows(source[0])
    run(used, "keys", "create", "mine")
    before = rows(used)
    assert "already holds data" in run(used, "restore", "-", input=data, fails=True).stderr
    assert rows(used) == before


def test_the_hosts_own_tables_are_left_out_and_left_alone(data, new_database):
    url = new_database()
    sql(url, "CREATE TABLE notes AS SELECT 7 AS x")
    run(url, "restore", "-", input=data)
    again = BackupReader(io.BytesIO(run(url, "backup", "-").stdout_bytes))
    assert again.header.tables.keys() == metadata.tables.keys()
    assert sql(url, "SELECT x FROM notes") == [(7,)]


def test_any_changed_byte_or_missing_end_is_noticed(data):
    places = [*range(25, 70), *range(len(data) - 60, len(data))]
    for at in places + random.Random(1).sample(range(70, len(data)), 150):
        for damaged in data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]:
            with pytest.raises(Unreadable):
                list(BackupReader(io.BytesIO(damaged)).batches())


def test_a_damaged_backup_restores_nothing(data, new_database, start_app):
    url = new_database()
    start_app(url)
    before, tables = rows(url), BackupReader(io.BytesIO(data)).header.tables
    renamed = tables | {"keys": msgspec.structs.replace(tables["keys"], columns=["id"])}
    for damaged, told in [
        (b"", "not a Gravline backup"),
        (b'{"format": "gravline-export"}', "not a Gravline backup"),
        (data[: len(data) // 2], "cut short"),
        (data[:-1], "cut short"),
        (data[:-1] + b"?", "checksum"),
        (data + data, "follows its end"),
        (rewritten(data, lambda content: list(content)[:-1]), "as many rows"),
        (rewritten(data, lambda content: [Batch("keys", [(1,)])]), "do not fit"),
        (rewritten(data, tables=renamed), "not those of migration"),
        (rewritten(data, lambda content: list(content)[::-1]), "foreign key"),
    ]:
        assert told.lower() in run(url, "restore", "-", input=damaged, fails=True).stderr.lower()
        assert rows(url) == before


def test_what_a_newer_release_made_is_refused(data, new_database):
    url = new_database()
    for newer in data.replace(b"format 1", b"format 2", 1), rewritten(data, migration="9999"):
        assert "newer Gravline" in run(url, "restore", "-", input=newer, fails=True).stderr
    assert rows(url) == {}
    run(url, "restore", "-", input=data)
    sql(url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer Gravline" in run(url, "backup", "-", fails=True).stderr


LATER_MIGRATION = """
from alembic import op
revision, down_revision = "9999", "{head}"
def upgrade():
    op.execute("ALTER TABLE keys RENAME COLUMN name TO label")
    op.execute("UPDATE keys SET label = 'old ' || label")
"""


def test_a_later_release_backs_up_without_migrating_and_migrates_what_it_restores(
    source, new_database, tmp_path, monkeypatch
):
    ours = migrate.alembic_config
    scripts = ScriptDirectory.from_config(ours(None))
    folder = Path(shutil.copytree(scripts.dir, tmp_path / "migrations"))
    head = scripts.get_current_head()
    (folder / "versions/9999.py").write_text(LATER_MIGRATION.format(head=head))

    def later(connection):
        config = ours(connection)
        config.set_main_option("script_location", str(folder))
        return config

    for module in migrate, stored_backups:
        monkeypatch.setattr(module, "alembic_config", later)
    data, copy = run(source[0], "backup", "-").stdout_bytes, new_database()
    assert sql(source[0], "SELECT * FROM alembic_version") == [(head,)]
    run(copy, "restore", "-", input=data)
    assert sql(copy, "SELECT * FROM alembic_version") == [("9999",)]
    assert set(sql(copy, "SELECT label FROM keys")) == {("old revoked",), ("old Клуб 🎲",)}

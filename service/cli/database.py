"""`gravline migrate`, `backup` and `restore`."""

import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

import click

from service.cli.opening import opened
from service.formats.backups import LABEL, Header
from service.operations import backups
from service.rules.chat import counted
from service.settings import Settings

PROGRESS_EVERY_S = 3.0


@click.command()
def migrate() -> None:
    """Bring the database up to this release, and stop. `serve` does the same when it starts."""
    with opened() as service:
        click.echo(f"The database at {service.database} is up to date.", err=True)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, readable=False))
def backup(file: str) -> None:
    """Write the whole database to FILE, or to standard output for `-`. Safe while serving.

    Keep the file private: it holds the secret seeds of running games. An earlier backup at FILE
    is replaced only once the new one is whole.
    """
    settings = Settings.read(os.environ)
    try:
        if file == "-" and sys.stdout.isatty():
            raise click.ClickException("A backup is not text. Redirect it, or give a file name.")
        with nullcontext(sys.stdout.buffer) if file == "-" else _replacing(file) as output:
            header, database = backups.back_up(settings, output, _progress("Backing up"))
            output.flush()
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Backed up {database}: {_contents(header)}.", err=True)


@click.command()
@click.argument("file", type=click.File("rb"))
def restore(file: IO[bytes]) -> None:
    """Fill an empty database from the backup FILE, or from standard input for `-`.

    The backup may come from SQLite or PostgreSQL, and from this release or any earlier one. It
    is restored whole or not at all. Start the service afterwards.
    """
    try:
        header, database = backups.restore(Settings.read(os.environ), file, _progress("Restoring"))
    except OSError as error:
        raise click.ClickException(f"Cannot read {file.name}: {error.strerror}.") from None
    click.echo(
        f"Restored the backup of {header.made_at} to {database}: {_contents(header)}.", err=True
    )


def _contents(header: Header) -> str:
    keys, logs = (header.tables[name].rows for name in ("keys", "logs"))
    played = counted(logs, "game, battle or campaign", "games, battles and campaigns")
    return f"{counted(keys, 'key')}, {played}, {header.rows:,} rows in all"


def _progress(doing: str) -> backups.Progress:
    """Whole lines, which read as well in a scheduled job's log as on a terminal."""
    last = time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= PROGRESS_EVERY_S and done <= total:
            last = time.monotonic()
            click.echo(f"{doing}: {done * 100 // total}% ({done:,} of {total:,} rows)", err=True)

    return show


def _replaceable(path: Path) -> bool:
    """Only a backup is: a slip could name the database itself."""
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        return LABEL.startswith(file.read(len(LABEL)))


@contextmanager
def _replacing(name: str) -> Iterator[IO[bytes]]:
    """A private temporary file, which replaces the named one once it is whole and synced."""
    if not _replaceable(Path(name)):
        raise click.ClickException(
            f"{name} exists and is not a Gravline backup, so it was left alone."
            " Give another name, or - for standard output."
        )
    path = Path(name).resolve()
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up, as for Ctrl-C
    descriptor, partial = tempfile.mkstemp(".partial", ".gravline-", path.parent)
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
        signal.signal(signal.SIGTERM, before)
    with suppress(OSError):  # not every file system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

"""Backing up and restoring. Neither opens a Service, which would migrate the database first."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from time import time_ns
from typing import IO

from service.formats.backups import BackupReader, Batch, Header, write_backup
from service.formats.times import iso
from service.settings import Settings
from service.storage import backups
from service.storage.database import Database

Progress = Callable[[int, int], None]
"""Told the rows done so far, and the rows in all."""


def back_up(settings: Settings, file: IO[bytes], progress: Progress) -> tuple[Header, str]:
    """What was written, and where the database is."""
    with (
        closing(Database(settings.database_url)) as database,
        backups.snapshot(database, iso(time_ns() // 1000)) as (header, content),
    ):
        write_backup(file, header, _counted(content, header, progress))
    return header, str(database)


def restore(settings: Settings, file: IO[bytes], progress: Progress) -> tuple[Header, str]:
    """What was read, and where the database is."""
    reader = BackupReader(file)
    with closing(Database(settings.database_url)) as database:
        backups.load(database, reader.header, _counted(reader.batches(), reader.header, progress))
    return reader.header, str(database)


def _counted(content: Iterable[Batch], header: Header, progress: Progress) -> Iterator[Batch]:
    done = 0
    for batch in content:
        yield batch
        done += len(batch.rows)
        progress(done, header.rows)

"""A private PostgreSQL and a private Redis, on free loopback ports, that a test may stop."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.support.servers import free_port


class _Private:
    """A server that is our own child process, so that no other can be stopped by mistake."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.port = free_port()
        self.log = self.folder / "log"
        self.process = None
        self._launching = {}

    def start(self):
        """Start on the same port as before, and wait until it answers."""
        assert self.process is None, "It is already running"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command(), cwd=self.folder, stdout=log, stderr=log, **self._launching
            )
        give_up = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < give_up:
            if self._answers():
                return
            time.sleep(0.05)
        raise AssertionError(f"{type(self).__name__} did not start:\n{self.log.read_text()}")

    def stop(self, crash=False):
        """Drop every connection and end. With `crash`, it has no time to tidy up."""
        if self.process is not None:
            self.process.send_signal(self._CRASH if crash else self._STOP)
            self.process.wait(90)
            self.process = None

    def restart(self):
        self.stop()
        self.start()


class PostgreSQL(_Private):
    _STOP, _CRASH = signal.SIGINT, signal.SIGQUIT  # its "fast" and "immediate" shutdowns

    def __init__(self, folder, settings):
        super().__init__(folder)
        self.url = self._url("postgres")
        self._programs = _postgresql_programs()
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
        } | settings
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            user = pwd.getpwnam("nobody")
            os.chown(folder, user.pw_uid, user.pw_gid)
            self._launching = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        options = [
            "-D",
            "data",
            "-U",
            "gravline",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C",
            "--no-sync",
        ]
        command = [self._programs / "initdb", *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, **self._launching)
        assert done.returncode == 0, done.stderr.decode()

    def new_database(self):
        """The URL of a new empty database."""
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://gravline@127.0.0.1:{self.port}/{name}"

    def _command(self):
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        return [self._programs / "postgres", "-D", "data", *settings]

    def _answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=10).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(_Private):
    """In transaction mode, with one server connection that all its clients must share."""

    _STOP, _CRASH = signal.SIGTERM, signal.SIGKILL

    def __init__(self, folder, postgresql):
        super().__init__(folder)
        self.url = postgresql.new_database().replace(f":{postgresql.port}/", f":{self.port}/")
        self._launching = postgresql._launching  # it too refuses to run as root
        self.folder.chmod(0o755)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgresql.port} user=gravline\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )

    def _command(self):
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        assert program, "Install PgBouncer"
        return [program, "pgbouncer.ini"]

    _answers = PostgreSQL._answers


class Redis(_Private):
    _STOP, _CRASH = signal.SIGTERM, signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _command(self):
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        assert program, "Install Redis: redis-server is not on PATH"
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


def _postgresql_programs():
    folders = []
    if initdb := shutil.which("initdb"):
        folders.append(Path(initdb).resolve().parent)
    if shutil.which("pg_config"):
        asked = subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True)
        folders.append(Path(asked.stdout.strip()))
    folders += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    for folder in folders:
        if (folder / "initdb").exists() and (folder / "postgres").exists():
            return folder
    raise AssertionError("Install the PostgreSQL server: initdb and postgres were not found")


@contextmanager
def _running(make):
    with tempfile.TemporaryDirectory(prefix="gravline-") as folder:
        server = make(folder)
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)  # its data is thrown away


def private_postgresql(**settings):
    """`with private_postgresql(max_connections=200) as postgresql:` and `.new_database()`."""
    return _running(lambda folder: PostgreSQL(folder, settings))


def private_pgbouncer(postgresql):
    return _running(lambda folder: PgBouncer(folder, postgresql))


def private_redis():
    return _running(Redis)

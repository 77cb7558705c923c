"""A real PostgreSQL server in a temporary folder."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from knowledge.database import Database


def find_programs():
    """Return the folder of a server that has pgvector, or None. `pg_config` on the PATH names it."""
    if not shutil.which("pg_config"):
        return None
    programs, shared = subprocess.check_output(["pg_config", "--bindir", "--sharedir"], text=True).splitlines()
    return Path(programs) if Path(shared, "extension/vector.control").exists() else None


class Server:
    password = "quince-and-medlar"

    def __init__(self, programs):
        self.programs, self._numbers = programs, itertools.count()
        self._folder = Path(tempfile.mkdtemp(prefix="askedbefore-postgresql-"))
        # The server refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        (self._folder / "password").write_text(self.password)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        self._run("initdb", "-Dcluster", "-Utests", "--pwfile=password", "-Apassword", "-EUTF8", "--no-locale", "-N")
        self.start()
        self.execute("CREATE DATABASE migrated")
        Database(self._folder / "unused", self.url("migrated")).close()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        # Without fsync, a commit still outlasts a crash of the server, though not of the machine.
        options = f"-h 127.0.0.1 -p {self.port} -k '' -F -c shared_buffers=64MB"
        self._run("pg_ctl", "start", "-Dcluster", "-llog", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-Dcluster", "-mimmediate")

    @contextmanager
    def down(self):
        self.crash()
        try:
            yield
        finally:
            self.start()

    def url(self, name):
        return f"postgresql://tests:{self.password}@127.0.0.1:{self.port}/{name}"

    def create(self, options="TEMPLATE migrated"):
        """Return the URL of a new database."""
        self.execute(f"CREATE DATABASE {(name := f'test{next(self._numbers)}')} {options}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement, url=None):
        import psycopg

        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from knowledge.community import Community, ModelShelf
from tests.postgresql import Server, find_programs

SHARED = Path(os.environ.get("ASKEDBEFORE_SHARED") or Path(__file__).parents[2] / "shared")
# The storage and scenario tests. `--postgresql` reaches the rest, which would take CI too long.
ON_BOTH_DATABASES = (
    *(f"tests/knowledge/test_{name}" for name in ("audience", "decision_log", "encoding", "faq_export", "store")),
    *(f"tests/knowledge/{name}" for name in ("facts/test_table", "importers/test_run", "learning/test_chat")),
    *(f"tests/bot/chat/test_{name}" for name in ("answering", "audiences", "commands", "erasing", "faults", "manners")),
    *(f"tests/bot/console/test_{name}" for name in ("pages", "scope")),
)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="run on PostgreSQL all the tests that can")


def pytest_configure(config):
    config.addinivalue_line("markers", "databases(*names): run on these, of sqlite and postgresql; by default sqlite")


def pytest_generate_tests(metafunc):
    marker = metafunc.definition.get_closest_marker("databases")
    is_listed = metafunc.definition.nodeid.startswith(ON_BOTH_DATABASES)
    names = marker.args if marker else ("sqlite", "postgresql") if is_listed else ()
    if metafunc.config.option.postgresql:
        names = ("postgresql",) if "postgresql" in names or not marker else names
    if names:
        metafunc.parametrize("database_url", names, indirect=True)


def pytest_collection_modifyitems(items):
    """A scene that plays on both platforms says the same to the database each time, so PostgreSQL gets one of them."""
    items[:] = [item for item in items if not item.name.endswith("[slack-postgresql]")]


@pytest.fixture(scope="session")
def postgresql():
    if not (programs := find_programs()):
        pytest.skip("needs PostgreSQL with pgvector, with its pg_config on the PATH")
    with Server(programs) as server:
        yield server


@pytest.fixture
def database_url(request):
    """None for SQLite, or the URL of a new PostgreSQL database."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    server = request.getfixturevalue("postgresql")
    yield (url := server.create())
    server.drop(url)


@pytest.fixture(scope="session")
def shelf():
    with ModelShelf() as shelf:
        yield shelf


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, database_url):
    """Every test has a data folder of its own, and none of the operator's settings."""
    for name in os.environ:
        if name.startswith("ASKEDBEFORE_") and name != "ASKEDBEFORE_CACHE":
            monkeypatch.delenv(name)
    monkeypatch.setenv("ASKEDBEFORE_HOME", str(tmp_path / "home"))
    if database_url:
        monkeypatch.setenv("ASKEDBEFORE_DATABASE_URL", database_url)
    return tmp_path / "home"


@pytest.fixture
def community(home, shelf, database_url):
    with Community(home, shelf, url=database_url) as community:
        yield community


@pytest.fixture(scope="session")
def shared():
    """Return the path of a real sample or public data set, or skip the test where there is none."""

    def find(relative):
        if not (SHARED / relative).exists():
            pytest.skip(f"needs {relative}, which is not part of the repository")
        return SHARED / relative

    return find


@pytest.fixture
def cli():
    """Run the real command in a process of its own. That takes seconds, so keep it for what only it can show."""

    def run(*arguments, stdin=""):
        command = [Path(sys.executable).with_name("askedbefore"), *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)

    return run

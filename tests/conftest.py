import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from knowledge.community import Community, ModelShelf

SHARED = Path(os.environ.get("ASKEDBEFORE_SHARED") or Path(__file__).parents[2] / "shared")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shelf():
    with ModelShelf() as shelf:
        yield shelf


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, and none of the operator's settings."""
    for name in os.environ:
        if name.startswith("ASKEDBEFORE_") and name != "ASKEDBEFORE_CACHE":
            monkeypatch.delenv(name)
    monkeypatch.setenv("ASKEDBEFORE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def community(home, shelf):
    with Community(home, shelf) as community:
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

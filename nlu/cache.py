"""The folder for what is fetched or built once: models and Rasa's environment."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


class SetupError(Exception):
    """Something that is fetched or built on first use could not be. The message says what to do."""


def cache_folder() -> Path:
    return Path(os.environ.get("ASKEDBEFORE_CACHE") or user_cache_path("askedbefore")).expanduser().resolve()


def is_built(name: str) -> bool:
    return (cache_folder() / name / ".finished").exists()


def built(name: str, description: str, build: Callable[[Path], None]) -> Path:
    """Return the cache's folder `name`, filling it with `build` if no earlier call has finished doing so.

    It is built in place, because a virtual environment cannot be moved, and marked as finished last.
    """
    folder = cache_folder() / name
    if not is_built(name):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{folder.name}.lock"):
            if not is_built(name):
                print(f"Preparing {description} (first use only)…", file=sys.stderr, flush=True)
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                (folder / ".finished").touch()
    return folder

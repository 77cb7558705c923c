"""Rasa's private environment. Its dependencies clash with ours, so it is built apart, on first use."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from nlu.cache import SetupError, built, is_built

PROJECT = Path(__file__).parent
_BASE = Path(sys.executable).resolve()
_RECIPE = [PROJECT / "rasa_worker" / name for name in ("pyproject.toml", "uv.lock")]
# Only nlu/ joins the path. Its parent may be our site-packages, whose libraries must not be seen.
_START = "import runpy, sys; sys.path.append(sys.argv.pop(1)); runpy.run_module('rasa_worker')"


def python(*, training: bool = False) -> Path:
    """Return the environment's interpreter."""

    def build(folder: Path) -> None:
        for file in _RECIPE:
            shutil.copy(file, folder)
        sync = [find_uv_bin(), "sync", "--frozen", "--compile-bytecode", "--python", str(_BASE)]
        variables = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(folder / "venv")}
        variables.pop("VIRTUAL_ENV", None)
        sync += ["--group", "training"] if training else []
        done = subprocess.run(sync, cwd=folder, env=variables, capture_output=True, errors="replace", check=False)
        if done.returncode:
            raise SetupError(
                f"Could not install Rasa:\n{done.stderr.strip()}\n"
                "The first start needs to reach pypi.org. Run `askedbefore setup` once it can."
            )

    return built(_name(training=training), "Rasa", build) / "venv/bin/python"


def is_prepared() -> bool:
    return is_built(_name(training=False))


def _name(*, training: bool) -> str:
    inputs = repr([_BASE, sys.version, training, *(file.read_bytes() for file in _RECIPE)])
    return f"rasa/{hashlib.sha256(inputs.encode()).hexdigest()[:16]}"


def command(program: str, *arguments: object) -> list[str]:
    """Return the command line that runs a program of `rasa_worker`: "serve" or "train"."""
    interpreter = python(training=program == "train")
    return [str(part) for part in (interpreter, "-I", "-c", _START, PROJECT, program, *arguments)]

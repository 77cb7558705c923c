"""Real software manuals: the `docs` folders of source archives on PyPI, fetched once."""

import hashlib
import io
import tarfile
from pathlib import Path
from urllib.request import urlopen

from nlu.cache import built

_HOST = "https://files.pythonhosted.org/packages"
_ARCHIVES = {
    "starlette-0.47.3": (
        "15/b9/cc3017f9a9c9b6e27c5106cc10cc7904653c3eec0729793aec10479dd669",
        "6bc94f839cc176c4858894f1f8908f0ab79dfec1a6b8402f6da9be26ebea52e9",
    ),
    "cibuildwheel-2.22.0": (
        "fb/e6/056885ae28e9a3abb00de8980d3fcff178c1f4aa1f286f6eb4fcd4fb4035",
        "6651e775ac26a86a49d67639aa3540f19728caf0dfcd80f156ba4f241aad4940",
    ),
    "hatch-1.14.0": (
        "bc/15/b4e3d50d8177e6e8a243b24d9819e3807f7bfd3b2bebe7b5aef32a9c79cb",
        "351e41bc6c72bc93cb98651212226e495b43549eee27c487832e459e5d0f0eda",
    ),
}


def manual(package: str) -> Path:
    """Return a folder with the package's Markdown pages."""
    release = next(each for each in _ARCHIVES if each.startswith(f"{package}-"))
    place, checksum = _ARCHIVES[release]

    def fetch(folder: Path) -> None:
        with urlopen(f"{_HOST}/{place}/{release}.tar.gz", timeout=60) as response:
            data = response.read()
        if hashlib.sha256(data).hexdigest() != checksum:
            raise SystemExit(f"The archive of {release} is not the one that the questions were written for.")
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            pages = [each for each in archive if each.name.startswith(f"{release}/docs/") and each.name.endswith(".md")]
            archive.extractall(folder, pages, filter="data")

    return built(f"manuals/{release}", f"the manual of {release}", fetch) / release / "docs"

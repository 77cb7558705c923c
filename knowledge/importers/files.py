"""A file or folder to import, which may have been unpacked from an archive."""

import csv
import io
import json
import sqlite3
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from knowledge.errors import InputError

MAX_WHOLE_BYTES = 200 * 10**6
MAX_DEPTH = 100


@dataclass(frozen=True, order=True)
class InputFile:
    path: Path
    """Where its bytes are."""
    place: Path
    """Where people would say it is, such as /exports/slack.zip/users.json."""
    within: Path | None = None
    """The place of the folder or archive that it was found in. None if it was named itself."""

    @property
    def suffix(self) -> str:
        return self.place.suffix.lower()

    def beside(self, name: str) -> "InputFile":
        return InputFile(self.path.parent / name, self.place.parent / name, self.within)

    def children(self) -> list["InputFile"]:
        names = sorted(path.name for path in self.path.iterdir() if not path.name.startswith((".", "~$", "__MACOSX")))
        return [InputFile(self.path / name, self.place / name, self.within or self.place) for name in names]

    def read_bytes(self) -> bytes:
        if self.path.stat().st_size > MAX_WHOLE_BYTES:
            raise self.error(f"is larger than {MAX_WHOLE_BYTES // 10**6} MB, the limit for this format. Split it.")
        return self.path.read_bytes()

    def read_text(self, errors: str = "strict") -> str:
        """Read UTF-8 or UTF-16. A guess at an older encoding can go wrong without anyone noticing."""
        data = self.read_bytes()
        try:
            return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            how = ': in Excel, as "CSV UTF-8" or as a workbook' if self.suffix in (".csv", ".tsv") else ""
            raise self.error(f"is not UTF-8 (see line {line}). Save it as UTF-8{how}.") from None

    def check_name(self) -> None:
        """It is stored as text, which a name from an older system need not be."""
        shown = str(self.place).encode(errors="surrogateescape").decode(errors="backslashreplace")
        if shown != str(self.place):
            raise InputError(f"{shown} has a name that is not UTF-8. Rename it.")

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place} {problem}")

    @contextmanager
    def reading(self, kind: str) -> Iterator[None]:
        """Blame this file for what goes wrong while it is read as `kind`, such as "a Slack export"."""
        try:
            yield
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror or error}.") from error
        except sqlite3.OperationalError as error:
            raise self.error(f"cannot be held while it is read ({error}). Set TMPDIR to a folder with room.") from error
        except KeyError as error:
            raise self.error(f"cannot be read as {kind}: the field {error} is missing.") from error
        except (AttributeError, TypeError, IndexError) as error:
            raise self.error(f"cannot be read as {kind}: a field has the wrong type ({error}).") from error
        except (ValueError, OverflowError, SyntaxError, csv.Error, zipfile.BadZipFile) as error:
            raise self.error(f"cannot be read as {kind}: {str(error).rstrip('.')}.") from error


def homes(files: Sequence[InputFile]) -> dict[InputFile, Path]:
    """Return the place of the source for files that each hold one thread: their folder, unless one came alone."""
    neighbours = Counter(file.place.parent for file in files)
    return {
        file: file.within or (file.place.parent if neighbours[file.place.parent] > 1 else file.place) for file in files
    }


def is_there(place: Path) -> bool:
    """A place may be inside an archive."""
    return place.exists() or any(parent.is_file() for parent in place.parents)

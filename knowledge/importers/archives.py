"""Unpack what can be imported from a zip or 7z archive, within limits."""

import lzma
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from knowledge.importers.files import InputFile

ARCHIVE_SUFFIXES = (".zip", ".7z")
MAX_BYTES = 20 * 10**9
MAX_FILES = 500_000
MAX_FOLDERS_DEEP = 20
# Exports shrink 5 to 50 times. Small archives may shrink more, since they can do no harm.
MAX_RATIO = 200
_HARMLESS_BYTES = 50 * 10**6

_MEDIA = {".gif", ".jpeg", ".jpg", ".m4a", ".mov", ".mp3", ".mp4", ".ogg", ".png", ".tgs", ".webm", ".webp"}
_UNUSED_TABLES = {"Badges.xml", "Comments.xml", "PostHistory.xml", "Tags.xml", "Votes.xml"}
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


def unpack(archive: InputFile, folder: Path) -> InputFile:
    """Unpack into an empty folder, and return it as standing in the archive's place."""
    with archive.reading(f"a {archive.suffix[1:]} archive"):
        try:
            (_unzip if archive.suffix == ".zip" else _un7z)(archive, folder)
        except (EOFError, NotImplementedError, lzma.LZMAError, zlib.error) as error:
            raise ValueError(f"it is damaged or packed in an unknown way ({error})") from error
    return InputFile(folder, archive.place)


def check_size(archive: InputFile, sizes: Sequence[int]) -> None:
    """Refuse by the sizes that the archive declares. Unpacking never writes more than those."""
    total = sum(sizes)
    if len(sizes) > MAX_FILES:
        raise archive.error(f"holds {len(sizes):,} files, and the limit is {MAX_FILES:,}.")
    if total > MAX_BYTES:
        raise archive.error(f"unpacks to {total / 10**9:,.0f} GB, and the limit is {MAX_BYTES // 10**9} GB.")
    if total > max(_HARMLESS_BYTES, MAX_RATIO * archive.path.stat().st_size):
        raise archive.error(f"unpacks to more than {MAX_RATIO} times its size, which no real export does.")


def _unzip(archive: InputFile, folder: Path) -> None:
    with zipfile.ZipFile(archive.path) as packed:
        members = [(name, each) for each in packed.infolist() if not each.is_dir() and _is_used(name := _name(each))]
        if any(each.flag_bits & _ENCRYPTED for _, each in members):
            raise archive.error("needs a password. Unpack it, and import the folder.")
        _check(archive, folder, [(name, each.file_size) for name, each in members])
        for name, member in members:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with packed.open(member) as source, (folder / name).open("wb") as target:
                shutil.copyfileobj(source, target)


def _un7z(archive: InputFile, folder: Path) -> None:
    # Imported here because it takes longer to load than a small FAQ takes to read.
    import py7zr

    try:
        with py7zr.SevenZipFile(archive.path) as packed:
            members = [each for each in packed.list() if each.is_file and _is_used(each.filename)]
            _check(archive, folder, [(each.filename, each.uncompressed) for each in members])
            packed.extract(folder, targets=[each.filename for each in members])
    except py7zr.PasswordRequired:
        raise archive.error("needs a password. Unpack it, and import the folder.") from None
    except py7zr.exceptions.ArchiveError as error:
        raise ValueError(f"it is damaged or packed in an unknown way ({error})") from error


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_NAME:
        # Slack writes UTF-8 names without saying so.
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() not in _MEDIA and path.name not in _UNUSED_TABLES


def _check(archive: InputFile, folder: Path, members: Sequence[tuple[str, int]]) -> None:
    sizes = [size for _, size in members]
    check_size(archive, sizes)
    for name, _ in members:
        path = Path(name)
        if path.anchor or ".." in path.parts:
            raise archive.error(f"holds {name!r}, which points outside the archive.")
        if len(path.parts) > MAX_FOLDERS_DEEP:
            raise archive.error(f"has folders nested more than {MAX_FOLDERS_DEEP} deep.")
    if sum(sizes) > shutil.disk_usage(folder).free:
        raise archive.error(f"does not fit in {folder.parent} when unpacked. Set TMPDIR to a folder with more room.")

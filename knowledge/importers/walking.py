"""Find a folder's files, without those that nobody means to import with it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from knowledge.importers.files import InputFile
from knowledge.importers.spool import Spool
from knowledge.importers.transcripts import heads_export

_NOT_CONTENT = {"_build", "_drafts", "_modules", "_site", "_sources", "_static", "node_modules", "site-packages"}
# A browser saves a page's parts in "NAME_files", and DiscordChatExporter its attachments in "NAME.json_Files".
_BROUGHT_ALONG = re.compile(r"(.+?)(\.(?:csv|html|json|txt))?_files", re.IGNORECASE)
_SETTINGS = re.compile(
    r"(?:cmakelists|robots|requirements(?:[-_.]\w+)?)\.txt|[jt]sconfig(?:\.\w+)?\.json", re.IGNORECASE
)
# Masking needs a label beside each secret, which such a list seldom has. A secrets.md is a page about secrets.
_CREDENTIALS = re.compile(
    r"(?:[^ ]+[-_ .])?(?:api[-_ ]?keys?|credentials?|logins|passwords?|secrets?|tokens?|(?:backup|recovery)[-_ ]codes)"
    r"\.txt",
    re.IGNORECASE,
)


def walk(folder: InputFile, spool: Spool) -> Iterator[InputFile]:
    children = folder.children()
    files = [child for child in children if child.path.is_file() and not _SETTINGS.fullmatch(child.place.name)]
    if heads := list(filter(heads_export, files)):
        # Its subfolders hold days or attachments, never a FAQ.
        yield from (file for file in files if file in heads or file.suffix != heads[0].suffix)
        return
    yield from files
    for child in (child for child in children if child.path.is_dir()):
        if child.path.is_symlink():
            spool.skip("links to folders (import them themselves)")
        elif _holds_no_content(child.path):
            spool.skip("folders of drafts, attachments, packages or generated files")
        else:
            yield from walk(child, spool)


def why_unmeant(file: InputFile, folder: InputFile) -> str | None:
    """Say why sharing the folder may not be meant to share this file of it."""
    if file.within is None:
        return None
    if not Path(os.path.realpath(file.path)).is_relative_to(folder.path.resolve()):
        return f"{file.place} is a link out of the folder. If you mean it, import it by itself."
    if _CREDENTIALS.fullmatch(file.place.name):
        return f"{file.place} is named like a list of secrets. If it is none, import it by itself."
    return None


def _holds_no_content(folder: Path) -> bool:
    if brought := _BROUGHT_ALONG.fullmatch(folder.name):
        return bool(brought[2]) or any(folder.with_name(brought[1] + end).exists() for end in (".htm", ".html"))
    return folder.name in _NOT_CONTENT

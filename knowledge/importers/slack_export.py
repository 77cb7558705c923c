"""Read a Slack workspace export."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from knowledge.importers.files import InputFile
from knowledge.importers.json_stream import items
from knowledge.importers.options import ImportOptions
from knowledge.importers.slack_text import Json, slack_name, slack_permalink, slack_post
from knowledge.importers.spool import Found, Spool
from knowledge.tables.sources import SourceKind

_KIND = "a Slack export"
_FILE_PERMALINK = re.compile(rb'"permalink":\s*"https:\\?/\\?/([\w.-]+\.slack\.com)')


def is_slack_export(file: InputFile) -> bool:
    return file.place.name == "channels.json"


def read_slack_exports(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    for file in files:
        with file.reading(_KIND):
            _read_export(file, spool, options.base_url)


def _read_export(listing: InputFile, spool: Spool, base_url: str | None) -> None:
    channels = _channels(listing.beside("channels.json")) | _channels(listing.beside("groups.json"), private=True)
    names = _people(listing.beside("users.json")) | _people(listing.beside("org_users.json"))
    names |= {_id(source): name for name, source in channels.items()}

    days: list[tuple[Found, InputFile]] = []
    for folder in listing.beside("").children():
        files = [file for file in folder.children() if file.suffix == ".json"] if folder.path.is_dir() else []
        # Only a listed channel is read: a direct message's folder looks just the same.
        if source := channels.get(unicodedata.normalize("NFC", folder.place.name)):
            days += [(source, file) for file in files]
        elif files:
            spool.skip("direct messages' folders, and others that are not a listed channel")

    workspace = base_url or _workspace_url([file for _, file in days])
    if workspace is None:
        spool.note("The export does not name its workspace. The bot finds links to answers when it replies in Slack.")
    for source, day in days:
        with day.reading(_KIND):
            for message in items(day, "item"):
                ts, root = message.get("ts"), message.get("thread_ts")
                url = workspace and ts and slack_permalink(workspace, _id(source), ts, root)
                if post := slack_post(message, names.get, url=url):
                    spool.add(source, post)
                else:
                    spool.skip("service messages (joins, pins, renames)")


def _channels(file: InputFile, *, private: bool = False) -> dict[str, Found]:
    with file.reading(_KIND):
        return {
            (name := unicodedata.normalize("NFC", channel["name"])): Found(
                f"slack:{channel['id']}", SourceKind.CHAT, f"#{name}", private or bool(channel.get("is_private"))
            )
            for channel in (items(file, "item") if file.path.exists() else ())
            if not _is_direct(channel)
        }


def _is_direct(channel: Json) -> bool:
    return bool(channel.get("is_im") or channel.get("is_mpim") or channel["name"].startswith("mpdm-"))


def _people(file: InputFile) -> dict[str, str | None]:
    with file.reading(_KIND):
        return {user["id"]: slack_name(user) for user in items(file, "item")} if file.path.exists() else {}


def _workspace_url(days: Sequence[InputFile]) -> str | None:
    """Only the links of uploaded files name it. In a shared channel, some name another workspace."""
    found = (host for day in days for host in _FILE_PERMALINK.findall(day.read_bytes()))
    hosts = Counter(islice(found, 50))
    return f"https://{hosts.most_common(1)[0][0].decode()}" if hosts else None


def _id(source: Found) -> str:
    return source.key.removeprefix("slack:")

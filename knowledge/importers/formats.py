"""Work out what each file is, and have it read."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from knowledge.importers import discord, discourse, faq, slack_export, stack_exchange, telegram_html, telegram_json
from knowledge.importers.archives import ARCHIVE_SUFFIXES, unpack
from knowledge.importers.files import InputFile
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Spool


@dataclass(frozen=True)
class Format:
    recognises: Callable[[InputFile], bool]
    read: Callable[[Sequence[InputFile], Spool, ImportOptions], None]
    heads: str | None = None
    """The name of the file that heads an export's folder. Its subfolders hold days or attachments, never a FAQ."""


# The first that recognises a file reads it.
FORMATS = (
    Format(slack_export.is_slack_export, slack_export.read_slack_exports, heads="channels.json"),
    Format(stack_exchange.is_stack_exchange_dump, stack_exchange.read_stack_exchange_dumps, heads="Posts.xml"),
    Format(discord.is_discord_export, discord.read_discord_exports),
    Format(telegram_json.is_telegram_json, telegram_json.read_telegram_json, heads="result.json"),
    Format(telegram_html.is_telegram_html, telegram_html.read_telegram_html, heads="messages*.html"),
    Format(discourse.is_discourse_topic, discourse.read_discourse_topics),
    Format(faq.is_faq, faq.read_faqs),
)
_KNOWN = (
    "askedbefore reads Slack, Telegram and Discord exports, Stack Exchange dumps, Discourse topics, and FAQs "
    "(CSV, TSV, XLSX, YAML, JSON, or Markdown with `question:` in its front matter)."
)


def read_paths(paths: Sequence[Path], spool: Spool, options: ImportOptions) -> None:
    """Read all of the input into the spool, or raise InputError."""
    with tempfile.TemporaryDirectory(prefix="askedbefore-") as scratch:
        files: dict[Format, list[InputFile]] = defaultdict(list)
        for path in dict.fromkeys(path.expanduser().resolve() for path in paths):
            given = InputFile(path, Path("upload", options.upload, path.name) if options.upload else path)
            with given.reading("an export"):
                if path.stat().st_size == 0 and path.is_file():
                    raise given.error("is empty.")
                if given.suffix in ARCHIVE_SUFFIXES and path.is_file():
                    given = unpack(given, Path(tempfile.mkdtemp(dir=scratch)))
                found = [(file, _format_of(file)) for file in (_walk(given) if given.path.is_dir() else [given])]
            unknown = [file for file, known in found if known is None]
            nested = [file for file in unknown if file.suffix in ARCHIVE_SUFFIXES]
            if len(unknown) == len(found):
                advice = f"It holds the archive {nested[0].place.name}: import that itself." if nested else _KNOWN
                raise given.error(f"is nothing that can be imported. {advice}")
            spool.skip("archives inside a folder or another archive (import them themselves)", len(nested))
            spool.skip("files that are no export or FAQ", len(unknown) - len(nested))
            for file, known in found:
                if known:
                    files[known].append(file)
        for known, its_files in files.items():
            known.read(its_files, spool, options)


def _format_of(file: InputFile) -> Format | None:
    return next((each for each in FORMATS if file.path.is_file() and each.recognises(file)), None)


def _walk(folder: InputFile) -> Iterator[InputFile]:
    children = folder.children()
    files = [child for child in children if not child.path.is_dir()]
    patterns = [*filter(None, (each.heads for each in FORMATS)), telegram_html.ACCOUNT_PAGE]
    if heads := [file for file in files if any(map(file.place.match, patterns))]:
        yield from (file for file in files if file in heads or file.suffix != heads[0].suffix)
        return
    yield from files
    for child in children:
        # DiscordChatExporter keeps attachments in "NAME.json_Files".
        if child.path.is_dir() and not child.path.is_symlink() and not child.place.name.endswith("_Files"):
            yield from _walk(child)

"""Work out what each file is, and have it read."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from knowledge.database import Database
from knowledge.documents.formats import is_document
from knowledge.facts import table
from knowledge.importers import discord, discourse, faq, slack_export, stack_exchange, telegram_html, telegram_json
from knowledge.importers.archives import ARCHIVE_SUFFIXES, unpack
from knowledge.importers.documents import read_documents
from knowledge.importers.files import InputFile
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Spool
from knowledge.importers.transcripts import is_part_of_export, is_transcript
from knowledge.importers.walking import walk, why_unmeant


@dataclass(frozen=True)
class Format:
    recognises: Callable[[InputFile], bool]
    read: Callable[[Sequence[InputFile], Spool, ImportOptions], None]


_EXPORTS = (
    Format(slack_export.is_slack_export, slack_export.read_slack_exports),
    Format(stack_exchange.is_stack_exchange_dump, stack_exchange.read_stack_exchange_dumps),
    Format(discord.is_discord_export, discord.read_discord_exports),
    Format(telegram_json.is_telegram_json, telegram_json.read_telegram_json),
    Format(telegram_html.is_telegram_html, telegram_html.read_telegram_html),
    Format(discourse.is_discourse_topic, discourse.read_discourse_topics),
)
_FACTS = Format(table.is_fact_table, table.read_fact_tables)
_FAQ = Format(faq.is_faq, faq.read_faqs)
# The first that recognises a file reads it. A file that none does may be a document.
FORMATS = (*_EXPORTS, _FACTS, _FAQ)
_KNOWN = (
    "askedbefore reads Slack, Telegram and Discord exports, Stack Exchange dumps, Discourse topics, FAQs "
    "(CSV, TSV, XLSX, YAML, JSON), documents (Markdown, text, HTML, PDF, DOCX) and tables of facts "
    "(with the columns subject, relation and object, or with --subject)."
)


def read_paths(paths: Sequence[Path], spool: Spool, options: ImportOptions, database: Database | None = None) -> None:
    """Read all of the input into the spool, or raise InputError. The database says which documents it already has."""
    with tempfile.TemporaryDirectory(prefix="askedbefore-") as scratch:
        files: dict[Format, list[InputFile]] = defaultdict(list)
        documents: dict[InputFile, list[InputFile]] = {}
        named = dict.fromkeys(path.expanduser().resolve() for path in paths)
        for path in named:
            given = InputFile(path, Path("upload", options.upload, path.name) if options.upload else path)
            with given.reading("an export"):
                if path.stat().st_size == 0 and path.is_file():
                    raise given.error("is empty.")
                if given.suffix in ARCHIVE_SUFFIXES and path.is_file():
                    given = unpack(given, Path(tempfile.mkdtemp(dir=scratch)))
                formats, its_documents = _sort(given, spool, options)
                faqs = [file for file, known in formats.items() if known is _FAQ]
                if (its_documents or not faqs) and not (options.as_document or options.subject):
                    for file in faq.sort_beside_documents(given.place, faqs, spool, database):
                        del formats[file]
            for file, known in formats.items():
                files[known].append(file)
            if given.path != path or named.keys().isdisjoint(path.parents):
                documents[given] = its_documents
        for known, its_files in files.items():
            known.read(its_files, spool, options)
        for given, its_documents in documents.items():
            if database:
                table.empty_deleted_tables(given, spool, database)
            read_documents(given, its_documents, spool, options, database)


def _sort(given: InputFile, spool: Spool, options: ImportOptions) -> tuple[dict[InputFile, Format], list[InputFile]]:
    """Return the files that have a format, and the documents."""
    if options.subject:
        return {given: _FACTS}, []
    if options.as_document and given.path.is_file():
        return {}, [given]
    files = list(walk(given, spool)) if given.path.is_dir() else [given] if given.path.is_file() else []
    formats = {} if options.as_document else {file: known for file in files if (known := _format_of(file))}
    # Members' attachments, private chats' too, can be anywhere in an export, and would get a document's audience.
    export = next((file for file in files if formats.get(file) in _EXPORTS or is_part_of_export(file)), None)
    content = (file for file in files if (formats[file] not in _EXPORTS if file in formats else is_document(file)))
    unmeant = {file: why for file in content if (why := why_unmeant(file, given))}
    files = [file for file in files if file not in unmeant]
    formats = {file: known for file, known in formats.items() if file not in unmeant}
    others = [file for file in files if file not in formats]
    candidates = [file for file in others if is_document(file)]
    documents = [] if export else [file for file in candidates if not is_transcript(file)]
    nested = [file for file in others if file.suffix in ARCHIVE_SUFFIXES]
    if not formats and not documents:
        advice = f"It holds the archive {nested[0].place.name}: import that itself." if nested else _KNOWN
        if candidates:
            name = (export or candidates[0]).place.name
            advice = (
                f"{name} looks like a chat's log or part of an export. Import the whole export, as JSON if you can."
            )
        raise given.error(f"is nothing that can be imported. {next(iter(unmeant.values()), advice)}")
    for file in (*formats, *documents):
        file.check_name()
    for why in unmeant.values():
        spool.note(f"Left out: {why}")
    spool.skip("archives inside a folder or another archive (import them themselves)", len(nested))
    withheld = len(candidates) - len(documents)
    spool.skip("chat logs, and documents beside an export (import a document by itself)", withheld)
    spool.skip("files that are no export, FAQ or document", len(files) - sum(map(len, (formats, candidates, nested))))
    return formats, documents


def _format_of(file: InputFile) -> Format | None:
    return next((each for each in FORMATS if each.recognises(file)), None)

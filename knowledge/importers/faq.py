"""Turn FAQ files into entries. A file is a source, and so is a folder with all that it holds."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from urllib.parse import urljoin

from sqlalchemy import select

from knowledge.database import Database
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.importers.dates import TypedDates
from knowledge.importers.faq_fields import FaqAnswer, FaqRow, field_named
from knowledge.importers.faq_records import (
    load_yaml,
    rasa_responses,
    read_json,
    read_json_lines,
    read_markdown,
    rows_in,
)
from knowledge.importers.faq_table import read_table
from knowledge.importers.files import InputFile, homes
from knowledge.importers.options import ImportOptions
from knowledge.importers.sheets import TABLE_SUFFIXES, NoHeader, read_sheets
from knowledge.importers.spool import Found, Spool
from knowledge.posts import Author
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Origin, Thread
from nlu.secrets import mask_secrets

_KIND = "a FAQ"
_YES_OR_NO = re.compile(
    r"(?:yes|no|ja|nein|oui|non|s[ií]|sim|não|да|нет|是的?|否|不?可以)(?:[,，](?: \w+(?:'\w+)?){1,3})?\W*",
    re.IGNORECASE,
)
_YAML = (".yml", ".yaml")
_YAML_TRACE = re.compile(r"""[?？]["']?:|\b(?:intent|utter_\w+|conversations):""")
_MARKDOWN = (".md", ".markdown")
_READERS: dict[str, Callable[[InputFile], list[FaqRow]]] = {
    **dict.fromkeys(TABLE_SUFFIXES, read_table),
    **dict.fromkeys((".jsonl", ".ndjson"), read_json_lines),
    **dict.fromkeys(_MARKDOWN, read_markdown),
    ".json": read_json,
}

Entries = dict[tuple[str, ...], tuple[list[str], list[AnswerDraft]]]
"""The questions and answers of each entry, under the texts of its answers."""


def is_faq(file: InputFile) -> bool:
    """YAML and tables are taken on trust, so that a fault in one is reported and not passed over."""
    if file.suffix in (".json", *_MARKDOWN):
        with file.reading(_KIND):
            return bool(_READERS[file.suffix](file))
    return file.suffix in (*_READERS, *_YAML)


def sort_beside_documents(
    place: Path, files: Sequence[InputFile], spool: Spool, database: Database | None
) -> list[InputFile]:
    """Return the tables and YAML that are the documents' data or settings, and not a broken FAQ.

    A FAQ that is stored for this place counts as read, so that it is emptied if no file is left of it.
    """
    source = _source(place, is_whole=True)
    keys: Sequence[str] = ()
    if database:
        with database.read() as session:
            stored = select(Thread.key).join(Source).where(Source.key == source.key, Thread.origin == Origin.SOURCE)
            keys = session.scalars(stored).all()
    if keys:
        spool.sources.setdefault(source.key, source)
    data = [file for file in files if file.suffix not in _MARKDOWN]
    # A table that gave entries before, and has lost its header, must not be passed over and lose them.
    if any(map(_shows_a_faq, data)) or not all(key.lower().endswith(_MARKDOWN) for key in keys):
        return []
    spool.skip("tables and YAML that hold no question or answer", len(data))
    return data


def read_faqs(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    documents, responses = {}, {}
    for file in files:
        if file.suffix in _YAML:
            with file.reading(_KIND):
                documents[file] = load_yaml(file.read_text())
                responses[file] = rasa_responses(documents[file])
    all_responses = {intent: texts for each in responses.values() for intent, texts in each.items()}

    sources: dict[Found, Entries] = defaultdict(dict)
    pages = homes([file for file in files if file.suffix in _MARKDOWN])
    for file in files:
        place = pages.get(file) or file.within or file.place
        source = _source(place, is_whole=place in (file.within, file.place))
        with file.reading(_KIND):
            rows = rows_in(documents[file], all_responses) if file in documents else _READERS[file.suffix](file)
            drafted = _drafted(rows, spool, options.base_url)
        if not drafted and not (responses.get(file) and len(documents) > 1):
            if file.within is None:
                is_rasa = responses.get(file) or (rows and file in documents)
                hint = " For a Rasa project, name the files of examples and responses together." if is_rasa else ""
                raise file.error(f"holds no question with an answer.{hint}")
            spool.skip("files that hold no question with an answer")
        for questions, answers in drafted:
            if file in pages:
                spool.add(source, _thread(file.place.relative_to(place).as_posix(), questions, answers))
            else:
                # As one entry, the questions answered "Yes." would seem to cover every question like them.
                apart = questions[:1] if _YES_OR_NO.fullmatch(answers[0].text) else []
                entry = sources[source].setdefault((*(each.text for each in answers), *apart), ([], answers))
                entry[0].extend(questions)

    for source, entries in sources.items():
        # An entry is known by its first question, so that it keeps its history when the answer is edited.
        times: Counter[str] = Counter()
        for questions, answers in entries.values():
            times[key := _digest(questions[0].casefold())] += 1
            spool.add(source, _thread(f"{key}-{times[key]}", questions, answers))


def _source(place: Path, *, is_whole: bool) -> Found:
    return Found(f"faq:{place}", SourceKind.FAQ, place.name, is_whole=is_whole)


def _shows_a_faq(file: InputFile) -> bool:
    if file.suffix in _YAML:
        text = file.read_text(errors="replace")
        return bool(_YAML_TRACE.search(text)) or _names_a_field(re.findall(r"(?m)^[ -]*([^:\n]{1,40}):", text))
    try:
        with file.reading(_KIND):
            return file.suffix not in TABLE_SUFFIXES or bool(read_sheets(file, _names_a_field))
    except NoHeader:
        return False


def _names_a_field(names: Sequence[object]) -> bool:
    return any(field_named(name) in ("question", "answer") for name in names if isinstance(name, str) and name[1:])


def _drafted(rows: Sequence[FaqRow], spool: Spool, base_url: str | None) -> list[tuple[list[str], list[AnswerDraft]]]:
    dates = TypedDates(answer.date for row in rows for answer in row.answers)
    drafted = []
    for row in rows:
        if not (row.questions and row.answers):
            spool.skip(f"rows without {'an answer' if row.questions else 'a question'}")
            continue
        answers = []
        for answer in row.answers:
            try:
                written_at = dates.read(answer.date) if answer.date else None
            except ValueError as error:
                raise ValueError(f"in {row.where}, {error}") from None
            spool.skip("dates that are not whole dates (their answers are kept)", bool(answer.date and not written_at))
            answers.append(_answer(answer, written_at, base_url))
        drafted.append(([mask_secrets(question) for question in row.questions], answers))
    return drafted


def _answer(answer: FaqAnswer, written_at: datetime | None, base_url: str | None) -> AnswerDraft:
    text = mask_secrets(answer.text)
    url = f"https://{answer.url}" if answer.url.startswith("www.") else answer.url
    url = urljoin(f"{base_url}/", url) if base_url else url
    return AnswerDraft(
        key=_digest(text),
        text=text,
        author=Author(f"faq:{answer.author}", answer.author) if answer.author else None,
        written_at=written_at,
        url=url if url.lower().startswith(("http://", "https://")) else None,
        licence=answer.licence or None,
        confirmed=True,
    )


def _thread(key: str, questions: Sequence[str], answers: Sequence[AnswerDraft]) -> ThreadDraft:
    first, *others = dict.fromkeys(questions)
    return ThreadDraft(key, first, tuple(answers), tuple(others), url=answers[0].url)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]

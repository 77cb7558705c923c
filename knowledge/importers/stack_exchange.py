"""Read a Stack Exchange data dump."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from lxml import etree

from knowledge.importers.dates import iso_moment
from knowledge.importers.files import InputFile
from knowledge.importers.html_text import html_text
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Found, Spool, scratch_database
from knowledge.learning.forum import Topic
from knowledge.posts import Author, Post
from knowledge.tables.sources import SourceKind

Row = Mapping[str, str]

_KIND = "a Stack Exchange dump"
_QUESTION, _ANSWER, _DUPLICATE = "1", "2", "3"
_SITE = re.compile(r"((?:[a-z0-9-]+\.)+(?:com|net))(?:\.7z|\.zip)?")
_QUESTION_LINK = re.compile(r"https?://([a-z0-9.-]+)/questions/(\d+)/([a-z0-9-]{12,})")
_SCHEMA = """
    CREATE TABLE questions (id INTEGER PRIMARY KEY, letters, row);
    CREATE TABLE answers (question, id, row, PRIMARY KEY (question, id));
    CREATE TABLE links (host, question, letters);
    CREATE TABLE users (id PRIMARY KEY, name);
    CREATE TABLE duplicates (id PRIMARY KEY, original);
"""


def is_stack_exchange_dump(file: InputFile) -> bool:
    return file.place.name.lower() == "posts.xml"


def read_stack_exchange_dumps(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    for file in files:
        with closing(scratch_database(_SCHEMA)) as dump:
            _load(file, dump, spool)
            folder = file.place.parent
            named = _SITE.fullmatch(folder.name)
            host = named[1] if named else _linked_host(dump)
            source = Found(
                f"stackexchange:{host}" if host else f"forum:{folder}", SourceKind.FORUM, host or folder.name
            )
            site = options.base_url or (host and f"https://{host}")
            if site is None:
                spool.note("The dump does not name its site, so answers have no links. Give --base-url to add them.")
            with file.reading(_KIND):
                for topic in _topics(dump, site):
                    # A duplicate can be joined only to an original that is already stored.
                    spool.add(source, topic, position=topic.duplicate_of is not None)
            orphans = dump.execute("SELECT count(*) FROM answers WHERE question NOT IN (SELECT id FROM questions)")
            spool.skip("answers to questions that the dump lacks", orphans.fetchone()[0])


def _load(posts: InputFile, dump: sqlite3.Connection, spool: Spool) -> None:
    with posts.reading(_KIND):
        for row in _rows(posts):
            if row["PostTypeId"] not in (_QUESTION, _ANSWER) or row.get("DeletionDate"):
                spool.skip("tag wikis, deleted posts and others that are neither question nor answer")
                continue
            if row["PostTypeId"] == _QUESTION:
                values = (int(row["Id"]), _letters(row["Title"]), json.dumps(row))
                dump.execute("REPLACE INTO questions VALUES (?, ?, ?)", values)
            else:
                dump.execute(
                    "REPLACE INTO answers VALUES (?, ?, ?)", (int(row["ParentId"]), row["Id"], json.dumps(row))
                )
            links = _QUESTION_LINK.findall(row.get("Body", ""))
            dump.executemany("INSERT INTO links VALUES (?, ?, ?)", ((h, n, _letters(slug)) for h, n, slug in links))
    with (users := posts.beside("Users.xml")).reading(_KIND):
        names = ((row["Id"], row.get("DisplayName")) for row in _rows(users))
        dump.executemany("REPLACE INTO users VALUES (?, ?)", names)
    with (related := posts.beside("PostLinks.xml")).reading(_KIND):
        pairs = ((row["PostId"], row["RelatedPostId"]) for row in _rows(related) if row["LinkTypeId"] == _DUPLICATE)
        dump.executemany("INSERT OR IGNORE INTO duplicates VALUES (?, ?)", pairs)


def _rows(file: InputFile) -> Iterator[Row]:
    if not file.path.exists():
        return
    with file.path.open("rb") as table:
        for _, element in etree.iterparse(table, tag="row", resolve_entities=False):
            yield dict(element.items())
            # The parser keeps every row that is not let go of.
            while element.getprevious() is not None:
                del element.getparent()[0]


def _linked_host(dump: sqlite3.Connection) -> str | None:
    """Posts link to other sites more often than to their own, but only its own links spell its titles."""
    query = """
        SELECT host FROM links JOIN questions ON id = question
        WHERE instr(questions.letters, links.letters) = 1 GROUP BY host ORDER BY count(*) DESC, host
    """
    return next((host for (host,) in dump.execute(query)), None)


def _letters(title: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", title.lower()))


def _topics(dump: sqlite3.Connection, site: str | None) -> Iterator[Topic]:
    def look_up(query: str, key: object) -> list[str]:
        return [value for (value,) in dump.execute(query, (key,))]

    def post(row: Row, question: Row) -> Post:
        user, is_answer = row.get("OwnerUserId"), row is not question
        name = next(iter(look_up("SELECT name FROM users WHERE id = ?", user)), row.get("OwnerDisplayName"))
        return Post(
            key=row["Id"],
            author=Author(f"stackexchange:{user or name}", name) if user or name else None,
            text=html_text(row.get("Body", ""), site),
            sent_at=iso_moment(row.get("CreationDate")),
            thread_key=question["Id"] if is_answer else None,
            url=site and f"{site}/{'a' if is_answer else 'q'}/{row['Id']}",
            edited_at=iso_moment(row.get("LastEditDate")),
            votes=int(row.get("Score", 0)) if is_answer else None,
            accepted=row["Id"] == question.get("AcceptedAnswerId"),
            # Dumps from before 2020 name no licence, and the version depends on the date.
            licence=row.get("ContentLicense", "CC BY-SA"),
        )

    for number, packed in dump.execute("SELECT id, row FROM questions ORDER BY id"):
        question = json.loads(packed)
        answers = map(json.loads, look_up("SELECT row FROM answers WHERE question = ? ORDER BY 0 + id", number))
        yield Topic(
            question["Title"],
            post(question, question),
            tuple(post(answer, question) for answer in answers),
            next(iter(look_up("SELECT original FROM duplicates WHERE id = ?", question["Id"])), None),
        )

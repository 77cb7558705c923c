"""Import: read and check all of the input, then learn from it out of sight, then show it."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sqlalchemy import select, update

from knowledge.community import Community
from knowledge.documents.storing import save_passages
from knowledge.encoding import choose_encoder
from knowledge.errors import InputError
from knowledge.facts.known import save_known
from knowledge.importers.destination import check_destinations, open_source, share_source, stored_source
from knowledge.importers.formats import read_paths
from knowledge.importers.options import ImportOptions, Progress
from knowledge.importers.rekeying import rekey_edited_passages, rekey_moved_entries
from knowledge.importers.report import Report, SourceReport, questions_to_try
from knowledge.importers.spool import Found, Spool
from knowledge.learning.chat import learn_posts
from knowledge.learning.forum import learn_topics
from knowledge.learning.messages import paced
from knowledge.sources import ALL, chat_key, link_source, question_counts, visibility
from knowledge.store import batches, delete_threads, save_threads
from knowledge.tables.imports import Import
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Origin, Thread

_LEARNERS: dict[SourceKind, tuple[Callable[[Community, int, list[Any], int], list[int]], int]] = {
    SourceKind.CHAT: (learn_posts, 500),
    SourceKind.FORUM: (learn_topics, 100),
    SourceKind.FAQ: (save_threads, 1000),
    SourceKind.DOCUMENT: (save_passages, 100),
    SourceKind.FACTS: (save_known, 500),
}
_ASKED = (SourceKind.CHAT, SourceKind.FORUM, SourceKind.FAQ)
_SITE = re.compile(r"https?://[\w.-]+(:\d+)?(/[^\s?#]*)?")
_SAMPLE = 300
_GROUPED_AT_ONCE = 4000


@dataclass(frozen=True)
class Importer:
    community: Community
    group_duplicates: Callable[[list[int]], None]
    encoder_setting: str
    progress: Progress

    def run(self, paths: Sequence[Path], options: ImportOptions) -> Report:
        """Raise InputError before anything is stored, or not at all."""
        options = self._checked(options)
        with closing(Spool(self.progress)) as spool:
            read_paths(paths, spool, options, self.community.database)
            self.progress("Waiting for another import", 0, None)
            with self.community.database.locked("import"):
                self.progress("Loading the models", 0, None)
                with self.community.database.read() as session:
                    check_destinations(session, spool, options, ", ".join(path.name for path in paths))
                choose_encoder(self.community, spool.sample(_SAMPLE), self.encoder_setting)
                sources = tuple(self._import(found, spool, options) for found in spool.sources.values())
        questions = questions_to_try(self.community, [each.source_id for each in sources])
        return Report(sources, dict(spool.skipped), tuple(spool.notes), questions)

    def _checked(self, options: ImportOptions) -> ImportOptions:
        """Turn chats' names into keys, since the import itself can change what a title or a number means."""
        address = options.base_url and (
            options.base_url if "://" in options.base_url else f"https://{options.base_url}"
        )
        if address and not _SITE.fullmatch(address):
            raise InputError(f"--base-url needs an address such as https://forum.example.org, not {address!r}.")
        with self.community.database.read() as session:
            return replace(
                options,
                share=tuple(ALL if name.lower() == ALL else chat_key(session, name) for name in options.share),
                chat=options.chat and chat_key(session, options.chat),
                base_url=address and address.rstrip("/"),
            )

    def _import(self, found: Found, spool: Spool, options: ImportOptions) -> SourceReport:
        database, digest = self.community.database, spool.digest(found)
        with database.read() as session:
            earlier = stored_source(session, found, digest)
        if options.chat and earlier:
            link_source(self.community, earlier.id, options.chat)
        with database.write() as session:
            source = open_source(session, found, digest, options)
            latest = session.scalar(select(Import).where(Import.source_id == source.id).order_by(Import.id.desc()))
        changed, removed = (0, 0) if latest and latest.digest == digest else self._learn(source.id, found, spool)
        with database.write() as session:
            source = session.get_one(Source, source.id)
            share_source(session, source, found, spool, options)
            seen_by = visibility(session, source)
        counts = question_counts(self.community, source.id)
        return SourceReport(source.id, found.kind, source.title, spool.count(found), *counts, changed, removed, seen_by)

    def _learn(self, source_id: int, found: Found, spool: Spool) -> tuple[int, int]:
        """Return how many threads changed and how many were removed. This also completes interrupted imports."""
        community, database = self.community, self.community.database
        with database.write() as session:
            session.add(run := Import(source_id=source_id, origin=found.key, started_at=community.clock()))

        if found.kind is SourceKind.DOCUMENT:
            rekey_edited_passages(community, source_id, found, spool)
        elif found.is_whole:
            rekey_moved_entries(community, source_id, found, spool)
        learn, size = _LEARNERS[found.kind]
        changed: set[int] = set()
        total = spool.count(found)
        for number, batch in enumerate(batches(spool.items(found), size)):
            self.progress(f"Learning from {found.title}", number * size, total)
            changed.update(learn(community, source_id, batch, run.id))

        incomplete = (Import.source_id == source_id, Import.digest.is_(None))
        with database.read() as session:
            changed.update(session.scalars(select(Thread.id).join(Import).where(*incomplete)))
            learned = select(Thread.id, Thread.key).filter_by(source_id=source_id, origin=Origin.SOURCE)
            thread_ids, gone = [], []
            for thread_id, key in session.execute(learned.order_by(Thread.id).execution_options(yield_per=1000)):
                if spool.drops(found, key):
                    gone.append(thread_id)
                elif thread_id in changed:
                    thread_ids.append(thread_id)
        for session, ids in paced(community, gone):
            delete_threads(session, ids)
        with database.write() as session:
            session.execute(update(Import).where(*incomplete).values(finished_at=community.clock()))

        for number, ids in enumerate(batches(thread_ids if found.kind in _ASKED else [], _GROUPED_AT_ONCE)):
            self.progress(f"Finding repeats in {found.title}", number * _GROUPED_AT_ONCE, len(thread_ids))
            self.group_duplicates(ids)
        with database.write() as session:
            session.execute(update(Import).where(*incomplete).values(digest=spool.digest(found)))
        return len(thread_ids), len(gone)

"""What a moderator can do to entries. Each change is audited, can be undone, and holds from the next question."""

import uuid
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from knowledge.audit import Edit, Editor
from knowledge.errors import InputError
from knowledge.store import build_phrasings
from knowledge.tables.audit import AuditRecord
from knowledge.tables.copies import Copy
from knowledge.tables.delivery import Citation, Outgoing
from knowledge.tables.log import LoggedDecision, Verdict
from knowledge.tables.threads import Answer, Duplicate, DuplicateState, Entry, Origin, Phrasing, Review, Thread
from nlu.secrets import mask_secrets

MAX_QUESTION = 1_000
MAX_ANSWER = 10_000

_COPY = "copy:"
_NOT_COPIED = {"id", "thread_id", "key", "message_keys", "review"}


class Curator(Editor):
    """A moderator's words are stored as a new answer under their own name. A member's answer is never rewritten."""

    def teach(
        self,
        source_id: int,
        question: str,
        answer: str,
        *,
        expires_at: datetime | None = None,
        asker_key: str | None = None,
        key: str | None = None,
    ) -> AuditRecord:
        """Add an entry to a source. An answer that expires is a status answer, such as news of an outage.

        A question in a member's words needs their `asker_key` and its message's `taught_key`, to be erased with them.
        """
        phrasing = self.phrasing(question)
        with self.editing("Taught an entry") as edit:
            edit.concerning(source_id)
            if _has_thread(edit, source_id, key):
                raise InputError("That question has been taught already.")
            thread = Thread(
                entry=Entry(),
                source_id=source_id,
                key=key or _new_key(),
                origin=Origin.MODERATOR,
                question=phrasing.text,
                asker_key=asker_key,
                asked_at=edit.record.made_at,
                phrasings=[phrasing],
            )
            self._write_answer(edit, edit.thread(edit.add(thread).id), answer, expires_at)
        return edit.record

    def share(self, answer_id: int, source_id: int) -> AuditRecord:
        """Give another source a copy of an answer and its question. It keeps their credit, and goes when they do."""
        with self.community.database.read() as session:
            shared = session.scalar(select(Thread).join(Answer).where(Answer.id == answer_id))
            question, origin, texts = _found_by(shared)
        phrasings = build_phrasings(self.community, texts, origin)
        with self.editing("Shared an entry") as edit:
            edit.concerning(source_id)
            original = edit.get(Answer, answer_id)
            asked, key = original.thread, f"{_COPY}{answer_id}"
            edit.concerning(asked.source_id)
            if asked.source_id == source_id or _has_thread(edit, source_id, key):
                raise InputError("That chat has this answer already.")
            copied = {name: getattr(original, name) for name in set(Answer.__table__.columns.keys()) - _NOT_COPIED}
            kept = {name: getattr(asked, name) for name in ("entry_id", "asker_key", "asker_name", "asked_at", "url")}
            thread = Thread(source_id=source_id, key=key, origin=origin, question=question, **kept)
            thread.phrasings, thread.answers = phrasings, [Answer(key=key, review=Review.APPROVED, **copied)]
            edit.thread(edit.add(thread).id)
            edit.session.add(Copy(thread_id=thread.id, original_id=answer_id))
        return edit.record

    def answer(self, thread_id: int, text: str, *, expires_at: datetime | None = None) -> AuditRecord:
        """Give a thread the answer to offer first. Once it has expired, the others are offered again."""
        with self.editing("Wrote an answer") as edit:
            self._write_answer(edit, edit.thread(thread_id), text, expires_at)
        return edit.record

    def correct(self, answer_id: int, text: str, *, in_chat: bool = True) -> AuditRecord:
        """Put a new answer in the place of one, `in_chat` also where it was posted. The record names the new one."""
        with self.editing("Corrected an answer") as edit:
            old = edit.answer(answer_id)
            edit.set(old, review=Review.REJECTED)
            is_status = old.origin is Origin.MODERATOR and old.expires_at and old.expires_at > edit.record.made_at
            self._write_answer(edit, old.thread, text, old.expires_at if is_status else None)
            for citation in _citations(edit, answer_id) if in_chat else ():
                edit.set(citation, answer_id=edit.record.answer_id)
        return edit.record

    def retract(self, answer_id: int) -> AuditRecord:
        """Stop offering an answer, and withdraw the replies that quote it."""
        with self.editing("Retracted an answer") as edit:
            edit.set(edit.answer(answer_id), review=Review.REJECTED)
            for citation in _citations(edit, answer_id):
                edit.get(Outgoing, citation.outgoing_id).outdated = True
                edit.remove(citation)
        return edit.record

    def approve(self, answer_id: int) -> AuditRecord:
        """Let an answer be offered although it was held, reported or retracted."""
        with self.editing("Approved an answer") as edit:
            answer = edit.answer(answer_id)
            if answer.review is not Review.PICKED:
                edit.set(answer, review=Review.APPROVED)
        return edit.record

    def pick(self, answer_id: int) -> AuditRecord:
        """Offer this answer before all others of its entry."""
        with self.editing("Picked an answer") as edit:
            answer = edit.answer(answer_id)
            _unpick(edit, answer.thread.entry_id)
            edit.set(answer, review=Review.PICKED)
        return edit.record

    def retire(self, entry_id: int, *, retired: bool = True) -> AuditRecord:
        """Stop matching an entry's threads, or start again."""
        with self.editing("Retired an entry" if retired else "Restored an entry") as edit:
            for thread in edit.threads_of(entry_id):
                edit.set(thread, retired=retired)
        return edit.record

    def add_phrasing(self, thread_id: int, text: str) -> AuditRecord:
        phrasing = self.phrasing(text)
        with self.editing("Added a phrasing") as edit:
            _attach(edit, edit.thread(thread_id), phrasing)
        return edit.record

    def remove_phrasing(self, phrasing_id: int) -> AuditRecord:
        with self.editing("Removed a phrasing") as edit:
            phrasing = edit.get(Phrasing, phrasing_id)
            if all(other.removed for other in edit.thread(phrasing.thread_id).phrasings if other is not phrasing):
                raise InputError("That is the thread's only phrasing. Split the thread off, or retire the entry.")
            edit.set(phrasing, removed=True)
        return edit.record

    def reword(self, thread_id: int, question: str) -> AuditRecord:
        """Change a question that a moderator taught."""
        phrasing = self.phrasing(question)
        with self.editing("Reworded a question") as edit:
            thread = edit.thread(thread_id)
            if thread.origin is not Origin.MODERATOR or thread.key.startswith(_COPY):
                raise InputError("A member's question stays in their words. Add a phrasing to it instead.")
            old = next(each for each in thread.phrasings if each.text == thread.question)
            edit.set(old, removed=True)
            edit.retitle(thread, old, _attach(edit, thread, phrasing))
        return edit.record

    def merge(self, entry_ids: Sequence[int], into: int) -> AuditRecord:
        """Move the editor's threads of these entries into another entry, which the caller must know that they see."""
        with self.editing("Merged entries") as edit:
            originals = edit.get(Entry, into).threads
            threads = [thread for entry_id in set(entry_ids) - {into} for thread in edit.threads_of(entry_id)]
            if not threads or not originals:
                raise InputError("Merging takes two different entries.")
            for thread in threads:
                _relate(edit, thread, originals, DuplicateState.MERGED)
                edit.set(thread, entry_id=into)
        return edit.record

    def split(self, thread_id: int) -> AuditRecord:
        """Move a thread into an entry of its own, and keep it from being merged back."""
        with self.editing("Split a thread off") as edit:
            thread = edit.thread(thread_id)
            others = [other for other in thread.entry.threads if other is not thread]
            if not others:
                raise InputError("That thread is an entry of its own already.")
            _relate(edit, thread, others, DuplicateState.DISTINCT)
            entry = Entry()
            edit.session.add(entry)
            edit.session.flush()
            edit.set(thread, entry_id=entry.id)
        return edit.record

    def keep_apart(self, thread_id: int, original_id: int) -> AuditRecord:
        with self.editing("Kept two questions apart") as edit:
            _relate(edit, edit.thread(thread_id), [edit.get(Thread, original_id)], DuplicateState.DISTINCT)
        return edit.record

    def judge(self, decision_id: int, *, is_right: bool) -> AuditRecord:
        """Give a moderator's verdict on a decision's best candidate, for `tune` to learn from."""
        with self.editing("Marked a match as right" if is_right else "Marked a match as wrong") as edit:
            edit.concerning(edit.get(LoggedDecision, decision_id).chat_id)
            key = {"decision_id": decision_id, "person_key": self.person.key}
            edit.put(Verdict, key, by_moderator=True, is_right=is_right, given_at=edit.record.made_at)
        return edit.record

    def phrasing(self, text: str, origin: Origin = Origin.MODERATOR) -> Phrasing:
        return build_phrasings(self.community, [_checked("question", text, MAX_QUESTION)], origin)[0]

    def _write_answer(self, edit: Edit, thread: Thread, text: str, expires_at: datetime | None) -> None:
        now = edit.record.made_at
        if expires_at is None:
            _unpick(edit, thread.entry_id)
        elif expires_at <= now:
            raise InputError("That answer would have expired already. Choose a later time.")
        answer = Answer(
            thread_id=thread.id,
            key=_new_key(),
            origin=Origin.MODERATOR,
            text=_checked("answer", text, MAX_ANSWER),
            author_key=self.person.key,
            author_name=self.person.name,
            written_at=now,
            confirmed=True,
            confirmed_at=now,
            by_staff=True,
            expires_at=expires_at,
            review=Review.PICKED,
        )
        edit.record.answer_id = edit.add(answer).id


def _new_key() -> str:
    return f"moderator:{uuid.uuid4().hex}"


def _found_by(thread: Thread | None) -> tuple[str, Origin, list[str]]:
    """Return a copy's question, origin and phrasings. An announcement is found only by its generated questions."""
    if thread and thread.origin is Origin.GENERATED:
        return thread.question, thread.origin, [each.text for each in thread.phrasings if not each.removed]
    question = thread.question if thread else ""
    return question, Origin.MODERATOR, [question]


def _has_thread(edit: Edit, source_id: int, key: str | None) -> bool:
    return edit.session.scalar(select(Thread.id).filter_by(source_id=source_id, key=key)) is not None


def _checked(what: str, text: str, limit: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise InputError(f"The {what} is empty.")
    if len(text) > limit:
        raise InputError(f"The {what} has {len(text):,} characters, and the limit is {limit:,}.")
    return mask_secrets(text)


def _citations(edit: Edit, answer_id: int) -> Sequence[Citation]:
    """A posted reply is worded again from its citations whenever their thread changes."""
    return edit.session.scalars(select(Citation).where(Citation.answer_id == answer_id)).all()


def _unpick(edit: Edit, entry_id: int) -> None:
    mine = [thread.id for thread in edit.threads_of(entry_id)]
    for answer in edit.session.scalars(
        select(Answer).where(Answer.thread_id.in_(mine), Answer.review == Review.PICKED)
    ):
        edit.set(answer, review=Review.APPROVED)


def _attach(edit: Edit, thread: Thread, phrasing: Phrasing) -> Phrasing:
    if known := next((each for each in thread.phrasings if each.text == phrasing.text), None):
        edit.set(known, removed=False)
        return known
    phrasing.thread_id = thread.id
    return edit.add(phrasing)


def _relate(edit: Edit, thread: Thread, others: Sequence[Thread], state: DuplicateState) -> None:
    """Overrule every judgement between the thread and the others, or make the first one."""
    ids = [other.id for other in others]
    forward = (Duplicate.thread_id == thread.id) & Duplicate.original_id.in_(ids)
    backward = (Duplicate.original_id == thread.id) & Duplicate.thread_id.in_(ids)
    judgements = edit.session.scalars(select(Duplicate).where(forward | backward)).all()
    for judgement in judgements:
        edit.set(judgement, state=state)
    if not judgements:
        edit.add(Duplicate(thread_id=thread.id, original_id=ids[0], score=1.0, state=state))

"""Lay out what the bot says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from bot.chat.phrases import Phrases
from bot.reply import Button, Reply, Span
from knowledge.community import Community
from knowledge.decision import Decision, Reason
from knowledge.quoting import shown_question
from knowledge.tables.delivery import Citation, Purpose
from knowledge.tables.log import Outcome
from knowledge.tables.sources import Source
from knowledge.tables.threads import Answer, Origin, Reuse, Thread
from nlu.focus import headline

_OLD_DAYS = 180
_APOLOGIES = {
    Reason.NEEDS_TEXT: "needs_text",
    Reason.TOO_LONG: "too_long",
    Reason.NO_LASTING_ANSWER: "no_lasting_answer",
}


@dataclass(frozen=True)
class Cited:
    source: Source
    thread: Thread
    answer: Answer | None
    question: str

    @property
    def words(self) -> tuple[str | None, ...]:
        """All that a message can show of what members wrote."""
        return (self.question, *((self.answer.text, self.answer.author_name) if self.answer else ()))

    @property
    def url(self) -> str | None:
        return (self.answer and self.answer.url) or self.thread.url


def citations_of(decision: Decision) -> tuple[Purpose, list[Citation]]:
    if decision.outcome is Outcome.ANSWER and (best := decision.best):
        return Purpose.ANSWER, [
            Citation(thread_id=best.thread_id, answer_id=best.answer_id, phrasing_id=best.phrasing_id)
        ]
    if decision.outcome is Outcome.SUGGEST:
        return Purpose.SUGGESTIONS, [
            Citation(thread_id=each.thread_id, phrasing_id=each.phrasing_id) for each in decision.suggestions
        ]
    return Purpose.NOTICE, []


def look_up(session: Session, citations: Sequence[Citation]) -> list[Cited]:
    """Return what is still there."""
    found = []
    for citation in citations:
        thread = session.get(Thread, citation.thread_id)
        answer = session.get(Answer, citation.answer_id) if citation.answer_id else None
        if thread and (answer or not citation.answer_id):
            question = shown_question(session, thread, citation.phrasing_id)
            found.append(Cited(session.get_one(Source, thread.source_id), thread, answer, question))
    return found


def plain(*texts: str, buttons: Sequence[Button] = ()) -> Reply:
    return Reply(tuple((Span(line),) for text in texts for line in text.splitlines()), buttons=tuple(buttons))


def apology(reason: Reason) -> str:
    """Name the phrase for a question that gets no answer."""
    return _APOLOGIES.get(reason, "unknown")


@dataclass(frozen=True)
class Wording:
    phrases: Phrases
    now: datetime
    link: Callable[[Cited], str | None] = lambda cited: cited.url

    def citing(self, purpose: Purpose, cited: Sequence[Cited], decision_id: int | None = None) -> Reply:
        if purpose is Purpose.SUGGESTIONS:
            lines = ((Span("• "), Span(headline(each.question), self.link(each))) for each in cited)
            return Reply(((Span(self.phrases("related")),), *lines))
        return self._referral(cited[0]) if purpose is Purpose.REFERRAL else self._answer(cited[0], decision_id)

    def _answer(self, cited: Cited, decision_id: int | None) -> Reply:
        say, answer = self.phrases, cited.answer
        assert answer
        author = answer.author_name or (say("a_moderator") if answer.origin is Origin.MODERATOR else None)
        credit = [author, answer.written_at and self._date(answer.written_at), answer.licence]
        footer = [(*(Span(f"{part} · ") for part in credit if part), Span(cited.source.title, self.link(cited)))]
        return Reply(
            lead=((Span(say("asked_before")), Span(headline(cited.question), bold=True)),),
            quote=answer.text,
            footer=(*footer, (Span(say("as_of_then")),)) if answer.reuse is Reuse.VERSION_BOUND else tuple(footer),
            buttons=tuple(Button(say(name), f"{name} {decision_id}") for name in ("helpful", "wrong")),
        )

    def _referral(self, cited: Cited) -> Reply:
        say, url = self.phrases, self.link(cited)
        opening = [(Span(say("referral_link"), url),)] if url else []
        lead = ((Span(say("referral", chat=cited.source.title)),),)
        return Reply(lead, cited.question, (*opening, (Span(say("referral_stop")),)))

    def _date(self, written_at: datetime) -> str:
        date, days = written_at.date().isoformat(), (self.now - written_at).days
        if days < _OLD_DAYS:
            return date
        phrase, count = ("years_ago", days // 365) if days >= 730 else ("months_ago", days * 12 // 365)
        return f"{date} ({self.phrases(phrase, count=count)})"


def preview(community: Community, decision: Decision) -> Reply | None:
    """Return what someone who asked the bot would see."""
    phrases = Phrases.load(community.home)
    purpose, citations = citations_of(decision)
    with community.database.read() as session:
        if cited := look_up(session, citations):
            return Wording(phrases, community.clock()).citing(purpose, cited)
    return None if decision.reason is Reason.NOT_A_QUESTION else plain(phrases(apology(decision.reason)))

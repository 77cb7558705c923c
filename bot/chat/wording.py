"""Lay out what the bot says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.chat.citing import Cited, citations_of, look_up, short_answer
from bot.chat.phrases import Phrases
from bot.reply import Button, Reply, Span
from knowledge.community import Community
from knowledge.decision import Decision, Reason
from knowledge.tables.delivery import Purpose
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Origin, Reuse
from nlu.focus import headline

_OLD_DAYS = 180
_APOLOGIES = {
    Reason.NEEDS_TEXT: "needs_text",
    Reason.TOO_LONG: "too_long",
    Reason.NO_LASTING_ANSWER: "no_lasting_answer",
}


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
        return self._referral(cited[0]) if purpose is Purpose.REFERRAL else self._answer(cited, decision_id)

    def _answer(self, cited: Sequence[Cited], decision_id: int | None) -> Reply:
        say, short = self.phrases, short_answer(cited)
        headed = [(Span(say(f"short_{short}") if short in ("yes", "no") else short, bold=True),)] if short else []
        is_history = any(each.answer and each.answer.reuse is Reuse.VERSION_BOUND for each in cited)
        return Reply(
            lead=(*headed, self._introduction(cited, bold=not short)),
            quote="\n".join(dict.fromkeys(each.text for each in cited)),
            footer=(*dict.fromkeys(map(self._credit, cited)), *([(Span(say("as_of_then")),)] if is_history else [])),
            buttons=tuple(Button(say(name), f"{name} {decision_id}") for name in ("helpful", "wrong")),
        )

    def _introduction(self, cited: Sequence[Cited], *, bold: bool) -> tuple[Span, ...]:
        say, first = self.phrases, cited[0]
        if first.thread is None or any(each.question != first.question for each in cited):
            return (Span(say("based_on")),)
        if first.source.kind is SourceKind.DOCUMENT:
            return Span(say("from_document")), Span(first.question, bold=bold)
        if first.thread.origin is Origin.GENERATED:
            return (Span(say("from_announcement")),)
        return Span(say("asked_before")), Span(headline(first.question), bold=bold)

    def _credit(self, cited: Cited) -> tuple[Span, ...]:
        said, answer = cited.said, cited.answer
        assert said
        by_moderator = answer and answer.origin is Origin.MODERATOR
        author = said.author_name or (self.phrases("a_moderator") if by_moderator else None)
        written_at = answer.written_at if answer else cited.message and cited.message.sent_at
        credit = [author, written_at and self._date(written_at), said.licence]
        return (*(Span(f"{part} · ") for part in credit if part), Span(cited.source.title, self.link(cited)))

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

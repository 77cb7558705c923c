"""Answer a question from the facts that its audience may see."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from knowledge.community import Community
from knowledge.decision import Found, Question, Quote, Reason
from knowledge.facts.known import names_in
from knowledge.facts.naming import name_key
from knowledge.facts.standing import SOURCE_ID, STATED_AT, holds, is_known, stated
from knowledge.quoting import quote_answer, quote_message
from knowledge.tables.facts import Fact
from knowledge.weights import Weights
from nlu.reader import Reader
from nlu.relation_questions import Asking

SHIPPED = Path(__file__).with_name("confidence.json")

_MOST_READ = 4
_MOST_LISTED = 15


def answer_from_facts(community: Community, question: Question, text: str) -> Found | None:
    """`text` is the message, cut down to what it asks. No model runs unless it names a thing and a relation of it."""
    with community.database.read() as session:
        understood = list(_understandings(text, _facts_about(session, community, question, text)))
        if not understood:
            return None
        closest = max(asking.naming for asking, _ in understood)
        rivals = [(asking, facts) for asking, facts in understood if asking.naming == closest][:_MOST_READ]
        quotes = [dict.fromkeys(quote_fact(session, fact) for fact in facts[:_MOST_LISTED]) for _, facts in rivals]
    found = []
    for (asking, facts), pieces in zip(rivals, quotes, strict=True):
        signals = asking.signals(community.shelf.load(Reader))
        short = _listed([fact.object if asking.is_subject else fact.subject for fact in facts])
        found.append(Found(Reason.FACT, float(_weights().probability(signals)), tuple(pieces), short, signals))
    return max(found, key=lambda each: each.confidence)


def quote_fact(session: Session, fact: Fact) -> Quote:
    span = (fact.span_start, fact.span_end)
    if fact.answer_id:
        return quote_answer(session, fact.answer_id, span)
    assert fact.message_id
    return quote_message(session, fact.message_id, span)


def _facts_about(session: Session, community: Community, question: Question, text: str) -> Sequence[Fact]:
    words = name_key(text).split()
    named = Fact.subject_word.in_(words) | Fact.object_word.in_(words)
    # Most questions end here, and the whole statement is slow to build.
    if not session.scalar(select(Fact.id).where(named).limit(1)):
        return []
    is_visible = SOURCE_ID.in_(question.audience.source_ids)
    facts = stated(question.as_of or community.clock(), Fact).where(named, holds(), is_visible)
    if question.as_of:
        facts = facts.where(or_(STATED_AT.is_(None), question.as_of > STATED_AT))
    return session.scalars(facts.order_by(~is_known(), Fact.id)).all()


def _understandings(text: str, facts: Sequence[Fact]) -> Iterator[tuple[Asking, list[Fact]]]:
    """With each comes one fact for every different name that would answer."""
    names = names_in(facts)
    asked = {names.key(name.text): name for name in names.find(text, any_case=True)}
    grouped: defaultdict[tuple[str, str, bool], dict[str, Fact]] = defaultdict(dict)
    for fact in facts:
        for own, other, is_subject in ((fact.subject, fact.object, True), (fact.object, fact.subject, False)):
            if (key := names.key(own)) in asked:
                grouped[key, name_key(fact.relation), is_subject].setdefault(names.key(other), fact)
    for (key, _, is_subject), answers in grouped.items():
        name, first = asked[key], next(iter(answers.values()))
        own, other = (first.subject, first.object) if is_subject else (first.object, first.subject)
        asking = Asking(text[: name.start], own, text[name.end :], first.relation, is_subject, other)
        if asking.is_plausible():
            yield asking, list(answers.values())


def _listed(names: Sequence[str]) -> str:
    """Each name that is shown is cited, so the rest are only counted."""
    more = len(names) - _MOST_LISTED
    return ", ".join([*names[:_MOST_LISTED], *([f"+{more}"] if more > 0 else [])])


@cache
def _weights() -> Weights:
    return Weights(json.loads(SHIPPED.read_text(encoding="utf-8")))

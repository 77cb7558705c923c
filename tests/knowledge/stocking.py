"""Fill a community, and ask it."""

from actions.pipeline import Pipeline
from knowledge.audience import Audience, operator_audience
from knowledge.decision import Question
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.store import save_threads
from knowledge.tables.sources import Source, SourceKind

FAQ = {
    "How do I reset my password?": "Use the link on the sign-in page.",
    "How do I enable two-factor authentication?": "Under Settings, Security.",
    "How do I convert a CSV file to JSON?": "Run `convert --to json`.",
    "What are the office opening hours?": "Nine to five.",
    "Where can I download my invoices?": "On the Billing page.",
}


def add_source(community, name="faq", kind=SourceKind.FAQ):
    source = Source(key=f"test:{name}", kind=kind, title=name)
    with community.database.write() as session:
        session.add(source)
    return source.id


def thread(question, answer=None, key=None, asked_at=None, **about_answer):
    answers = (AnswerDraft("a", answer, **about_answer),) if answer else ()
    return ThreadDraft(key or question, question, answers, asked_at=asked_at)


def stock(community, pairs=FAQ, name="faq", kind=SourceKind.FAQ):
    source_id = add_source(community, name, kind)
    save_threads(community, source_id, [thread(*pair) for pair in pairs.items()])
    return source_id


def ask(community, text, sources=None, **options):
    with community.database.read() as session:
        audience = operator_audience(session) if sources is None else Audience(frozenset(sources))
    return Pipeline(community).decide(Question(text, audience, **options))


def answer_to(community, text, **options):
    decision = ask(community, text, **options)
    return decision.best.text if decision.outcome == "answer" else None

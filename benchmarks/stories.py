"""Everyday stories through the whole pipeline, and silence on text that is no story."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from actions.pipeline import Pipeline
from benchmarks.data import SETS, add_source, scratch_community
from benchmarks.library import Library
from benchmarks.manuals import manual
from benchmarks.reading_sets import Case, home_made, sampled, squad
from benchmarks.report import print_table
from benchmarks.slack_chats import read_channel
from knowledge.audience import Audience
from knowledge.community import Community, ModelShelf
from knowledge.decision import Decision, Found, Question, Reason
from knowledge.statements.answering import find_in_statements
from knowledge.tables.log import Outcome
from knowledge.tables.messages import Message
from knowledge.tables.sources import SourceKind
from nlu.memory.sentence import parse
from nlu.reading import read_message

_DIGITS = dict(zip("012345", ("none", "one", "two", "three", "four", "five"), strict=True)) | {"zero": "none"}
_MARKS = ("right", "wrong", "silent")
_SAMPLE, _SURE = 500, 0.8
_MANUALS = ("starlette", "cibuildwheel")
_MANUAL_QUESTIONS = Path(__file__).parents[1] / "training" / "data" / "manuals"


def run() -> None:
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        score_stories(community, SETS / "stories.jsonl")
        score_silence(community)


def score_stories(community: Community, path: Path) -> None:
    stories = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    library, pipeline = Library(community), Pipeline(community)
    in_documents = [library.decide(Case(each["question"], " ".join(each["statements"]))) for each in stories]
    in_chats = []
    for number, story in enumerate(stories):
        start = community.clock() - timedelta(hours=1)
        said = [("Reporter", text, start + timedelta(minutes=n)) for n, text in enumerate(story["statements"])]
        in_chats.append(pipeline.decide(replace(_in_chat(community, str(number), said), text=story["question"])))
    rows = []
    for name, decisions in (("one document", in_documents), ("a message for each statement", in_chats)):
        marks = [(_mark(each, story["answers"]), each.reason) for each, story in zip(decisions, stories, strict=True)]
        totals, by_reader = Counter(mark for mark, _ in marks), Counter(marks)
        rows.append(
            (name, *(totals[each] for each in _MARKS), *(by_reader[each, Reason.DOCUMENT] for each in _MARKS[:2]))
        )
    print_table(f"{len(stories)} stories", ("told as", *_MARKS, "right by the reader", "wrong by the reader"), rows)


def score_silence(community: Community) -> None:
    library = Library(community)
    paragraphs = sampled(squad("dev-v1.1.half1", dev=False, whole_articles=False), _SAMPLE // 2)
    manuals = [case for name in _MANUALS for case in home_made(_MANUAL_QUESTIONS / f"{name}.tsv", manual(name))]
    rows = []
    for name, questions in (
        ("Racket's Slack", _help_chat(community)),
        ("two software manuals", map(library.question, manuals)),
        ("SQuAD paragraphs", map(library.question, paragraphs)),
    ):
        results = [_from_statements(community, each) for each in questions]
        answered = sum(each.confidence >= _SURE for each in results if each)
        withheld = sum(each.confidence < _SURE and each.is_last_word for each in results if each)
        rows.append((name, len(results), answered, withheld))
    print_table("Questions that are about no story", ("text", "questions", "answered", "kept from the reader"), rows)


def _from_statements(community: Community, question: Question) -> Found | None:
    models = community.models
    return find_in_statements(community, question, read_message(question.text, models.encoder, models.classifier))


def _help_chat(community: Community) -> Iterator[Question]:
    posts = [post for post, _ in read_channel("racket-2018.xml")]
    said = [(post.author.name, post.text, post.sent_at) for post in posts if post.author and post.sent_at]
    question = _in_chat(community, "racket", said)
    for _, text, sent_at in random.Random(0).sample([each for each in said if each[1].endswith("?")], _SAMPLE):
        yield replace(question, text=text, as_of=sent_at)


def _in_chat(community: Community, name: str, said: Sequence[tuple[str, str, datetime]]) -> Question:
    """Store the messages in a new chat, and return an empty question that is asked there."""
    chat_id = add_source(community, SourceKind.CHAT, name)
    with community.database.write() as session:
        session.add_all(
            Message(source_id=chat_id, key=str(n), conversation=str(n), author_name=author, text=text, sent_at=sent_at)
            for n, (author, text, sent_at) in enumerate(said)
        )
    return Question("", Audience(frozenset({chat_id})), chat_id=chat_id)


def _mark(decision: Decision, answers: Sequence[str]) -> str:
    """The short answer must have all the words of a right one, and no more items. A sentence alone is wrong."""
    if decision.outcome is not Outcome.ANSWER or not decision.best:
        return "silent"
    short = decision.best.short or ""
    items = short.count(",") + 1
    is_right = any(
        _words(each) <= _words(short) and items <= len(each.replace(" and ", ",").split(",")) for each in answers
    )
    return "right" if is_right else "wrong"


def _words(text: str) -> set[str]:
    return {_DIGITS.get(stem, stem) for stem in parse(text).names}

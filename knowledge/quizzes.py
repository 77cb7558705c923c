"""Make quiz questions on a topic from the passages and answers that an audience may see."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from sqlalchemy import Select, func, select
from sqlalchemy.orm import contains_eager

from knowledge.audience import Audience
from knowledge.community import Community
from knowledge.generating import question_models
from knowledge.index.view import Lookup, top
from knowledge.passages import nearest_passages
from knowledge.ranking import ranked, trusted
from knowledge.store import is_live
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Reuse, Thread
from nlu.questions.passages import Passage
from nlu.questions.quiz import QuizItem, quiz_items
from nlu.words import split_words, word_ids

_TOPIC_CHARACTERS = 200
_TEXTS = 30
# A text is on the topic if it is this near, and not far behind the nearest.
_NEAR, _BEHIND = 0.3, 0.15
_WORDS_WEIGHT = 0.1
# A topic is nearer to any short question than to a passage that is as much to the point.
_QUESTION_HEAD_START = 0.1


@dataclass(frozen=True)
class QuizQuestion:
    question: str
    options: tuple[str, ...]
    right: int
    sentence: str
    grounds: tuple[Answer, ...]
    """What it was asked about, and then what its wrong options were taken from."""


@dataclass(frozen=True)
class Material:
    """Documents' passages and threads' answers, each with its thread."""

    on_topic: Sequence[Answer]
    others: Sequence[Answer] = ()
    """Their neighbours, which only supply wrong options."""

    @classmethod
    def find(cls, community: Community, topic: str, audience: Audience, count: int = 1) -> Self:
        """Find enough for `count` questions. Without a topic it is drawn at random, from documents and FAQs first."""
        size, usable = max(_TEXTS, 2 * count), _usable(audience)
        if topic.strip():
            nearness = _nearness(community, topic[:_TOPIC_CHARACTERS], audience, size)
        else:
            is_curated = Source.kind.in_([SourceKind.DOCUMENT, SourceKind.FAQ])
            drawn = usable.with_only_columns(Answer.thread_id).order_by(is_curated.desc(), func.random()).limit(size)
            with community.database.read() as session:
                nearness = dict.fromkeys(session.scalars(drawn), 1.0)
        with community.database.read() as session:
            answers = ranked(
                session.scalars(usable.where(Thread.id.in_(nearness)).options(contains_eager(Answer.thread)))
            )
        # A thread's other answers may have been overtaken.
        best = {answer.thread_id: answer for answer in reversed(answers)}
        found = sorted((best[each] for each in nearness if each in best), key=lambda each: -nearness[each.thread_id])
        del found[size:]
        least = max([_NEAR, *(nearness[thread_id] - _BEHIND for thread_id in best)])
        covered = sum(nearness[answer.thread_id] >= least for answer in found)
        return cls(found[:covered], found[covered:])

    def questions(self, community: Community, count: int, without: Collection[str] = ()) -> Iterator[QuizQuestion]:
        """Yield up to `count`, in seconds each. `without` has the sentences that have been asked about already."""
        if self.on_topic:
            passages, others = ([_passage(each) for each in texts] for texts in (self.on_topic, self.others))
            items = quiz_items(question_models(community.shelf), passages, count, others=others, without=without)
            yield from (self._question(item) for item in items if _fits_a_poll(item))

    def _question(self, item: QuizItem) -> QuizQuestion:
        asked = self.on_topic[item.passage]
        texts = (asked, *self.on_topic, *self.others)
        # A wrong number may be made up, and come from nowhere.
        origins = [next((each for each in texts if _has(each, option)), asked) for option in item.wrong]
        options = [item.answer, *item.wrong]
        # Anki knows a card by its front, so a question's options always come in the same order.
        random.Random(item.question).shuffle(options)
        grounds = tuple(dict.fromkeys([asked, *origins]))
        return QuizQuestion(item.question, tuple(options), options.index(item.answer), item.source, grounds)


def _usable(audience: Audience) -> Select[Answer]:
    """A quiz has no date on it, so it leaves out what expires or depends on a version."""
    answers = select(Answer).join(Thread).join(Source)
    lasting = (trusted(), Answer.expires_at.is_(None), Answer.reuse == Reuse.LASTING)
    return answers.where(Thread.source_id.in_(audience.source_ids), is_live(), *lasting)


def _nearness(community: Community, topic: str, audience: Audience, count: int) -> dict[int, float]:
    """Return the scores of the nearest threads."""
    encoder, words = community.models.encoder, word_ids(topic)
    if not words.size:
        return {}
    vector = encoder.encode([topic])[0]
    with community.index.view(Lookup(encoder.name, vector, words, audience, community.clock())) as (view, _):
        scores = view.cosines + _WORDS_WEIGHT * view.overlap - _QUESTION_HEAD_START
    # A thread's best phrasing comes last, and stays.
    rows = top(scores, count, view.answered)[::-1]
    threads = dict(zip(view.phrasings.facts["thread"][rows].tolist(), scores[rows].tolist(), strict=True))
    passages = nearest_passages(community, vector, words, audience, count)
    return threads | {hit.thread_id: hit.cosine + _WORDS_WEIGHT * hit.words for hit in passages}


def _passage(answer: Answer) -> Passage:
    return Passage(answer.text, answer.thread.question)


def _has(answer: Answer, option: str) -> bool:
    """Markup and line breaks may lie between an option's words."""
    text, wanted = (" ".join(split_words(each)) for each in (f"{answer.thread.question} {answer.text}", option))
    return f" {wanted} " in f" {text} "


def _fits_a_poll(item: QuizItem) -> bool:
    """Telegram's limits, in UTF-16 units. A question or an option that was cut could change its meaning."""
    question, *options = (len(each.encode("utf-16-le")) // 2 for each in (item.question, item.answer, *item.wrong))
    return question <= 300 and max(options) <= 100

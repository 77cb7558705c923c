"""Put a question to the memory network, and decide whether its answer may be used."""

from collections.abc import Sequence

from knowledge.community import Community
from knowledge.decision import Found, Question, Reason
from knowledge.statements.gathering import chat_story, document_story
from knowledge.statements.story import Statement
from nlu.memory.network import MemoryNetwork
from nlu.memory.scope import covers, is_plain, may_ask, topics
from nlu.memory.sentence import Sentence, parse
from nlu.reading import Reading

_COMPETENT = 0.5
_ASKER = {"my", "me", "mine"}
_NOBODY = {"i", "me", "you", "we", "us", "he", "him", "she", "her", "it", "they", "them", "someone", "somebody"}


def find_in_statements(community: Community, question: Question, reading: Reading) -> Found | None:
    asked = parse(reading.text)
    if not may_ask(asked):
        return None
    # Who asks is not known here, and anyone's laptop would pass for "my laptop".
    story = [] if _ASKER.intersection(asked.words) else chat_story(community, question)
    return _ask(community, story, asked) or _ask(community, document_story(community, question, reading), asked)


def _ask(community: Community, story: Sequence[Statement], asked: Sentence) -> Found | None:
    sentences = [each.sentence for each in story]
    if not sentences or not covers(sentences, asked):
        return None
    inference = community.shelf.load(MemoryNetwork).infer(sentences, asked)
    if not inference or inference.competence < _COMPETENT:
        return None
    support = [sentences[index] for index in inference.support]
    if not all(map(is_plain, support)):
        return None
    with community.database.read() as session:
        pieces = tuple(quote for index in inference.support if (quote := story[index].quote(session)))
    if len(pieces) < len(support):
        return None
    is_usable = inference.answer and _NOBODY.isdisjoint(each.lower() for each in inference.answer)
    return Found(
        Reason.STATEMENTS,
        inference.confidence if is_usable else 0.0,
        pieces,
        ", ".join(inference.answer) if is_usable else None,
        {"competence": inference.competence},
        is_last_word=len(support) > 1 or sum(bool(topics(asked) & each.names) for each in sentences) > 1,
    )

"""Rule out, without running it, what the memory network was never taught."""

import re
from collections.abc import Iterable

from nlu.memory.sentence import Sentence

_OPENING = re.compile(r"(?:where|who|whom|what|which|when|why|how|is|are|was|were|does|do|did|has|have|can|will)$")
# What a question may say that its story does not.
_ASKING = """i you we anyone know any idea please can would should must find look ask right just moment point end ended
    day finally last first originally start started begin beginning before after straight been being go going went get
    got getting reach reaching arrive arriving coming moving moved taken leave leaving left remain put drop down set
    forget pick picked took take collect carrying holding hold held give gave hand handed pass passed lend lent receive
    received borrow whom room place building thing item object people person one all time happen happening way
    direction walk head directly north south east west above below than more less most least color colour fit
    located sitting lying kept keep keeping happened came come bring brought buy bought carry carried picking
    side spot location latest likely probably actually eventually present together same total altogether
    someone anything could might need"""
_ASKING_WORDS = frozenset(_ASKING.split())
_COMPARING = re.compile(
    r"(?:big|small|large|tall|short|old|young|new|fast|slow|heavi|light|long|high|low|cheap)g?e?(?:r|st)$"
)
_PLAIN = re.compile(r"(?:[^\W_]|[ ,;'’\"“”!–—-]|[.:](?![^\W\d]))+")
_MOST_QUESTION_WORDS, _MOST_TOPICS, _MOST_STATEMENT_WORDS = 20, 5, 40
_STEM_LENGTH = 4


def may_ask(question: Sentence) -> bool:
    """Whether it is one short question in plain English."""
    is_short = len(question.words) <= _MOST_QUESTION_WORDS and len(topics(question)) <= _MOST_TOPICS
    is_about_something = any(_COMPARING.match(word) for word in question.words) or bool(topics(question))
    is_question = any(_OPENING.match(word) for word in question.words[:4])
    return is_short and is_about_something and is_question and bool(_PLAIN.fullmatch(question.text.rstrip("? ")))


def topics(question: Sentence) -> set[str]:
    return {stem for stem in question.names - _ASKING_WORDS if not _COMPARING.match(stem)}


def covers(statements: Iterable[Sentence], question: Sentence) -> bool:
    """Whether they mention all that is asked about. The network would take "the gas bill" for "the water bill"."""
    told = {stem[:_STEM_LENGTH] for statement in statements for stem in statement.stems}
    return all(stem[:_STEM_LENGTH] in told for stem in topics(question))


def is_plain(statement: Sentence) -> bool:
    """Whether it is a short sentence without code, paths or links."""
    return len(statement.words) <= _MOST_STATEMENT_WORDS and bool(_PLAIN.fullmatch(statement.text))

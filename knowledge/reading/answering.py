"""From a question to the quoted part of a passage and its short answer."""

import re
from contextlib import suppress

from knowledge.community import Community
from knowledge.deciding import WORTH_SUGGESTING
from knowledge.decision import Found, Question, Reason
from knowledge.quoting import part_of
from knowledge.reading.choosing import Choice, shipped_chooser
from knowledge.reading.extent import around, context_of, listed
from knowledge.reading.query import Query
from knowledge.reading.shortlist import Passage, shortlist
from knowledge.reading.weighing import Weighed, weigh
from nlu.cache import SetupError
from nlu.labels import Form
from nlu.language import is_english
from nlu.loading import NotReady
from nlu.rasa_worker.prose import WH_WORDS
from nlu.reading import Reading
from nlu.sentences import Kind
from nlu.words import split_words
from nlu.writer import Writer
from nlu.yes_no import log_odds_of_yes

_CLEAR_SHARE = 0.75
_SURE_MARGIN = {Form.FACTOID: -6.0, Form.LIST: -3.0, Form.DESCRIPTIVE: 0.0}
_SURE_LOG_ODDS = 0.25
_RELATED_COSINE = 0.5
_HOW_TO = re.compile(r"\bhow (?:to|(?:do|can|should|would) (?:I|we|you|one))\b", re.IGNORECASE)
_LAST_COMMA = re.compile(r",? and (?!.*,)")


def find_in_documents(community: Community, question: Question, reading: Reading) -> Found | None:
    passages = shortlist(community, question, reading)
    if not passages:
        return None
    if not is_english(reading.text) or not is_english(passages[0].prose):
        return _section_only(passages[0], reading)
    query = Query.of(reading, community.models.classifier)
    weighed = weigh(community.shelf, query, [each for each in passages if is_english(each.prose)])
    if not weighed:
        return None
    choice = shipped_chooser().choose(weighed)
    sentence = choice.best.sentence
    short, is_sure = _yes_or_no(community, query, choice) if query.form is Form.YES_NO else _extract(query, choice)
    is_pointed = (is_sure and query.form in (Form.FACTOID, Form.LIST)) or sentence.block.kind is Kind.TABLE
    spans = around(sentence) if is_pointed and choice.share >= _CLEAR_SHARE else []
    pieces = tuple(part_of(sentence.passage.quote, span) for span in spans) or (sentence.passage.quote,)
    return Found(Reason.DOCUMENT, choice.confidence, pieces, short, choice.signals, is_short_sure=is_sure)


def _section_only(nearest: Passage, reading: Reading) -> Found:
    """The models read only English. The multilingual encoder can still tell where to look."""
    is_related = reading.encoder != "english" and nearest.cosine >= _RELATED_COSINE
    return Found(Reason.DOCUMENT, WORTH_SUGGESTING * is_related, (nearest.quote,), signals={"cosine": nearest.cosine})


def _extract(query: Query, choice: Choice) -> tuple[str | None, bool]:
    """Return the short answer, and whether it is sure."""
    best = choice.best
    if _HOW_TO.search(query.text):
        return None, False
    introduces = query.form is Form.FACTOID and best.sentence.block.kind is Kind.PROSE
    if (query.form is Form.LIST or introduces) and (items := listed(best.sentence)):
        return items, True
    short = best.extract.strip(" ,;:")
    # Words that are not in the passage as they stand could not be cited by their offsets.
    if not short or short not in best.sentence.passage.quote.text:
        return None, False
    is_sure = choice.share > 0.5 and best.signals["margin"] >= _SURE_MARGIN[query.form] and _suits(query, best)
    return _LAST_COMMA.sub(", ", short) if query.form is Form.LIST else short, is_sure


def _suits(query: Query, best: Weighed) -> bool:
    """The reader marks something even for a complaint, and a name where a number is wanted."""
    if query.form is Form.DESCRIPTIVE:
        return best.sentence.block.kind is not Kind.CODE and not WH_WORDS.isdisjoint(split_words(query.clause))
    return not query.fine.startswith("NUM") or query.fine == "NUM:date" or best.signals["extract_type"] > 0


def _yes_or_no(community: Community, query: Query, choice: Choice) -> tuple[str | None, bool]:
    """The passage is worth sending without its yes or no while that model, a large one, is being fetched."""
    with suppress(NotReady, SetupError):
        log_odds = log_odds_of_yes(community.shelf.load(Writer), query.clause, context_of(choice.best.sentence))
        return "yes" if log_odds > 0 else "no", abs(log_odds) >= _SURE_LOG_ODDS
    return None, False

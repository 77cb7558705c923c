"""Go from an answer to its question, and from a rambling post to its title."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from nlu.language import is_english
from nlu.questions.claims import claims_in
from nlu.questions.context import stands_alone
from nlu.questions.english import capitalised, is_content, stems, words
from nlu.questions.grounding import added_stems, is_well_formed
from nlu.questions.models import QuestionModels
from nlu.questions.passages import Passage, plain, tidy
from nlu.questions.question import QuestionKind
from nlu.questions.wh import wh_question
from nlu.questions.yes_no import closed_question
from nlu.ranker import Ranker
from nlu.runtime import Floats
from nlu.sentences import Kind, blocks
from nlu.writer import Writer

_PROMPT = "{text}\n\nWhat is the title of this article? Write it as a question."
# Each is tried on a text that has its cue.
_OPENINGS = {
    "What": "",
    "How": "",
    "How do I": r"`|\b[Yy]ou\b",
    "Why do": r"\b(?:because|due to|reasons?|so that|causes?|caused)\b",
}
_TROUBLE = re.compile(r"\b(?:fail\w*|error|crash\w*|stuck|stopped|broken?|issue|problem|(?:doesn|won|isn)['’]?t)\b")
_TROUBLE_OPENINGS = ("What is causing", "Why does", "How do I fix")
_OTHER_OPENINGS = ("What", "How do I", "Can I")
_DISAGREES = re.compile(r"\ba [aeio]|\b(?:does|is) (?:an? |the )?\w+ \w+[^su]s(?:\?| fail)")
_WINDOW_WORDS, _MOST_WORDS = 80, 320
_NOT_WORDS = re.compile(r"\*|:\w+:|\$\$.*?\$\$|\$[^$\d][^$]*\$")
_ASKS = re.compile(r"(?:How(?! to)|Why|Wh(?:at|o|en|ere|ich)|Is|Are|Can|Do|Does|Should|Will)\b")
_ASKING_WORDS = "way work use mean happen get make difference need fix know cause"
_LEAST_RELEVANCE = 1
# A member's own words are the safest, and an open question is the likeliest to be asked.
_HEAD_START = 0.1
_REPEAT_COSINE = 0.85
_LEAST_TITLE_COSINE = 0.5


def questions_for(models: QuestionModels, passage: Passage, count: int = 3) -> list[str]:
    """Return up to `count` different questions that the passage answers, the one nearest to its gist first."""
    if not (text := _prose(passage.text)):
        return []
    section = passage.heading.rpartition(" › ")[2]
    text = f"{section}. {text}" if section else text
    gist = _gist(models, text)
    claims = [claim for claim in islice(claims_in([passage]), 12) if claim.vagueness < 2]
    closeness = models.encoder.encode([plain(claim.text) for claim in claims]) @ gist
    central = [claims[n] for n in np.argsort(-closeness)[: count + 1]]
    made = filter(None, (wh_question(models, claim) or closed_question(models, claim) for claim in central))
    candidates = {each.text: 0 if each.kind is QuestionKind.YES_NO else _HEAD_START for each in made}
    openings = [opening for opening, cue in _OPENINGS.items() if re.search(cue, passage.text)]
    for question in _written(models, text, gist, openings, known=f"{passage.heading} {text}"):
        if models.load(Ranker).scores(question, [text])[0] > _LEAST_RELEVANCE:
            candidates[question] = _HEAD_START
    return list(islice(_without_repeats(models, _ranked(models, candidates, gist)), count))


def title_for(models: QuestionModels, question: str, answer: str) -> str | None:
    """Return one clean question that says what the post asks. It may be a sentence of the post."""
    if not (text := _prose(question)):
        return None
    gist = _gist(models, text)
    openings = _TROUBLE_OPENINGS if _TROUBLE.search(text) else _OTHER_OPENINGS
    candidates = dict.fromkeys(_written(models, text, gist, openings, known=f"{text} {_prose(answer)}"), 0.0)
    candidates |= {own: 2 * _HEAD_START for own in map(capitalised, _sentences(text)) if _is_clean(own)}
    return next(iter(_ranked(models, candidates, gist, _LEAST_TITLE_COSINE)), None)


def _prose(markdown: str) -> str:
    """Return the opening of the text without its code and formulas, or nothing if it is not English."""
    parts = [markdown[block.start : block.end] for block in blocks(markdown) if block.kind is not Kind.CODE]
    text = " ".join(_NOT_WORDS.sub("", plain(tidy(" ".join(parts)))).split()[:_MOST_WORDS])
    return text if len(stems(text)) > 2 and is_english(text) else ""


def _gist(models: QuestionModels, text: str) -> Floats:
    """The opening counts for half."""
    found = text.split()
    windows = [" ".join(found[start : start + _WINDOW_WORDS]) for start in range(0, len(found), _WINDOW_WORDS)]
    vectors = models.encoder.encode(windows)
    gist: Floats = vectors[0] + vectors.mean(axis=0)
    return gist / np.linalg.norm(gist)


def _written(models: QuestionModels, text: str, gist: Floats, openings: Sequence[str], known: str) -> Iterator[str]:
    """Left alone, the writer asks "What is the main idea?", so the text's key words are favoured."""
    central = _ranked(models, dict.fromkeys(_sentences(text)[:8], 0), gist)[0]
    commonest = [word for word, count in Counter(filter(is_content, words(text))).most_common(5) if count > 1]
    favoured = " ".join([*commonest, *filter(is_content, words(central))])
    prompted = models.load(Writer).read(_PROMPT.format(text=" ".join(text.split()[:90])))
    for opening in openings:
        question = prompted.write(opening, 26, favoured).text
        if _is_clean(question) and not added_stems(question, f"{known} {_ASKING_WORDS}"):
            yield question


def _sentences(text: str) -> list[str]:
    """In a chat, a sentence need not start with a capital."""
    return re.split(r"(?<=[.?!]) ", text)


def _is_clean(question: str) -> bool:
    said = stems(question)
    is_whole = _ASKS.match(question) and is_well_formed(question) and stands_alone(question)
    return bool(is_whole) and not _DISAGREES.search(question) and len(set(said)) == len(said) > 1


def _ranked(models: QuestionModels, head_starts: Mapping[str, float], gist: Floats, least: float = -1) -> list[str]:
    """Return the texts that are at least so close to the gist, the closest first."""
    cosines = dict(zip(head_starts, models.encoder.encode(list(head_starts)) @ gist, strict=True))
    return sorted(
        (each for each in cosines if cosines[each] >= least), key=lambda each: -cosines[each] - head_starts[each]
    )


def _without_repeats(models: QuestionModels, questions: list[str]) -> Iterator[str]:
    kept: list[Floats] = []
    for question in questions:
        vector = models.encoder.encode([question])[0]
        if all(vector @ other < _REPEAT_COSINE for other in kept):
            kept.append(vector)
            yield question

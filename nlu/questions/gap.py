"""Write a fill-in-the-blank question."""

from nlu.questions.answers import ranked_phrases, read_back
from nlu.questions.claims import Claim
from nlu.questions.clauses import clause_of
from nlu.questions.context import is_anchored
from nlu.questions.english import capitalised, is_specific, stems, words
from nlu.questions.grounding import gives_away
from nlu.questions.models import QuestionModels
from nlu.questions.passages import plain
from nlu.questions.question import GeneratedQuestion, QuestionKind

BLANK = "_____"
_MOST_WORDS = 24


def gap_question(models: QuestionModels, claim: Claim) -> GeneratedQuestion | None:
    # A caption or a list's item may read like a sentence and be none. A long one may be two run together.
    clause = clause_of(claim.text)
    if not clause or clause.is_advice or clause.rest.count(",") > 1 or len(words(claim.text)) > _MOST_WORDS:
        return None
    for (start, end), score in ranked_phrases(models, claim)[:2]:
        before, answer, after = map(plain, (claim.text[:start], claim.text[start:end], claim.text[end:]))
        if _is_guessable(claim, start, end) and not gives_away(before + after, answer):
            found = read_back(models, f"{before}what{after[:-1]}?", answer, claim)
            if found and found.text.endswith(answer):
                text = (capitalised(before) if claim.text[0] != "`" else before) + BLANK + after
                return GeneratedQuestion(text, answer, QuestionKind.GAP, claim, score)
    return None


def _is_guessable(claim: Claim, start: int, end: int) -> bool:
    """Code or a subject needs more clues than a name or an amount does, and everyday words need the most."""
    answer, rest = claim.text[start:end], claim.text[:start] + claim.text[end:]
    clues, is_subject = len(stems(rest)), not stems(claim.text[:start])
    if is_specific(answer):
        return clues >= (5 if is_subject else 4 if "`" in answer else 2)
    return clues >= 6 and " " in answer and not is_subject and is_anchored(rest, claim.topic)

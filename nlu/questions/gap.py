"""Write a fill-in-the-blank question."""

from nlu.questions.answers import ranked_phrases, read_back
from nlu.questions.claims import Claim
from nlu.questions.clauses import clause_of
from nlu.questions.english import capitalised, is_name, is_number, stems, words
from nlu.questions.models import QuestionModels
from nlu.questions.passages import plain
from nlu.questions.question import GeneratedQuestion, QuestionKind

BLANK = "_____"


def gap_question(models: QuestionModels, claim: Claim) -> GeneratedQuestion | None:
    # A caption or a list's item may read like a sentence and be none.
    if not clause_of(claim.text):
        return None
    for (start, end), score in ranked_phrases(models, claim)[:2]:
        before, answer, after = map(plain, (claim.text[:start], claim.text[start:end], claim.text[end:]))
        if _is_guessable(claim.text[start:end], before + after):
            found = read_back(models, f"{before}what{after[:-1]}?", answer, claim)
            if found and found.text.endswith(answer):
                text = (capitalised(before) if claim.text[0] != "`" else before) + BLANK + after
                return GeneratedQuestion(text, answer, QuestionKind.GAP, claim, score)
    return None


def _is_guessable(answer: str, rest: str) -> bool:
    """Everyday words need more clues than a name or a number does, and one such word alone is too dull."""
    if any(is_name(word) or is_number(word) for word in words(answer)):
        return len(stems(rest)) >= (3 if "`" in answer else 2)
    return len(stems(rest)) >= 4 and len(answer) > 8

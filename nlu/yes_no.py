"""Answer a closed question from a few sentences."""

from nlu.writer import Writer

_PROMPT = "{text}\n\nBased on the text, answer yes or no: {question}"
# The model leans to yes: on CMU S08, balanced accuracy is best with this much taken off.
_LEANING = 1.25


def log_odds_of_yes(writer: Writer, question: str, text: str) -> float:
    yes, no = writer.read(_PROMPT.format(text=text, question=question)).openings("yes", "no")
    return yes - no - _LEANING

"""Write a question whose answer is yes, or one whose answer is no."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from nlu.questions.amounts import other_amounts
from nlu.questions.claims import Claim
from nlu.questions.clauses import Clause, clause_of, inverted, with_did
from nlu.questions.contraries import contraries
from nlu.questions.english import LINKS, NEGATIONS, stems, words
from nlu.questions.models import QuestionModels
from nlu.questions.passages import tidy
from nlu.questions.phrases import phrases
from nlu.questions.question import GeneratedQuestion, QuestionKind
from nlu.writer import Writer
from nlu.yes_no import log_odds_of_yes

_PAIRS = [
    pair.split()
    for pair in """largest smallest, highest lowest, oldest youngest, longest shortest, fastest slowest, best worst,
    larger smaller, higher lower, longer shorter, faster slower, older younger, better worse, easier harder,
    north south, east west, northern southern, eastern western, maximum minimum, most least, enabled disabled,
    increased decreased, optional required, allowed forbidden, supported unsupported, legal illegal, common rare,
    popular unpopular, possible impossible, successful unsuccessful, large small, high low, public private,
    open closed, safe unsafe, included excluded, available unavailable""".split(",")
]
_OPPOSITE = {word: other for pair in _PAIRS for word, other in (pair, pair[::-1])} | {"first": "second"}
# Of "50 smaller species" there may be 50 larger ones too. Only in these places does a word rule out its opposite.
_DECISIVE = re.compile(r"^(?:\w+ly |very )?([a-z]+)(?=$| (?:than|of|by|in|for|on|to) )|(?<!of )\bthe ([a-z]+) ")
_INEXACT = re.compile(
    r"\b(?:about|around|approximately|nearly|almost|roughly|over|under|than|least|most|to|by|until|since|before|after"
    r"|above|below|between|and|within|estimated|as of|if|when)\b",
    re.IGNORECASE,
)
_UNSURE = NEGATIONS | set(
    "may might could would shall some many few several often sometimes perhaps or only various".split()
)
_FEWEST_STEMS = 4
_LEAST_LOG_ODDS = 1.0


def yes_no_question(
    models: QuestionModels, claim: Claim, answer: str, tries_harder: bool = False
) -> GeneratedQuestion | None:
    """`answer` is "yes" or "no". A mix of kinds needs so few "no" that it need not try harder."""
    if not (clause := clause_of(claim.text)) or clause.is_advice:
        return None
    is_denied, rest = clause.rest.startswith("not "), clause.rest.removeprefix("not ")
    said = words(f"{clause.setting} {clause.subject} {clause.verb} {rest}".lower())
    if _UNSURE.intersection(said) or (is_denied and answer == "yes"):
        return None
    if len(stems(claim.text)) + is_denied < _FEWEST_STEMS:
        return None
    clause = replace(clause, rest=rest)
    if answer == "no" and not is_denied:
        further = contraries(models, clause, claim) if tries_harder else ()
        clause = next(chain(_falsified(clause, claim), further), None)
    if clause and tries_harder:
        clause = with_did(models, clause)
    if not clause or not (asked := inverted(models, clause, claim)):
        return None
    text = f"{asked[0].upper()}{asked[1:]}?"
    log_odds = log_odds_of_yes(models.load(Writer), text, tidy(claim.source)) * (1 if answer == "yes" else -1)
    return GeneratedQuestion(text, answer, QuestionKind.YES_NO, claim, log_odds) if log_odds > _LEAST_LOG_ODDS else None


def closed_question(models: QuestionModels, claim: Claim) -> GeneratedQuestion | None:
    """Ask just what the claim says, whichever the answer is."""
    return yes_no_question(models, claim, "no" if re.search(r"not\b|n['’]t\b", claim.text) else "yes")


def _falsified(clause: Clause, claim: Claim) -> Iterator[Clause]:
    """Change one detail to another that cannot hold together with it."""
    # What can be done in three ways can be done in two.
    if clause.verb == "can":
        return
    if not clause.is_event and re.search(r"\b(?:in|on) .*\d{4}", f"{clause.rest} {clause.setting}"):
        return
    if LINKS.isdisjoint(words(clause.rest.replace(" and ", " "))):
        for rest in _changed(clause.rest, claim):
            yield replace(clause, rest=rest)
    if clause.setting.startswith(("in ", "on ")):
        for setting in _changed(clause.setting, claim):
            yield replace(clause, setting=setting)


def _changed(text: str, claim: Claim) -> Iterator[str]:
    for start, end in phrases(text):
        if not _INEXACT.search(" ".join(text[:start].split()[-2:] + text[end:].split()[:1])):
            for other in other_amounts(text[start:end], claim.passage.text)[:1]:
                yield text[:start] + other + text[end:]
    for match in _DECISIVE.finditer(text):
        start, end = match.span(match.lastindex or 0)
        other = _OPPOSITE.get(text[start:end], "")
        if other and other not in claim.source and (match[1] or re.search(r"st$|ern$|mum$", text[start:end])):
            yield text[:start] + other + text[end:]

"""Fit the ranking, the confidence and the threshold to one community's judged questions."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from knowledge.confidence import Calibration
from knowledge.errors import InputError
from knowledge.tables.log import LoggedDecision
from knowledge.weights import Example, Weights

MIN_CASES = 30
_STIFFNESS = 2.0
# They add nothing across communities, but can in one.
_LOCAL_SIGNALS = ("cosine", "words", "answer")
_PRECISION = 0.9
_LOWEST_THRESHOLD = 0.5
# What a wrong answer costs, in right ones. Speaking breaks even at a confidence of 0.8.
_COST_OF_WRONG = 4


@dataclass(frozen=True)
class Case:
    """A question whose best candidate has been judged."""

    text: str
    signals: Mapping[str, float]
    is_right: bool
    candidates: Sequence[Example]
    """All that were retrieved, if it is known which of them are right."""

    @property
    def is_held_back(self) -> bool:
        return zlib.crc32(self.text.encode()) % 3 == 0


@dataclass(frozen=True)
class Result:
    right: int
    wrong: int
    reciprocal_rank: float

    @property
    def worth(self) -> int:
        return self.right - _COST_OF_WRONG * self.wrong


@dataclass(frozen=True)
class Tuning:
    calibration: Calibration
    """The old one, with whichever parts did better replaced."""
    held_back: int
    before: Result
    after: Result


def judged_cases(session: Session, encoder: str) -> list[Case]:
    """Read the log's verdicts. Moderators overrule members, and a tie says nothing."""
    judged = select(LoggedDecision).where(LoggedDecision.verdicts.any(), LoggedDecision.encoder == encoder)
    cases = []
    for decision in session.scalars(judged.options(selectinload(LoggedDecision.verdicts))):
        verdicts = [each for each in decision.verdicts if each.by_moderator] or decision.verdicts
        balance = sum(1 if each.is_right else -1 for each in verdicts)
        if balance and decision.text and _is_about_thread(decision.scores):
            is_right = balance > 0
            candidates = [
                (each["signals"], each["signals"]["cosine"] == decision.scores["cosine"])
                for each in decision.candidates
            ]
            cases.append(Case(decision.text, decision.scores, is_right, candidates if is_right else []))
    return cases


def tune(old: Calibration, cases: Sequence[Case]) -> Tuning:
    """Fit on two thirds of the cases, and keep only what does better on the rest."""
    cases = [case for case in cases if _is_about_thread(case.signals) and old.weights_for(case.signals)]
    learning, held_back = ([case for case in cases if case.is_held_back == wanted] for wanted in (False, True))
    if len(cases) < MIN_CASES or not held_back or len({case.is_right for case in learning}) < 2:
        raise InputError(
            f"Tuning needs at least {MIN_CASES} judged questions, some right and some wrong. "
            f"There are {len(cases)}, of which {sum(case.is_right for case in cases)} right."
        )

    def refitted(weights: Weights) -> Weights:
        examples = [(case.signals, case.is_right) for case in learning if old.weights_for(case.signals) is weights]
        if len({is_right for _, is_right in examples}) < 2:
            return weights
        fits, *others = weights.factors
        return Weights([dict.fromkeys(_LOCAL_SIGNALS, 0.0) | dict(fits), *others]).fitted(examples, _STIFFNESS)

    new = replace(old, verified=refitted(old.verified), unverified=old.unverified and refitted(old.unverified))
    threshold = _threshold(new, learning)
    new = replace(new, threshold=threshold, overheard_threshold=max(threshold, old.overheard_threshold))
    if examples := [example for case in learning for example in case.candidates]:
        new = replace(new, ranking=old.ranking.fitted(examples, _STIFFNESS))

    before, after = _result(old, held_back), _result(new, held_back)
    ranking = new.ranking if after.reciprocal_rank > before.reciprocal_rank else old.ranking
    return Tuning(replace(new if after.worth > before.worth else old, ranking=ranking), len(held_back), before, after)


def _is_about_thread(signals: Mapping[str, float]) -> bool:
    """Facts, documents and statements have signals of their own, and are not tuned."""
    return "word_for_word" in signals


def _threshold(calibration: Calibration, cases: Sequence[Case]) -> float:
    """The confidence at which speaking has been worth most, among those that kept the precision."""
    confidences = np.array([calibration.probability(case.signals) for case in cases])
    order = np.argsort(-confidences)
    right, spoken = np.cumsum([cases[n].is_right for n in order]), np.arange(1, len(cases) + 1)
    allowed = (right >= _PRECISION * spoken) & (confidences[order] >= _LOWEST_THRESHOLD)
    if not allowed.any():
        return calibration.threshold
    worth = np.where(allowed, right - _COST_OF_WRONG * (spoken - right), -np.inf)
    return float(np.floor(100 * confidences[order][worth.argmax()]) / 100)


def _result(calibration: Calibration, cases: Sequence[Case]) -> Result:
    spoken = [case.is_right for case in cases if calibration.probability(case.signals) >= calibration.threshold]
    ranks = []
    for case in cases:
        order = sorted(case.candidates, key=lambda example: -float(calibration.ranking.probability(example[0])))
        ranks += [1 / rank for rank, (_, is_right) in enumerate(order, 1) if is_right][:1]
    return Result(sum(spoken), len(spoken) - sum(spoken), fmean(ranks or [0]))

"""A generated question."""

from dataclasses import dataclass
from enum import StrEnum

from nlu.questions.claims import Claim


class QuestionKind(StrEnum):
    WH = "wh"
    YES_NO = "yes-no"
    GAP = "gap"


@dataclass(frozen=True)
class GeneratedQuestion:
    text: str
    answer: str
    kind: QuestionKind
    claim: Claim
    score: float
    """Higher is better, among questions of one kind."""

    def as_json(self) -> dict[str, str]:
        return {"question": self.text, "answer": self.answer, "kind": self.kind, "source": self.claim.source}

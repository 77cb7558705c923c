"""What Rasa says about a message."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Act(StrEnum):
    QUESTION = "question"
    ANSWER = "answer"
    THANKS = "thanks"
    DID_NOT_HELP = "did_not_help"
    OTHER = "other"


class Form(StrEnum):
    FACTOID = "factoid"
    LIST = "list"
    YES_NO = "yes_no"
    DESCRIPTIVE = "descriptive"


@dataclass(frozen=True)
class Classification:
    """A message's act and, for a question, its Li and Roth answer type ("NUM", "NUM:date") and form."""

    act: Act
    act_probabilities: Mapping[Act, float]
    coarse: str | None = None
    fine: str | None = None
    form: Form | None = None
    social: float = 0.0
    """The part of QUESTION's probability that is for small talk put as a question: "how was your weekend?"."""

    @property
    def seeks_help(self) -> float:
        """The probability that it is a question and not small talk."""
        return self.act_probabilities.get(Act.QUESTION, 0.0) - self.social

    @property
    def is_real_question(self) -> bool:
        return self.act is Act.QUESTION and self.seeks_help >= self.social

    def as_json(self) -> dict[str, str | None]:
        return {"act": self.act, "coarse": self.coarse, "fine": self.fine, "form": self.form}

from sqlalchemy.orm import Session
from knowledge.learning.exchanges import Exchange
from nlu.reuse import ANSWERING


class Ranker:
    @classmethod
    def load(cls, session: Session, encoder_name: str) -> "Ranker":
        return cls()

    def score(self, exchange: Exchange) -> list[float]:
        return [
            r.does(*ANSWERING) * (0.5 if r.speaker == exchange.question.speaker else 0.95) for r in exchange.replies
        ]

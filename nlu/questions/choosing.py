"""Order a text's claims so that the first ones matter most and lie far apart."""

from collections.abc import Iterator, Sequence

import numpy as np

from nlu.encoder import Encoder
from nlu.questions.claims import Claim, claims_in
from nlu.questions.english import is_name, is_number, words
from nlu.questions.passages import Passage, plain

_REPEAT_COSINE = 0.85


class Agenda:
    """Hands out the claims that are still worth asking about."""

    def __init__(self, encoder: Encoder, passages: Sequence[Passage], limit: int) -> None:
        """Of a long text, only `limit` evenly spaced claims are weighed."""
        found = list(claims_in(passages))
        self._claims = found[:: -(-len(found) // limit) or 1]
        vectors = encoder.encode([plain(claim.text) for claim in self._claims])
        self._cosines = vectors @ vectors.T
        self._places = np.linspace(0, 1, len(self._claims))
        centrality = self._cosines.sum(axis=1) / max(1, len(self._claims))
        self._worth = centrality + [clarity(claim) for claim in self._claims] + 0.1 * np.exp(-20 * self._places)
        self._crowding = np.zeros(len(self._claims))

    def best_first(self, vagueness: int) -> Iterator[Claim]:
        """Yield each claim that is just so vague. The order follows what is marked as asked meanwhile."""
        left = np.array([claim.vagueness == vagueness for claim in self._claims], bool)
        while (left := left & np.isfinite(self._crowding)).any():
            best = int(np.where(left, self._worth - self._crowding, -np.inf).argmax())
            left[best] = False
            yield self._claims[best]

    def mark_asked(self, claim: Claim) -> None:
        """Rule out the claim and its repeats, and hold back its neighbours and its like."""
        number = self._claims.index(claim)
        cosines = self._cosines[number]
        closeness = 0.15 * np.exp(-15 * np.abs(self._places - self._places[number])) + 0.3 * (cosines - 0.5).clip(0)
        self._crowding += np.where(cosines > _REPEAT_COSINE, np.inf, closeness)


def clarity(claim: Claim) -> float:
    """Concrete claims of 8 to 16 words that name the topic make the clearest questions."""
    found = words(claim.text)
    is_concrete = any(is_name(word) or is_number(word) for word in found[1:])
    length = max(0, len(found) - 16, 5 * (8 - len(found)))
    return 0.05 * claim.topic.is_named_in(claim.text) + 0.1 * is_concrete - 0.01 * length - 0.03 * found.count(",")

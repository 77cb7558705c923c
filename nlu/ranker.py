"""Read a question together with a text, and say whether the text answers it."""

from collections.abc import Sequence

from nlu.catalog import RANKER
from nlu.runtime import Transformer, prepared, side_by_side

_MAX_TOKENS = 192


class Ranker:
    def __init__(self) -> None:
        self._model = Transformer(prepared(RANKER), _MAX_TOKENS)

    def scores(self, question: str, texts: Sequence[str]) -> list[float]:
        """Return each text's log odds, from about -11 to 11."""
        return side_by_side(lambda text: float(self._model.run(question, text)[0]), texts)

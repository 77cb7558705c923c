"""All phrasings in memory: arrays that only grow, so that a search can go on while more are added."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import simsimd
from numpy.typing import NDArray

from knowledge.index.phrasings import Mask, Phrasings, Rows
from knowledge.index.view import top
from nlu.runtime import Floats

# Up to this many rows are compared exactly. Of more, the signs of the vectors pick a few first: one in 125, or more.
_EXACT_ROWS, _FEWEST_PICKED, _ONE_IN = 16_000, 2000, 125


@dataclass(frozen=True)
class Snapshot:
    phrasings: Phrasings
    alive: Mask
    signs: NDArray[np.uint8]
    postings: tuple[NDArray[np.int64], ...]
    """Sorted runs of numbers whose high bits are a word and whose low 31 bits are a row that has it."""

    def nearest(self, vector: Floats, allowed: Mask, count: int) -> Rows:
        """Nothing here is fitted to the data, so rows that are not allowed cannot sway the result."""
        rows, vectors = np.flatnonzero(allowed), self.phrasings.vectors
        if not rows.size:
            return rows
        if len(rows) > _EXACT_ROWS:
            distances = _compare(_signs(vector[None]), self.signs, rows, "hamming", "bin8").astype(np.intp)
            picked = max(_FEWEST_PICKED, 2 * count, len(rows) // _ONE_IN)
            rows = rows[distances <= np.searchsorted(np.cumsum(np.bincount(distances)), picked)]
        return rows[top(_compare(vector[None].astype(np.float16), vectors, rows, "dot", "float16"), count)]

    def holders(self, word: int) -> Rows:
        first = word << 31
        runs = (run[slice(*run.searchsorted([first, first + 2**31 - 1]))] for run in self.postings)
        return np.concatenate([np.empty(0, np.intp), *(run - first for run in runs)])


class Table:
    def __init__(self) -> None:
        self._columns: dict[str, NDArray[Any]] = {}
        self._postings: list[NDArray[np.int64]] = []

    def add(self, more: Phrasings) -> None:
        first, first_word = (len(self._columns.get(name, ())) for name in ("alive", "words"))
        bounds = more.word_bounds[1:] + first_word if self._columns else more.word_bounds
        columns = {"vectors": more.vectors, "words": more.words, "bounds": bounds, "signs": _signs(more.vectors)}
        for name, values in (columns | more.facts | {"alive": np.ones(len(more), np.bool_)}).items():
            self._columns[name] = _extended(self._columns.get(name, values[:0].copy()), values)
        self._facts = list(more.facts)

        run = more.words.astype(np.int64) << 31 | more.word_rows + first
        # Each run is more than twice the next, so there are few, and a row is seldom sorted again.
        while self._postings and len(self._postings[-1]) <= 2 * len(run):
            run = np.concatenate([self._postings.pop(), run])
        run.sort()
        self._postings.append(run)

    def remove_threads(self, ids: list[int]) -> None:
        self._columns["alive"][np.isin(self._columns["thread"], ids)] = False

    def is_mostly_removed(self) -> bool:
        alive = self._columns["alive"]
        return bool(len(alive) > 2 * np.count_nonzero(alive) + 1000)

    def snapshot(self) -> Snapshot:
        columns = self._columns
        facts = {name: columns[name] for name in self._facts}
        phrasings = Phrasings(facts, columns["vectors"], columns["words"], columns["bounds"])
        return Snapshot(phrasings, columns["alive"].copy(), columns["signs"], tuple(self._postings))


def _extended(values: NDArray[Any], more: NDArray[Any]) -> NDArray[Any]:
    """Return both as the start of a larger buffer, which the next call can fill without copying."""
    buffer, size = values if values.base is None else values.base, len(values) + len(more)
    if size > len(buffer):
        buffer = np.empty((2 * size, *values.shape[1:]), values.dtype)
        buffer[: len(values)] = values
    buffer[len(values) : size] = more
    return buffer[:size]


def _signs(vectors: NDArray[np.floating]) -> NDArray[np.uint8]:
    return np.packbits(np.signbit(vectors), axis=1)


def _compare(one: NDArray[Any], many: NDArray[Any], rows: Rows, metric: Any, dtype: Any) -> Floats:
    """Copying most of the rows out would cost more than comparing all."""
    is_few = len(rows) < len(many) // 4
    scores = np.asarray(simsimd.cdist(one, many[rows] if is_few else many, metric, dtype=dtype, out_dtype="float32"))[0]
    return np.asarray(scores if is_few else scores[rows])

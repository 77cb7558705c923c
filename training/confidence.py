"""Fit the ranking and confidence weights of both encoders, and write knowledge/confidence.json."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

import numpy as np

from knowledge.audience import Audience
from knowledge.confidence import AS_JSON, SHIPPED, Calibration
from knowledge.index.memory import view_of
from knowledge.index.phrasings import Phrasings
from knowledge.index.table import Table
from knowledge.index.view import Lookup
from knowledge.matching import Verify, contenders, verified
from knowledge.retrieval import Candidate, candidates
from knowledge.weights import Example, Weights
from nlu.catalog import ENCODERS
from nlu.encoder import Encoder
from nlu.focus import focus
from nlu.runtime import Floats
from nlu.verifier import Verifier
from nlu.words import word_ids
from training.episodes import Episode, episodes

Encode = Callable[[Sequence[str]], Floats]

FIRST_RANKING = Weights([{"bias": -14, "centre": 17, "asked": 1.2}])
RANKING = [["centre", "vote", "asked", "repeated"]]
# The first factor asks whether this is the entry that fits best, and the second whether it is only a near miss.
_FITS = ["vote", "top_three_margin", "cosine_margin", "asked"]
_NO_CONTRAST = ["other_word", "other_order"]
VERIFIED = [[*_FITS, "verifier"], [*_NO_CONTRAST, "verifier_narrow", "verifier_veto"]]
UNVERIFIED = [_FITS, [*_NO_CONTRAST, "cosine", "breadth"]]
# The episodes are English. Real questions in another language need this too, as LCQMC's dev part shows: with no
# verifier, an entry of few phrasings has to be very close.
VERY_CLOSE = {"bias": -25.5, "cosine": 30.0, "breadth": 10.0}
# Set on the dev parts of the reach benchmark, and on a replay of the Racket channel's 2017.
THRESHOLD, OVERHEARD_THRESHOLD = 0.8, 0.9


def searched(episode: Episode, encode: Encode, ranking: Weights) -> Iterator[tuple[str, list[Candidate], int]]:
    """Yield each query's focused text, its candidates and the right entry, which is -1 if there is none."""
    texts = [focus(text) for text, _ in episode.stored]
    entries = {label: n for n, (_, label) in enumerate(episode.stored)}
    rows, entry_ids = np.arange(len(texts)), np.array([entries[label] for _, label in episode.stored])
    facts = {"phrasing": rows, "entry": entry_ids, "thread": entry_ids if episode.is_faq else rows}
    facts |= {"faq": np.full(len(texts), episode.is_faq), "expires_at": np.full(len(texts), np.inf)}
    words = [word_ids(text) for text in texts]
    table = Table()
    table.add(
        Phrasings(facts, encode(texts).astype(np.float16), np.concatenate(words), np.cumsum([0, *map(len, words)]))
    )
    stored = table.snapshot()

    queries = [focus(text) for text, _ in episode.queries]
    for text, vector, (_, label) in zip(queries, encode(queries), episode.queries, strict=True):
        lookup = Lookup("", vector, word_ids(text), Audience(frozenset()), datetime.now(UTC))
        view = view_of(stored, lookup, stored.alive)
        yield text, candidates(view, lookup.words, view.answered, ranking), entries.get(label, -1)


def ranking_examples(episode: Episode, encode: Encode) -> Iterator[Example]:
    for _, found, right in searched(episode, encode, FIRST_RANKING):
        yield from ((each.signals, each.entry_id == right) for each in found)


def match_examples(episode: Episode, encode: Encode, ranking: Weights, verify: Verify) -> Iterator[Example]:
    phrasings = {n: focus(text) for n, (text, _) in enumerate(episode.stored)}
    for text, found, right in searched(episode, encode, ranking):
        leading = contenders(found)
        for each, signals in zip(leading, verified(text, leading, phrasings, verify), strict=True):
            if "verifier" in signals and not signals["word_for_word"]:
                yield signals, each.entry_id == right


def fit(factors: Sequence[Sequence[str]], examples: Sequence[Example]) -> Weights:
    start = Weights([{"bias": 2.0 * n, **dict.fromkeys(names, 0.0)} for n, names in enumerate(factors)])
    return start.fitted(examples, stiffness=3)


def calibrate(name: str, encode: Encode, verify: Verify, ranking: Weights) -> Calibration:
    examples = []
    for episode in episodes():
        if episode.kind != "travel" or name == "english":
            # The verifier learned from the same writers as the invented communities, and looks too good on them.
            examples += list(match_examples(episode, encode, ranking, verify)) * (
                1 if episode.kind == "community" else 2
            )
    unverified = Weights([*fit(UNVERIFIED, examples).factors, VERY_CLOSE]) if name == "multilingual" else None
    return Calibration(name, ranking, fit(VERIFIED, examples), unverified, THRESHOLD, OVERHEARD_THRESHOLD)


def main(encoders: Mapping[str, Encode], verify: Verify) -> None:
    travel = next(episode for episode in episodes() if episode.kind == "travel")
    ranking = fit(RANKING, list(ranking_examples(travel, encoders["english"])))
    fitted = {name: AS_JSON.dump_python(calibrate(name, encode, verify, ranking)) for name, encode in encoders.items()}
    SHIPPED.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main({name: Encoder(name).encode for name in ENCODERS}, Verifier().log_odds)

"""Fit the ranking and confidence weights of both encoders, and write knowledge/confidence.json."""

import json
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from knowledge.confidence import AS_JSON, SHIPPED, Calibration
from knowledge.index import FACTS, View
from knowledge.matching import Verify, contenders, verified
from knowledge.retrieval import Candidate, Search
from knowledge.weights import Example, Weights
from nlu.encoder import Encoder
from nlu.focus import focus
from nlu.runtime import Floats
from nlu.verifier import Verifier
from nlu.words import word_ids
from training.episodes import Episode, episodes

Encode = Callable[[Sequence[str]], Floats]

BY_COSINE = Weights(-7, {"cosine": 10})
RANKING = ["cosine", "top_three", "vote", "words", "breadth", "asked"]
UNVERIFIED = ["cosine", "cosine_margin", "top_three_margin", "vote", "vote_margin", "breadth"]
VERIFIED = [*UNVERIFIED, "verifier", "verifier_margin"]
# Set on the dev parts of the reach benchmark, and on a replay of the Racket channel's 2017.
THRESHOLD, OVERHEARD_THRESHOLD = 0.8, 0.92


def searched(episode: Episode, encode: Encode, ranking: Weights) -> Iterator[tuple[str, list[Candidate], int]]:
    """Yield each query's focused text, its candidates and the right entry, which is -1 if there is none."""
    texts = [focus(text) for text, _ in episode.stored]
    entries = {label: n for n, (_, label) in enumerate(episode.stored)}
    facts = np.zeros(len(texts), FACTS)
    facts["phrasing"], facts["entry"] = np.arange(len(texts)), [entries[label] for _, label in episode.stored]
    facts["thread"], facts["faq"] = facts["entry" if episode.is_faq else "phrasing"], episode.is_faq
    words = [word_ids(text) for text in texts]
    word_rows = np.repeat(np.arange(len(texts), dtype=np.int32), [len(each) for each in words])
    everything = np.ones(len(texts), bool)
    view = View(facts, encode(texts), np.concatenate(words), word_rows, everything, everything)

    queries = [focus(text) for text, _ in episode.queries]
    for text, vector, (_, label) in zip(queries, encode(queries), episode.queries, strict=True):
        yield text, Search(view, vector, word_ids(text)).candidates(everything, ranking), entries.get(label, -1)


def ranking_examples(episode: Episode, encode: Encode) -> Iterator[Example]:
    for _, candidates, right in searched(episode, encode, BY_COSINE):
        yield from ((each.signals, each.entry_id == right) for each in candidates)


def match_examples(episode: Episode, encode: Encode, ranking: Weights, verify: Verify) -> Iterator[Example]:
    phrasings = {n: focus(text) for n, (text, _) in enumerate(episode.stored)}
    for text, candidates, right in searched(episode, encode, ranking):
        for match in verified(text, contenders(candidates), phrasings, verify):
            if "verifier" in match.signals and not match.signals["word_for_word"]:
                yield match.signals, match.candidate.entry_id == right


def fit(names: Sequence[str], examples: Sequence[Example]) -> Weights:
    return Weights(0, dict.fromkeys(names, 0)).fitted(examples, stiffness=3)


def main() -> None:
    everything, verify = episodes(), Verifier().log_odds
    english = Encoder("english").encode
    ranking = fit(RANKING, list(ranking_examples(everything[-1], english)))
    calibrations = {}
    for name in ("english", "multilingual"):
        encode = Encoder(name).encode
        examples = [example for each in everything for example in match_examples(each, encode, ranking, verify)]
        unverified = fit(UNVERIFIED, examples) if name == "multilingual" else None
        calibration = Calibration(name, ranking, fit(VERIFIED, examples), unverified, THRESHOLD, OVERHEARD_THRESHOLD)
        calibrations[name] = AS_JSON.dump_python(calibration)
    SHIPPED.write_text(json.dumps(calibrations, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

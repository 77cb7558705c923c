"""Time txtai and Haystack. `benchmarks.speed` runs this file with a Python that has them, and reads its JSON.

They keep their defaults, on the product's encoder, with the texts stored.
"""

import json
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ENCODER, CROSS_ENCODER = "sentence-transformers/all-MiniLM-L6-v2", "cross-encoder/nli-deberta-v3-xsmall"
SMALL_CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"


def milliseconds(ask: Callable[[str], object], texts: list[str]) -> list[float]:
    ask("Is the model loaded?")
    times = []
    for text in texts:
        started = time.perf_counter()
        ask(text)
        times.append(1000 * (time.perf_counter() - started))
    return times


def index(folder: Path, task: dict[str, Any]) -> dict[str, float]:
    """Given `vectors`, the texts are not embedded again, and the time means nothing."""
    import numpy as np
    from txtai import Embeddings

    embeddings = Embeddings(path=ENCODER, content=True, gpu=False)
    embeddings.transform("Is the model loaded?")
    if "vectors" in task:
        known = dict(zip(task["texts"], np.load(task["vectors"]), strict=False))
        embeddings.model.encode = lambda texts, *_, **__: np.array([known[text] for text in texts])
    started = time.perf_counter()
    embeddings.index(task["texts"])
    embeddings.save(str(folder))
    return {"seconds": time.perf_counter() - started}


def search(folder: Path, task: dict[str, Any]) -> dict[str, Any]:
    from sentence_transformers import CrossEncoder
    from txtai import Embeddings

    embeddings = Embeddings().load(str(folder))
    times: dict[str, Any] = {"search": milliseconds(lambda text: embeddings.search(text, 10), task["search"])}
    times["megabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    for name in (CROSS_ENCODER, SMALL_CROSS_ENCODER):
        model = CrossEncoder(name)

        def decide(text: str, model: CrossEncoder = model) -> object:
            return model.predict([(text, hit["text"]) for hit in embeddings.search(text, 5)])

        times[name] = {kind: milliseconds(decide, texts) for kind, texts in task["decide"].items()}
    return times


def cold(folder: Path, task: dict[str, Any]) -> object:
    from txtai import Embeddings

    return Embeddings().load(str(folder)).search(task["text"], 1)


def haystack(_: Path, task: dict[str, Any]) -> list[float]:
    import numpy as np
    from haystack import Document
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from sentence_transformers import SentenceTransformer

    store, model = InMemoryDocumentStore(), SentenceTransformer(ENCODER)
    rows = zip(task["texts"], np.load(task["vectors"]), strict=False)
    store.write_documents([Document(content=text, embedding=vector.tolist()) for text, vector in rows])
    return milliseconds(lambda text: store.embedding_retrieval(model.encode(text).tolist(), top_k=10), task["search"])


if __name__ == "__main__":
    step = {each.__name__: each for each in (index, search, cold, haystack)}[sys.argv[1]]
    print(json.dumps(step(Path(sys.argv[2]), json.load(sys.stdin))))

"""The pretrained models that the product runs, each pinned to a revision."""

from dataclasses import dataclass
from pathlib import Path

GRAPHS = Path(__file__).parent / "graphs"


@dataclass(frozen=True)
class Pretrained:
    """Weights on the Hugging Face hub, and the name of the shipped graph that runs them."""

    name: str
    repository: str
    revision: str
    parts: tuple[str, ...] = ("model",)

    @property
    def graphs(self) -> dict[str, Path]:
        """Each part's graph."""
        return {
            part: GRAPHS / (f"{self.name}.onnx" if part == "model" else f"{self.name}-{part}.onnx")
            for part in self.parts
        }

    @property
    def update(self) -> Path:
        """Our fine-tuning, if the file exists: two thin matrices, `up` and `down`, for each weight that it changes."""
        return GRAPHS / f"{self.name}.safetensors"


ENGLISH = Pretrained("english", "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
MULTILINGUAL = Pretrained(
    "multilingual",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
VERIFIER = Pretrained("verifier", "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
RANKER = Pretrained("ranker", "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")
READER = Pretrained("reader", "deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
NAMES = Pretrained("names", "dslim/distilbert-NER", "dfa2838a127384aabb82ed7719e16dab84c42a2a")
WRITER = Pretrained("writer", "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2", ("encoder", "decoder"))

ENCODERS = {model.name: model for model in (ENGLISH, MULTILINGUAL)}
MODELS = (*ENCODERS.values(), VERIFIER, RANKER, READER, NAMES, WRITER)

"""Train the shipped Rasa models: `python -m training.rasa_models [ENCODER…]`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml

from nlu import rasa_environment
from nlu.catalog import ENCODERS, ENGLISH
from nlu.classifier import MODELS, packed, question_vectors
from nlu.encoder import Encoder
from training.rasa_examples import Example, converted_examples


def write_examples(examples: Iterable[Example], file: Path) -> None:
    groups = defaultdict(list)
    for example in examples:
        # Rasa reads "[a](b)" and "[a]{…}" as entities, and "${NAME}" as a variable of the environment.
        text = " ".join(example.text.translate(str.maketrans("[]{}", "()()")).split())
        if text := "".join(filter(str.isprintable, text)).strip():
            metadata = {"weight": example.weight, "type": example.type, "form": example.form and example.form.value}
            groups[example.act.value, *(item for item in metadata.items() if item[1] is not None)].append(f"- {text}\n")
    blocks = [
        {"intent": intent, "metadata": dict(metadata), "examples": "".join(lines)}
        for (intent, *metadata), lines in groups.items()
    ]
    file.write_text(yaml.safe_dump({"version": "3.1", "nlu": blocks}, allow_unicode=True), encoding="utf-8")


def read_examples(folder: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield the text, intent and metadata of each example in Rasa's training files."""
    for file in sorted(folder.glob("*.yml")):
        for block in yaml.safe_load(file.read_bytes())["nlu"]:
            for line in block["examples"].splitlines():
                yield line.removeprefix("- "), block["intent"], block.get("metadata", {})


def train(encoder: Encoder, examples: Iterable[Example], output: Path) -> None:
    """Train on a copy of the Rasa project, to which `examples` and the encoder's vectors are added."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        for name in ("config.yml", "domain.yml"):
            shutil.copy(rasa_environment.PROJECT / name, project)
        shutil.copytree(rasa_environment.PROJECT / "data", project / "data")
        if encoder.name == ENGLISH.name:
            # It cannot read them, and would learn that any unknown word makes a question.
            (project / "data/languages.yml").unlink()
        write_examples(examples, project / "data/converted.yml")

        everything = list(read_examples(project / "data"))
        messages = [text for text, _, metadata in everything if metadata.get("weight") != 0]
        questions = [text for text, _, metadata in everything if "type" in metadata]
        for key, texts, vectors in (
            ("message", messages, encoder.encode(messages)),
            ("question", questions, question_vectors(encoder, questions)),
        ):
            (project / f"{key}_vectors.json").write_text(
                json.dumps(dict(zip(texts, map(packed, vectors), strict=True)))
            )

        command = rasa_environment.command("train", encoder.name, output)
        subprocess.run(command, cwd=project, env={**os.environ, "RASA_MAX_CACHE_SIZE": "0"}, check=True)


if __name__ == "__main__":
    for encoder_name in sys.argv[1:] or ENCODERS:
        train(Encoder(encoder_name), converted_examples(), MODELS)

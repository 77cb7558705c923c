"""Classify a batch of messages for each JSON line on standard input, until that is closed."""

import json
import os
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import UserMessage
from rasa.engine.constants import PLACEHOLDER_MESSAGE
from rasa.engine.loader import load_predict_graph_runner
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.engine.storage.local_model_storage import LocalModelStorage


class Interpreter:
    def __init__(self, archive: Path) -> None:
        with tempfile.TemporaryDirectory() as storage:
            model, self._graph = load_predict_graph_runner(Path(storage), archive, LocalModelStorage, DaskGraphRunner)
        # The graph's last step takes any text that starts with "/" for the name of an intent, so stop short of it.
        self._target = model.predict_schema.nodes[model.nlu_target].needs["messages"]

    def parse(self, batch: list[tuple[str, dict[str, str]]]) -> list[Any]:
        messages = [UserMessage(text, metadata=metadata) for text, metadata in batch]
        parsed = self._graph.run({PLACEHOLDER_MESSAGE: messages}, [self._target])[self._target]
        return [message.as_dict(only_output_properties=True) for message in parsed]


def main(archive: str) -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    interpreter = Interpreter(Path(archive))
    # Members' text arrives from here on, and Rasa puts it in logs, warnings and exceptions.
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    for line in sys.stdin.buffer:
        try:
            reply: dict[str, object] = {"messages": interpreter.parse(json.loads(line))}
        except Exception as error:
            reply = {"error": _without_text(error)}
        print(json.dumps(reply), file=replies, flush=True)


def _without_text(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {place.filename}:{place.lineno}"

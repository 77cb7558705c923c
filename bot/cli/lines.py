"""One text or a file of them in, JSON lines out."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from knowledge.errors import InputError

Batch = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", allow_dash=True, help="Read one text a line (- for standard input), and print JSON lines."
    ),
]


def given_texts(text: str | None, batch: Path | None) -> list[str]:
    """Return the texts. A file's empty lines are kept, so that output line N belongs to input line N."""
    if text is not None and batch is None:
        return [text.encode(errors="replace").decode()]
    if text is not None or batch is None:
        raise InputError("Give either a text or --batch FILE.")
    try:
        data = sys.stdin.buffer.read() if str(batch) == "-" else batch.read_bytes()
        return [line.rstrip("\n") for line in io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data))]
    except OSError as error:
        raise InputError(f"{batch}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{batch} is not UTF-8 text. Save it as UTF-8.") from None


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)

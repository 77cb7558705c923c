"""Attached text files, such as logs, which count as part of a message."""

import json
from pathlib import PurePosixPath

from nlu.secrets import mask_secrets

MAX_BYTES = 1_000_000
KEPT_CHARACTERS = 3000
FETCH_SECONDS = 2.0
"""An event is acknowledged only after its files are read, and Slack waits three seconds."""

_TEXT_SUFFIXES = {".log", ".txt", ".out", ".err", ".json", ".yaml", ".yml", ".toml", ".ini", ".conf", ".md"}


def is_readable(name: str | None, media_type: str | None, size: int | None) -> bool:
    is_text = (media_type or "").startswith("text/") or PurePosixPath(name or "").suffix.lower() in _TEXT_SUFFIXES
    return is_text and 0 < (size or 0) <= MAX_BYTES


def excerpt(data: bytes) -> str | None:
    """Return a file's last lines, where a log has its error, or None if it is not text."""
    text = data.decode(json.detect_encoding(data), "replace")
    if "\0" in text:
        return None
    # Secrets are masked before the cut, which could take away the line that gives one away.
    text = mask_secrets(text[-10 * KEPT_CHARACTERS :])
    text = text.replace("\r\n", "\n").replace("```", "'''").rstrip()
    if len(text) > KEPT_CHARACTERS:
        text = text[-KEPT_CHARACTERS:].split("\n", 1)[-1]
    return text or None

"""Read JSON files of any size, as exporters really write them."""

import codecs
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, BinaryIO

import ijson

from knowledge.importers.files import MAX_DEPTH, InputFile

Event = tuple[str, Any]

# An escaped backslash and a whole surrogate pair are matched so that they are passed over.
_ESCAPE = re.compile(rb"\\(?:\\|ud[89ab]..\\ud[c-f]..|x(?P<control>[0-9a-f]{2})|(?P<half>ud[89a-f]..))", re.IGNORECASE)
_LONGEST_ESCAPE = 12
_MAX_OUTLINE = 10_000_000
_OPENING, _CLOSING = ("start_map", "start_array"), ("end_map", "end_array")


def items(file: InputFile, prefix: str) -> Iterator[Any]:
    """Yield the values at an ijson prefix, such as "messages.item"."""
    yield from ijson.items(ijson.parse(_events(file)), prefix)


def outline(file: InputFile) -> Any:
    """Return the whole document, with each list of "messages" replaced by its length."""
    status = file.path.stat()
    return _outline(file, status.st_mtime_ns, status.st_size)


def has_keys(file: InputFile, *keys: str) -> bool:
    return file.suffix == ".json" and isinstance(document := outline(file), dict) and document.keys() >= set(keys)


@lru_cache(maxsize=1)
def _outline(file: InputFile, *_version: int) -> Any:
    builder, events, previous = ijson.ObjectBuilder(), _events(file), None
    for number, event in enumerate(events):
        if number > _MAX_OUTLINE:
            raise file.error(f"holds over {_MAX_OUTLINE:,} values besides its messages, which is the limit. Split it.")
        if previous == ("map_key", "messages") and event[0] == "start_array":
            builder.event("number", _count_items(events))
        else:
            builder.event(*event)
        previous = event
    return builder.value


def _count_items(events: Iterator[Event]) -> int:
    count = depth = 0
    for kind, _ in events:
        if kind in _CLOSING:
            if (depth := depth - 1) < 0:
                break
        else:
            count += depth == 0
            depth += kind in _OPENING
    return count


def _events(file: InputFile) -> Iterator[Event]:
    depth = 0
    with file.reading("JSON"), file.path.open("rb") as raw:
        start = raw.read(len(codecs.BOM_UTF8))
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise ValueError("it is UTF-16. Save it as UTF-8")
        raw.seek(len(start) if start == codecs.BOM_UTF8 else 0)
        try:
            for event in ijson.basic_parse(_Repaired(raw)):
                if event[0] in _OPENING:
                    if (depth := depth + 1) > MAX_DEPTH:
                        raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
                elif event[0] in _CLOSING:
                    depth -= 1
                yield event
        except ijson.JSONError as error:
            message = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
            cause, near = (*message.splitlines(), "")[:2]
            if "EOF" in cause:
                raise ValueError("it is cut short. Export or copy it again") from error
            raise ValueError(f"{cause.rstrip('.')}, near {near.strip()!r}") from error


class _Repaired:
    """Telegram writes control characters as `\\xNN`, and Slack cuts previews in the middle of an emoji."""

    def __init__(self, raw: BinaryIO) -> None:
        self._raw = raw

    def read(self, size: int) -> bytes:
        chunk = bytearray(self._raw.read(size))
        while b"\\" in chunk[-_LONGEST_ESCAPE:] and (more := self._raw.read(_LONGEST_ESCAPE)):
            chunk += more
        return _ESCAPE.sub(_repair, bytes(chunk))


def _repair(escape: re.Match[bytes]) -> bytes:
    if escape["control"]:
        return rb"\u00" + escape["control"]
    return rb"\ufffd" if escape["half"] else escape[0]

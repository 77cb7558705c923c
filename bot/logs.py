"""Logs that hold neither members' text nor secrets."""

import errno
import logging
import sqlite3
import traceback
from pathlib import Path
from typing import Any

from nlu.secrets import mask_secrets


def trace(error: BaseException) -> str:
    """Say what went wrong and where. An exception's message is left out, because it may quote a member."""
    frames = traceback.extract_tb(error.__traceback__)
    places = (f"{Path(each.filename).name}:{each.lineno} {each.name}" for each in reversed(frames))
    return " in ".join((type(error).__name__, *places))


def storage_fault(error: BaseException) -> BaseException | None:
    """Return the cause if it is a full, failing or locked disk, for which no message is to blame."""
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.OperationalError):
        return cause if cause.sqlite_errorcode != sqlite3.SQLITE_ERROR else None
    return cause if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT) else None


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return mask_secrets(super().format(record))

    def formatException(self, ei: Any) -> str:
        return trace(ei[1]) if ei[1] else ""


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)

"""Logs that hold neither members' text nor secrets."""

import errno
import logging
import sqlite3
import traceback
from pathlib import Path
from typing import Any, Literal

from pydantic import Field
from sqlalchemy.exc import DBAPIError, OperationalError

from bot.settings import SettingsGroup
from nlu.secrets import mask_secrets

# PostgreSQL's classes of errors: connection, deadlock, resources, locks, shutdown, input and output.
_SERVER_FAULTS = ("08", "40", "53", "55", "57", "58")


class LogSettings(SettingsGroup):
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="How much the log says. No level shows members' text."
    )


def trace(error: BaseException) -> str:
    """Say what went wrong and where. An exception's message is left out, because it may quote a member."""
    frames = traceback.extract_tb(error.__traceback__)
    places = (f"{Path(each.filename).name}:{each.lineno} {each.name}" for each in reversed(frames))
    return " in ".join((type(error).__name__, *places))


def storage_fault(error: BaseException) -> BaseException | None:
    """Return the cause if it is a full, failing or locked disk, or a lost server: no message is to blame for those."""
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.OperationalError):
        return cause if cause.sqlite_errorcode != sqlite3.SQLITE_ERROR else None
    if isinstance(error, DBAPIError) and not isinstance(cause, sqlite3.Error):
        is_unreachable = error.connection_invalidated or (isinstance(error, OperationalError) and not error.statement)
        return cause if is_unreachable or (getattr(cause, "sqlstate", None) or "")[:2] in _SERVER_FAULTS else None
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
    # Libraries stay at warnings: below that, they quote messages.
    level = LogSettings.load().log_level.upper()
    for package in ("actions", "bot", "knowledge", "nlu"):
        logging.getLogger(package).setLevel(level)

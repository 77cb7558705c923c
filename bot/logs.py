"""Logs that hold neither members' text nor secrets."""

import logging
import traceback
from typing import Any

from nlu.secrets import mask_secrets


def trace(error: BaseException) -> str:
    """Say what went wrong and where. An exception's message is left out, because it may quote a member."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()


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

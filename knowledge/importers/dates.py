"""Read dates: an exporter's, and those that people type."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

_NUMERIC = re.compile(r"(?<![\d/.-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_DEFAULTS = (datetime(1904, 1, 1, tzinfo=UTC), datetime(1908, 3, 3, tzinfo=UTC))


def iso_moment(text: str | None) -> datetime | None:
    if not text:
        return None
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or UTC)


class TypedDates:
    """One file's dates. Any of them, such as 25/03/2024, can show whether days or months come first."""

    def __init__(self, texts: Iterable[str]) -> None:
        numeric = filter(None, map(_NUMERIC.search, texts))
        self._orders = {int(each[1]) > 12 for each in numeric if (int(each[1]) > 12) != (int(each[3]) > 12)}

    def read(self, text: str) -> datetime | None:
        """Return None for what is not a whole date, and raise ValueError for what could be two."""
        if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", text):
            return _SPREADSHEET_EPOCH + timedelta(days=float(text))
        if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", text):
            return datetime.fromtimestamp(int(text[:10]), UTC)
        day_first = self._is_day_first(text)
        with suppress(ValueError, OverflowError):
            # dateutil fills in what is missing, so a partial date differs with the default.
            one, other = (
                parser.parse(_dashed(text), default=each, dayfirst=day_first, ignoretz=True) for each in _DEFAULTS
            )
            return one.replace(tzinfo=UTC) if one == other else None
        return None

    def _is_day_first(self, text: str) -> bool:
        numeric = _NUMERIC.search(text)
        if numeric is None:
            return False
        first, second = int(numeric[1]), int(numeric[3])
        if first == second or max(first, second) > 12:
            return first > 12
        if len(self._orders) == 1:
            return True in self._orders
        if numeric[2] == "." and not self._orders:
            return True
        raise ValueError(f"the date {text!r} could have the day or the month first. Write dates as YYYY-MM-DD")


def _dashed(text: str) -> str:
    return re.sub(r"(\d{4})\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日일]", r"\1-\2-\3", text)

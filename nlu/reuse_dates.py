"""Find when a promise falls due."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from nlu.language import is_english

_UNDATED = timedelta(days=30)
# "Tomorrow" in another language cannot be told from "some day".
_UNREADABLE = timedelta(days=1)

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = "january february march april may june july august september october november december".split()
_DAYS = {
    "minute": 1,
    "hour": 1,
    "day": 1,
    "week": 7,
    "weekend": 7,
    "sprint": 14,
    "month": 30,
    "quarter": 91,
    "year": 365,
}
_COUNTS = {"a": 1, "an": 1, "one": 1, "this": 1, "of the": 1, "of": 1, "next": 2, "two": 2, "couple of": 2, "couple": 2}
_COUNTS |= {"three": 3, "few": 3, "four": 4}

_ISO = re.compile(r"(20\d\d)[-/年](\d\d?)[-/月](\d\d?)")
_SOON = re.compile(r"\b(?:today|tonight|shortly|eod|this (?:morning|afternoon|evening))\b")
_SPAN = re.compile(rf"\b(\d{{1,2}}|{'|'.join(_COUNTS)}) ({'|'.join(_DAYS)})s?\b")
_WEEKDAY = re.compile(rf"\b({'|'.join(_WEEKDAYS)})\b")
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_MONTH = re.compile(
    rf"\b(?:{_DAY} (?:of )?|(?:in|by|on|for|of|until|early|late|mid)[ -])({'|'.join(_MONTHS)})\b(?: {_DAY}\b)?"
)
_QUARTER = re.compile(r"\bq([1-4])\b")


def due_date(text: str, written_at: datetime) -> datetime:
    """Return the end of the time that the text names: "next week", "on Friday", "in March"."""
    if match := _ISO.search(text):
        with suppress(ValueError):
            return written_at.replace(int(match[1]), int(match[2]), int(match[3])) + timedelta(days=1)
    if not is_english(text):
        return written_at + _UNREADABLE
    text = text.lower()
    if "tomorrow" in text or _SOON.search(text):
        return written_at + timedelta(days=1 + ("tomorrow" in text))
    if match := _MONTH.search(text):
        return _next(written_at, _MONTHS.index(match[2]) + 1, int(match[1] or match[3] or 31))
    if match := _WEEKDAY.search(text):
        return written_at + timedelta(days=(_WEEKDAYS.index(match[1]) - written_at.weekday()) % 7 + 1)
    if match := _SPAN.search(text):
        count = _COUNTS.get(match[1]) or int(match[1])
        return written_at + timedelta(days=1 if match[2] in ("minute", "hour") else count * _DAYS[match[2]])
    if match := _QUARTER.search(text):
        return _next(written_at, 3 * int(match[1]), 31)
    return written_at + _UNDATED


def _next(after: datetime, month: int, day: int) -> datetime:
    due = after + relativedelta(month=month, day=day, days=1)
    return due if due > after else due + relativedelta(years=1)

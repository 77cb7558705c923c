"""Tell whether some words can be the kind of answer that a question wants."""

import re

_DATE = re.compile(
    r"""\b(?:(?:1\d|20)\d\ds?|\d\d?(?:st|nd|rd|th|\ ?[ap]\.?m|[:./-]\d\d)|\d+\ (?:AD|BCE?|CE)
    |jan(?:uary)?|feb(?:ruary)?|march|april|(?-i:May)|june|july|aug(?:ust)?|sept(?:ember)?|oct(?:ober)?
    |nov(?:ember)?|dec(?:ember)?|(?:mon|tues|wednes|thurs|fri|satur|sun|week|to)days?
    |century|noon|midnight|daily|weekly|monthly|ago|spring|summer|autumn|winter)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(
    r"""\d[\d,.]*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six)ty
    |(?:seven|eigh|nine)ty|hundreds?|thousands?|[mb]illions?|dozens?|half|third|quarter|once|twice)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NAME = re.compile(r"(?<![\w'])(?!(?:The|A|An|In|It|This|He|She|They)\b)[A-ZÀ-Þ][\w'-]+|@\w+")
_PLACE = re.compile(
    r"(?:(?<=\bin )|(?<=\bat )|(?<=\bof )|(?<=\bnear )|(?<=\bfrom )|(?<=, )|(?<=\bthe )|^)[A-ZÀ-Þ][\w'-]+"
)
# The fine type goes before the coarse one.
_PATTERNS = {"NUM:date": _DATE, "NUM": _NUMBER, "HUM:desc": None, "HUM:title": None, "HUM": _NAME, "LOC": _PLACE}


def fit(fine_type: str | None, text: str, question: str) -> float:
    """Return 1 if it has the wanted date, number, name or place, other than the question's own, and otherwise -1.

    Where anything could be the answer, return 0.
    """
    pattern = _PATTERNS.get(fine_type or "", _PATTERNS.get((fine_type or "").partition(":")[0]))
    if pattern is None:
        return 0.0
    asked = question.casefold()
    return 1.0 if any(found.casefold() not in asked for found in pattern.findall(text)) else -1.0

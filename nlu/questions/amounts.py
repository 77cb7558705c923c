"""Make up amounts and dates that could be taken for a true one."""

import random
import re

from nlu.questions.english import MONTHS, NUMBER_WORDS, WEEKDAYS, words

_AMOUNT = re.compile(
    rf"(?<![\w.,:/-])(?:\d\d?:\d\d|\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d+)?|{'|'.join(NUMBER_WORDS)})(?![\w/-]|[.:]\d)"
)
# The number in "Python 3" is part of a name.
_MEASURE = re.compile(rf"[$€£]?\d|[a-z]+\b|(?:{'|'.join(MONTHS)}).* \d{{4}}")


def other_amounts(phrase: str, text: str) -> list[str]:
    """Return the phrase with its last number, or its day or month, changed to ones that the text does not have."""
    numbers = list(_AMOUNT.finditer(phrase)) if _MEASURE.match(phrase) else []
    if calendar := next((names for names in (WEEKDAYS, MONTHS) if phrase in names), None):
        others = [name for name in calendar if name not in text]
    elif numbers:
        start, end = numbers[-1].span()
        near = dict.fromkeys(_near(phrase[start:end], phrase)).keys() - {phrase[start:end], *words(text)}
        others = sorted(phrase[:start] + each + phrase[end:] for each in near)
    else:
        return []
    random.Random(phrase).shuffle(others)
    return others


def _near(number: str, phrase: str) -> list[str]:
    if number in NUMBER_WORDS:
        place = NUMBER_WORDS.index(number)
        return NUMBER_WORDS[max(0, place - 3) : place + 4]
    if clock := re.fullmatch(r"(\d\d?)(:\d\d)", number) or re.match(r"(\d\d?)() ?[ap]m\b", phrase):
        hours = [int(clock[1]) + shift for shift in (-2, -1, 1, 2)]
        return [f"{hour}{clock[2]}" for hour in hours if 0 < hour <= (23 if clock[2] else 11)]
    if re.fullmatch(r"1\d{3}|20\d\d", number) and re.search(rf"{number}(?: AD| BC| BCE)?$", phrase):
        return [str(int(number) + years) for years in (-11, -7, -4, -2, 3, 5, 9) if years < 0 or int(number) < 2010]
    value, decimals = float(number.replace(",", "")), len(number.partition(".")[2])
    zeros = 0 if decimals else min(len(plain := number.replace(",", "")) - len(plain.rstrip("0")), len(plain) - 2)
    most = 100 if re.search("%|percent", phrase) else 28 if re.search(r"\d [A-Z][a-z]", phrase) else float("inf")
    rounded = [round(value * factor, decimals or -max(0, zeros)) for factor in (0.3, 0.5, 0.7, 1.5, 2, 3)]
    # One would need a singular unit, and any other number a plural.
    spelling = f"{',' * (',' in number)}.{decimals}f"
    return [format(each, spelling) for each in rounded if 0 < each <= most and 1 not in (each, value)]

"""Tell English from other languages."""

from collections.abc import Iterable


def is_english(text: str) -> bool:
    letters = [character for character in text if character.isalpha()]
    return sum(letter.isascii() for letter in letters) >= 0.9 * len(letters)


def mostly_english(texts: Iterable[str]) -> bool:
    verdicts = [is_english(text) for text in texts]
    return sum(verdicts) >= 0.7 * len(verdicts)

"""Small differences in wording that often change a question, in any language."""

import re
from difflib import SequenceMatcher

from nlu.words import is_unspaced, split_words

_INTERCHANGEABLE = frozenset("a am an any are can could do does i is me my one our s should the we would you".split())


def contrasts(text: str, other: str) -> dict[str, float]:
    """Tell whether a word was swapped for another, or words changed places.

    Each is 0 if not, and otherwise nearer to -1 the more alike the texts are apart from that.
    """
    if is_unspaced(text):
        return _by_characters(text, other)
    ours, theirs = ([word for word in split_words(each) if word not in _INTERCHANGEABLE] for each in (text, other))
    shared = set(ours) & set(theirs)
    alike = len(shared) / max(1, len({*ours, *theirs}))
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    replaced = [(ours[a:b], theirs[c:d]) for kind, a, b, c, d in edits if kind == "replace"]
    is_swapped = any(
        shared.isdisjoint(new) and not _is_respelled(" ".join(new), " ".join(old)) for new, old in replaced
    )
    in_order = sum(end - start for kind, start, end, _, _ in edits if kind == "equal")
    is_moved = len(shared) - in_order >= 2
    return {"other_word": -alike * is_swapped, "other_order": -alike * is_moved}


def _by_characters(text: str, other: str) -> dict[str, float]:
    """Where words cannot be told apart, only a change that stands alone says something."""
    ours, theirs = ("".join(filter(str.isalnum, whole.casefold())) for whole in (text, other))
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    is_swapped = [kind for kind, *_ in matcher.get_opcodes() if kind != "equal"] == ["replace"]
    # Putting the topic first rotates a stretch of characters. Turning "A to B" round does not.
    stretch = slice(_shared_start(ours, theirs), len(ours) - _shared_start(ours[::-1], theirs[::-1]))
    is_moved = sorted(ours) == sorted(theirs) and ours[stretch] not in 2 * theirs[stretch]
    return {"other_word": -matcher.ratio() * is_swapped, "other_order": -float(is_moved)}


def _is_respelled(word: str, other: str) -> bool:
    """A slip of the finger or another ending, but not "encode" for "decode" nor one number for another."""
    if not (word + other).replace(" ", "").isalpha() or min(len(word), len(other)) < 4:
        return False
    start, end = _shared_start(word, other), _shared_start(word[::-1], other[::-1])
    differing = max(len(word), len(other)) - start - end
    return differing <= 1 or (differing == 2 and sorted(word) == sorted(other)) or (start >= 4 and differing <= 3)


def _shared_start(word: str, other: str) -> int:
    return next((n for n, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), min(len(word), len(other)))


def has_same_numbers(text: str, other: str) -> bool:
    return re.findall(r"\d+", text) == re.findall(r"\d+", other)

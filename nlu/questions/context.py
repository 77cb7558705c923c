"""Tell whether a sentence or a question can be understood away from its text."""

import re

from nlu.questions.english import POINTERS, is_content, is_name, is_number, is_past, stems, words
from nlu.questions.passages import Topic

_LEANS_BACK = re.compile(
    r"""\b(?:then|later|earlier|afterwards?|again|soon|now|subsequent(?:ly)?|ensuing|resulting)\b  # on what happened
    | \bin\ total\b | \ball\ (?:two|three|four|five)\ (?:can|are|is|have|will)\b
    | \bthat\ (?:year|time|day|case|way)\b | \b(?:was|were)\ \w+ing\b
    | \b(?:another|others?|else|otherwise|additional|remaining|further|too|either)\b  # on what was named
    | \b(?:such(?!\ as)|instead(?!\ of)|similar(?!\ to)|likewise|similarly|respectively)\b
    | \bthe\ (?:two|three|old|new|next|last)\b | \bthe\ \w+est[,.] | (?:\d|\b(?:two|three|four|five))\ more\b
    | ^(?:one|each|some|many|most|all)\ (?:is|are|was|were|ha\w+)\b | \bboth\ (?!.*\b(?:and|as)\b)
    | \b(?:it|they|he|she|that)['’] | ^that\b | \bthat[.?] | (?<=\w\ )there\b(?!\ (?:is|are|w))
    | ^(?:if|when)\ (?:\w+,|set|\w+ed\b)
    | \b(?:example|instance|follows|given|shown)\b | \b(?:above|below)\b(?!\ \W?\d)  # on the page
    """,
    re.IGNORECASE | re.VERBOSE,
)
_IDENTIFYING = re.compile(r"\w{3,}est|first|only|default|current|world|earth|sun|public|user|command")


def stands_alone(text: str) -> bool:
    """A pronoun is allowed where a word before it says who or what is meant."""
    explained = {"US"}
    for word in words(text):
        if word.lower() in POINTERS and word not in explained:
            return False
        if is_name(word):
            explained |= {"his", "her", "its", "their"}
        elif is_content(word) and word.endswith("s"):
            explained |= {"their", "them"}
    return not _LEANS_BACK.search(text)


def is_anchored(text: str, topic: Topic) -> bool:
    """Whether it has the topic, a name, code or a figure. The first word's capital does not count."""
    found = words(text[0].lower() + text[1:])
    return topic.is_named_in(text) or any(is_name(word) or re.search(r"\d", word) for word in found)


def vagueness(text: str, topic: Topic) -> int:
    """Count the things that it calls "the …" without saying which. The writer's "we" counts too.

    So does a short text with nothing to tie it to a subject, such as "Lines can start with a comment".
    """
    count = len(re.findall(r"\b[Ww]e\b", text)) + (not is_anchored(text, topic) and len(stems(text)) < 6)
    for match in re.finditer(r"\b[Tt]he ", text):
        following = [*words(text[match.end() :]), "."]
        size = next(n for n, word in enumerate(following) if not is_content(word) or (n and is_past(word)))
        phrase = following[: min(size, 3)]
        count += not (
            following[size] in ("of", "that", "between", "most", "only")
            or any(is_number(word) or _IDENTIFYING.fullmatch(word) for word in phrase)
            # "The Empire" says no more than "the empire".
            or any(is_name(word) and (size > 1 or not topic.vocabulary[word.lower()]) for word in phrase)
            or topic.is_named_in(" ".join(phrase))
        )
    return count

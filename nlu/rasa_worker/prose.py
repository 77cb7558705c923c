"""Find a message's sentences and words, and the clause that asks."""

import re
import unicodedata

WH_WORDS = frozenset({"what", "whats", "which", "who", "whom", "whose", "when", "where", "why", "how"})
BE = frozenset({"am", "is", "s", "are", "was", "were"})
AUXILIARIES = BE | {"do", "does", "did", "has", "have", "had", "can", "could", "will", "would", "should", "may", "must"}

_END_LENGTH = 700
_NOT_PROSE = {
    "CODE": re.compile(r"```.*?(?:```|$)|`[^`\n]+`", re.DOTALL),
    "LINK": re.compile(r"https?://\S*[^\s?.,!)]"),
    " ": re.compile(r"(?<!\w)@\w+[:,]?|:[a-z_]+:|^>.*\n", re.MULTILINE),
}
# Chinese and Japanese are written without spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[^\W\u3040-\u30ff\u3400-\u9fff]+|[^\s']")
_SENTENCE_END = re.compile(r"(?<=[?!])\s+(?=\w)|(?<=[^\W\dA-Z]{3}\.)\s+|(?<=。)|\n")
_WH, _AUXILIARY = "|".join(sorted(WH_WORDS)), "|".join(sorted(AUXILIARIES - {"s"}))
_OPENER = rf"(?:{_WH}|{_AUXILIARY})\b"
_OPENS = re.compile(_OPENER, re.IGNORECASE)
_LEAD_IN = re.compile(
    rf".{{0,60}}?\b(?:knows?|tell me|explain|wonder|wondering|idea) (?=(?:{_WH}|if|whether)\b)", re.IGNORECASE
)
_PREAMBLE = re.compile(rf"(?!{_OPENER}).*?[,:.] (?={_OPENER})", re.IGNORECASE)
_QUESTION_ORDER = re.compile(
    rf"""(?:^\W*|[,.:!-]\s+)(?:(?:hi|hey|hello|lol|oh|ok|so|and|but|well)\W+)*(?:
        (?:what|who|where|when|why|how)(?:'?s|\ (?:{_AUXILIARY}|r|to|many|much|long|come))
        |(?:is|are|r|was|does|did|has|can|could|will|would|should)\ (?:i|you|u|we|s?he|it|they|there|th(?:is|at))
        |(?:do|have)\ (?:i|you|u|we|they)
        |(?:(?:{_AUXILIARY})\ )?any\ ?(?:one|body|ideas?)|(?:{_AUXILIARY})\ some(?:one|body)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def sentences(text: str) -> list[str]:
    """Return at least one sentence. Code and links become one word each, and of a long text only the ends are read."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("؟", "?")
    for replacement, pattern in _NOT_PROSE.items():
        text = pattern.sub(replacement, text)
    if len(text) > 2 * _END_LENGTH:
        text = f"{text[:_END_LENGTH]}\n{text[-_END_LENGTH:]}"
    return [part.strip() for part in _SENTENCE_END.split(text) if part.strip()] or [""]


def words(sentence: str) -> list[str]:
    """Return at least one word or mark."""
    return _WORD.findall(re.sub(r"\d+", "0", sentence)) or [""]


def has_question_order(sentence: str) -> bool:
    """Whether a clause of it opens as an English question does: "how do", "is there", "anyone"."""
    return bool(_QUESTION_ORDER.search(sentence))


def asking_clause(text: str) -> str:
    """Return "when the pool opens?" for "Hi all! Does anyone know when the pool opens? Thanks."."""
    clauses = (_without_lead_in(sentence) for sentence in sentences(text))
    return max(clauses, key=lambda clause: ("?" in clause) + bool(_OPENS.match(clause)) + min(len(clause), 20) / 15)


def _without_lead_in(sentence: str) -> str:
    lead_in = _LEAD_IN.match(sentence) or _PREAMBLE.match(sentence)
    return sentence[lead_in.end() :] if lead_in else sentence

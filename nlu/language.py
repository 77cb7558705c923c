"""Tell English from other languages."""

import re

_ENGLISH_WORD = re.compile(r"\b(?:the|how|what|where|when|why|which|does|with|this|that|you|have|and|from)\b")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
# Short English is often likelier as some other language, by a little: "java to kotlin auto".
_LOG_ODDS_OF_FOREIGN = 22


def is_english(text: str) -> bool:
    """Whether an English model can read it. Names, codes and other text of no clear language count as English."""
    text = text[:1000].lower()
    if len(_OTHER_SCRIPT.findall(text)) > 0.1 * len(text):
        return False
    if len(text) < 8 or len(_ENGLISH_WORD.findall(text)) > len(text) // 200:
        return True
    # Loading it takes half a second, which most English questions never need.
    import py3langid

    log_odds = dict(py3langid.rank(text))
    return bool(max(log_odds.values()) - log_odds["en"] < _LOG_ODDS_OF_FOREIGN)

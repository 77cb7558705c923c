"""Small edits to a question that change its meaning, and small edits that do not."""

import random
import re

_RIVALS = [
    group.split("/")
    for group in """enable/disable add/remove install/uninstall start/stop increase/decrease upload/download
    import/export open/close lock/unlock show/hide join/leave buy/sell send/receive connect/disconnect block/unblock
    upgrade/downgrade encrypt/decrypt create/delete deposit/withdraw before/after minimum/maximum first/last
    with/without public/private subscribe/unsubscribe mute/unmute raise/lower pause/resume book/cancel push/pull
    read/write local/remote earliest/latest more/less arrive/depart allow/prevent Windows/macOS/Linux/Android/iOS
    Chrome/Firefox/Safari Postgres/MySQL/SQLite/MongoDB Python/Java/Rust/Ruby CSV/JSON/PDF/XML AWS/Azure/GCP
    dog/cat/rabbit phone/laptop/tablet email/username/password daily/weekly/monthly""".split()
]
_SYNONYMS = [
    group.split("/")
    for group in (
        "How do I/How can I/How to/What's the way to/How would I/Any idea how to/I need to/Does anyone know how to",
        "Can I/Is it possible to/Am I able to/Is there a way to/Could I",
        "What is/What's/Can someone tell me/Does anyone know",
        "Where can I/Where do I/Where should I",
        "Why does/How come/Any idea why",
        "Do I need/Will I need/Is it necessary to have",
        *"enable/turn on/activate;disable/turn off/switch off;remove/delete/get rid of;change/update/modify".split(";"),
        *"get/obtain;buy/purchase;set up/configure;fix/solve;create/make;start/begin;see/view/check;my/the".split(";"),
    )
]
_DIRECTION = re.compile(r"\bfrom ((?:\w+ ){0,2}\w+) (to|into) ((?:(?:the|a|an|my|our) )?\w+)")


def _replaced(text: str, groups: list[list[str]]) -> list[str]:
    edits = []
    for group in groups:
        if found := re.search(rf"\b(?:{'|'.join(map(re.escape, group))})\b", text):
            other = random.choice([each for each in group if each != found.group()])
            edits.append(text[: found.start()] + other + text[found.end() :])
    return edits


def changed_meaning(text: str) -> str | None:
    """Swap the direction, or else change a number or turn a word into its opposite or rival."""
    if _DIRECTION.search(text):
        return _DIRECTION.sub(r"from \3 \2 \1", text, count=1)
    renumbered = re.sub(r"\d+(?!.*\d)", lambda number: str(int(number.group()) + random.randint(1, 3)), text)
    edits = [edit for edit in (renumbered, *_replaced(text, _RIVALS)) if edit != text]
    return random.choice(edits) if edits else None


def same_meaning(text: str) -> str:
    for _ in range(2):
        text = random.choice(_replaced(text, _SYNONYMS) or [text])
    return text

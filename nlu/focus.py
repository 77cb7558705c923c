"""Cut a chat message down to what it asks."""

import re

from nlu.words import split_words

_CODE_BLOCK = re.compile(r"```(?:\w+\n)?(.*?)(?:```|\Z)", re.DOTALL)
_ERROR = re.compile(
    r"error|exception|fatal|panic|fail(?:ed|ure)|denied|refused|timed? ?out|not found|cannot|can't|could not|unable to",
    re.IGNORECASE,
)
_LOG_PREFIX = re.compile(r"^\W{0,2}(?:(?:\d{4}[-/]\d\d[-/]\d\d[T ]?|\d\d:\d\d:\d\d[\d.,:+Z]*)\W{0,3})+")
_LOG_LINE = re.compile(
    r'\s*(?:at [\w.$/<>]+ ?\(|File "|Traceback \(|\w+(?:Error|Exception): '
    r"|\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b)"
)
_URL = re.compile(r"\(?https?://(?:www\.)?([^\s)?#]+)(?:[?#][^\s)]+)?\)?")
_EMOJI = re.compile(r"(?<!\S)(?::[a-z_+][a-z_\d+-]*:)+(?!\w)")
# Within a sentence it may be the subject: "What does @property do?"
_ADDRESSING = re.compile(r"^\s*(?:@[\w.-]+[,:]?\s*)+|(?:(?<=[.?!,])|\bcc:?)(?: {1,3}@[\w.-]+){1,20}\s*$")
_GREETING = re.compile(
    r"""^(?:\W*(?:(?:hi+|hey+|hello+|hiya|howdy|greetings|dear|good\ (?:morning|afternoon|evening|day))\b(?!\ world)
        (?:[ ,]+(?:there|all|everyone|everybody|guys|folks|team|friends|people|community|sir)\b)*
        |(?:just\ )?(?:a\ |one\ )?(?:quick|noob|newbie|dumb|silly|stupid|beginner)\ question\b
        |sorry\ if\ [^,.!?]{0,60}(?:asked|obvious|dumb|stupid)[^,.!?]{0,20}[,.](?:\ but\b)?)[\s,.!:;—–-]*)+""",
    re.IGNORECASE | re.VERBOSE,
)
_SIGN_OFF = re.compile(
    r"(?<=[\s,.!?])(?:(?:many )?thanks?(?: you)?(?: (?:a lot|so much|in advance))?|thx|tia|cheers"
    r"|any help (?:is|would be|will be) (?:\w+ )?appreciated)\W*$",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")
_MAX_CHARACTERS = 400
_MAX_ERROR_LINES = 2
_CODE_CHARACTERS = 120
_MAX_LONE_QUESTIONS = 3
_WORDS_TO_STAND_ALONE = 3
_EMPHASIS = re.compile(r"(?<![\w*])\*{1,2}(\w[^*\n]{0,80}(?<! ))\*{1,2}(?![\w*])")
_REFERS_BACK = re.compile(
    r"^\W*(?:or|and|but|if (?:so|yes|not))\b|\b(?:th(?:is|ese|ose|em|ey)|that|such|above|here|(?<!is )it|it's|its)\b",
    re.IGNORECASE,
)

_DEMONSTRATIVES = frozenset("above attached below these this".split())
_POINTING = frozenset(
    """above attached below bug bugs error errors exception fix following issue issues problem problems solve resolve
    these this wrong""".split()
)
# These name a subject ("Where are the logs?"), except beside a word that points.
_POINTED_AT = frozenset("attachment file image log logs message photo pic picture screenshot screenshots".split())
_EMPTY = _POINTING | frozenset(
    """a able about advice advise again all also am an and any anybody anyone anything appear appears are around as
    assist at be been before being but by came can cause causes causing check come comes coming could d deal did
    do does doesn doing don else encounter encountered encountering ever explain face faced facing fail failed
    failing fails find fixed for from get gets getting give gives giving go going got guide guys had happen
    happened happening happens has have having help here how i idea ideas if in into is isn it its just keep
    keeps kind kindly know knows like ll look looks m me mean means might my need no not now of on one or out
    please pls plz possible question ran re reason rid run running s same say says see seeing seen should show
    showing shows so solution some somebody someone something still strange stuck such suddenly suggest
    suggestions sure t take tell that the there thing think thoughts throwing throws to today tried try trying
    type u understand up us ve was way we weird what whats when where which while who why will with work working
    works would you""".split()
)


def focus(text: str, room: int = _MAX_CHARACTERS) -> str:
    """Drop greetings, mentions and log noise. Of a long message, keep its questions, its errors and then its start."""
    sentences, code = _parts(text)
    errors = list(dict.fromkeys(_LOG_PREFIX.sub("", line).strip()[:200] for line in code if _ERROR.search(line)))
    pasted = " ".join(" ".join(errors[-_MAX_ERROR_LINES:] or code).split())
    if pasted and says_nothing(" ".join(sentences)):
        return pasted[:_MAX_CHARACTERS]
    # Some of the code stays, or "why does this not compile?" would be one question whatever followed it.
    kept = [*_most_telling(sentences, room), pasted if errors else pasted[:_CODE_CHARACTERS]]
    return " ".join(kept).strip() or " ".join(text.split())[:_MAX_CHARACTERS]


def lone_questions(text: str) -> list[str]:
    """Return those sentences of a longer message that ask something and make sense without the rest."""
    sentences, _ = _parts(text)
    alone = [
        sentence
        for sentence in sentences
        if sentence.endswith(("?", "？"))
        and len(subject_words(sentence)) >= _WORDS_TO_STAND_ALONE
        and not _REFERS_BACK.search(sentence)
    ]
    return alone[:_MAX_LONE_QUESTIONS] if len(sentences) > 1 else []


def _parts(text: str) -> tuple[list[str], list[str]]:
    """Return the sentences, and the lines of code and logs."""
    code = "\n".join(_CODE_BLOCK.findall(text)).splitlines()
    prose: list[str] = []
    for line in _CODE_BLOCK.sub("\n", text).splitlines():
        (code if _LOG_LINE.match(line) or _LOG_PREFIX.match(line) else prose).append(line)
    asked = _EMPHASIS.sub(r"\1", _EMOJI.sub("", _URL.sub(_short_url, "\n".join(prose))))
    for politeness in (_ADDRESSING, _GREETING, _ADDRESSING, _SIGN_OFF):
        asked = politeness.sub("", asked.strip())
    asked = asked.replace("`", "")
    return [" ".join(part.split()) for part in _SENTENCE_END.split(asked) if part.strip()], code


def _short_url(url: re.Match[str]) -> str:
    """The end of the path stays, or questions about two pages would be the same."""
    host, *path = url[1].rstrip("/").split("/")
    return "/".join([host, *(part[:40] for part in path[-2:])])


def _most_telling(sentences: list[str], room: int) -> list[str]:
    def rank(position: int) -> tuple[bool, bool]:
        sentence = sentences[position]
        return says_nothing(sentence), not (sentence.endswith(("?", "？")) or _ERROR.search(sentence))

    kept = []
    for position in sorted(range(len(sentences)), key=rank):
        if room > 0:
            kept.append(position)
            room -= len(sentences[position])
    return [sentences[position][: 2 * _MAX_CHARACTERS] for position in sorted(kept)]


def subject_words(text: str) -> set[str]:
    return set(split_words(text)) - _EMPTY


def says_nothing(text: str) -> bool:
    """Whether no word of it names a subject: "can anyone help?"."""
    words = set(split_words(text))
    return words <= (_EMPTY | _POINTED_AT if words & _POINTING else _EMPTY)


def only_points(text: str) -> bool:
    """Whether it leaves its subject to an attachment: "I get this error, how do I fix it?"."""
    return says_nothing(text) and not _POINTING.isdisjoint(split_words(text))


def leans_on_context(text: str) -> bool:
    """Whether its subject is somewhere else: "can anyone help?", "why does this not compile?"."""
    words = set(split_words(text))
    return says_nothing(text) or (len(words - _EMPTY - _POINTED_AT) <= 1 and bool(words & _DEMONSTRATIVES))


def headline(text: str, length: int = 160) -> str:
    """Return the question on one short line."""
    short = focus(text)
    if len(short) > length:
        short = next(iter(lone_questions(text)), short)
    return short if len(short) <= length else short[:length].rsplit(" ", 1)[0] + "…"

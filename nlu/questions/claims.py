"""Turn a text's sentences into claims: short statements that can be understood alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from nlu.language import is_english
from nlu.questions.context import stands_alone, vagueness
from nlu.questions.english import AUXILIARIES, DETERMINERS, LINKS, is_content, is_name, is_number, is_past, words
from nlu.questions.passages import Passage, Topic, plain, tidy, without_addresses
from nlu.sentences import ITEM_MARK, Kind, blocks, spans_in

_WORDS = range(4, 31)
_BACK_MATTER = re.compile(
    r"› (?:references|notes|footnotes|bibliography|further reading|external links|see also|sources|change ?log"
    r"|release notes|acknowledge?ments?|credits|contributors|thanks|unreleased"
    r"|\[?v?\d+\.\d[\w.]*\]?(?: [-(].*)?)(?: ›|$)",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(
    r"""\b(?:[Rr]etrieved|[Aa]ccessed|ISBN|pp?\.|pg|[Vv]ol\.|et\ al|[Ss]ee)\b | www\.  # a reference
    | \b(?:[Pp]lease|^I|[Mm]y|me|[Ll]et's|e\.g|i\.e|etc)\b  # chatter
    | [][(){}|*<>=\\"“”?!…#;—] | :(?!\d) | \s/ | \ [-–]+\ | ^[\W_]  # markup, a quotation or several clauses
    | \ [,.;](?!\w) | \.[.,] | ,, | \d\ \d | [\x80-\x9f\ufffdÂÃ]  # a lost or garbled character
    | ^\W*[\d-]+\ [A-Z] | [a-z]\.[A-Z] | [a-z]{2}\.\ [a-z] | [a-z\d,]\ (?:The|An?|In|It)\ [a-z]  # two run together
    """,
    re.VERBOSE,
)
_OPENER = re.compile(
    r"^(?:(?:However|Also|Additionally|In addition|Furthermore|Moreover|Nevertheless|Nonetheless|Finally|Thus|Hence"
    r"|Therefore|Consequently|As a result|In fact|Indeed|Similarly|Likewise|Conversely|Alternatively|Meanwhile|Instead"
    r"|In (?:contrast|particular|any case)|On the other hand|Of course|Unfortunately|Fortunately),? (?!of |to )"
    r"|(?:Please n|N)ote(?: that|:) |But |And |Yet )+"
)
_ASIDE = re.compile(r"(`[^`]*`)| \([^()]*\)|,? however\b,?|, (?:though|therefore),|(?<!\bbut) also\b")
_APPOSITION = re.compile(r"^([^,]+), (?:an?|the|which|who) [^,]+, (?=(?:is|are|was|were|has|have|had|\w+ed) )")
_AFTERTHOUGHT = re.compile(
    r"; |, (?:which|where|while|whereas|although|though|but|so|especially|with|(?!during|accord|depend)[a-z]{2,}ing"
    r"|and (?:it|the|\w+ed)) |,? and (?:is|are|was|were|has|have|had|can|will) "
)
# After another comma or a conjunction, an afterthought may be the main clause, or the end of a list.
_IS_OPEN = re.compile(r"(?:(?<!\d),|\b(?:if|when|that|which|who|either|both)\b).{,50}$", re.IGNORECASE)
_PRONOUN = re.compile(r"^(?:He|She|It|They)(?= (?!(?:is|was|has been) \w+ (?:to|that) ))")
_RELATIVE = re.compile(r"\b(?:brother|sister|father|mother|son|daughter|wife|husband|friend)\b")
_DEFINED = re.compile(r"^(`[^`]+`)(?::| [-–—]+) ([A-Za-z])(?=[a-z]+s (?:the|an?|how|whether|all) )")
_LEADS_TO_COMMAND = re.compile(r"\b(?:run|use|with|using|type|call|running):$")
_WHOLE_LEAD_IN = re.compile(r"^(.*`.*(?:`|\b[A-Za-z]{3,}(?<!s)(?<!ed)(?<!ing)(?<!with)(?<!are)(?<!use)(?<!like))):$")
_COMMAND = re.compile(r"```\w*\n(?:\$ )?([^`\n]{2,70})\n```")


@dataclass(frozen=True)
class Claim:
    text: str
    """Code keeps its backticks."""
    source: str
    """The sentence as it was written."""
    passage: Passage
    topic: Topic

    @property
    def vagueness(self) -> int:
        return vagueness(self.text, self.topic)


def claims_in(passages: Sequence[Passage]) -> Iterator[Claim]:
    for _, group in groupby(passages, lambda passage: passage.title):
        topic = Topic.of(document := list(group))
        for passage in document:
            if not _BACK_MATTER.search(passage.heading) and is_english(passage.text):
                yield from _claims(passage, topic)


def simplified(sentence: str) -> str:
    """Drop what links it to its neighbours, its asides and its afterthoughts."""
    text = _ASIDE.sub(lambda match: match[1] or "", _OPENER.sub("", sentence))
    text = _DEFINED.sub(lambda match: f"{match[1]} {match[2].lower()}", text)
    text = _WHOLE_LEAD_IN.sub(r"\1.", _APPOSITION.sub(r"\1 ", text))
    cut = _AFTERTHOUGHT.search(_masked(text))
    if cut and _is_statement(shorter := text[: cut.start()] + ".") and not _IS_OPEN.search(shorter):
        return shorter
    return text


def _claims(passage: Passage, topic: Topic) -> Iterator[Claim]:
    subject = None
    for source, sentence in _sentences(passage.text):
        text = simplified(sentence)
        if subject and not topic.is_named_in(text):
            text = _PRONOUN.sub(subject, text)
        subject = _topic_as_subject(text, topic)
        if _is_statement(text) and stands_alone(text) and not _has_caption(text, topic):
            yield Claim(text, source, passage, topic)


def _sentences(text: str) -> Iterator[tuple[str, str]]:
    """Yield each sentence of prose as written, and tidied. A one-line command ends the sentence that leads to it."""
    found = blocks(text)
    for block, following in zip(found, [*found[1:], None], strict=False):
        if block.kind not in (Kind.PROSE, Kind.LIST):
            continue
        prose = re.sub(r"(?<=[\w`,])\n *(?=[`(])", " ", text[block.start : block.end])
        prose = re.sub(rf"(?m)^{ITEM_MARK}", "\n", prose)
        command = following and _COMMAND.fullmatch(text, following.start, following.end)
        for start, end in (span for each in blocks(prose) for span in spans_in(prose, each)):
            source = without_addresses(prose[start:end])
            if command and end == len(prose) and _LEADS_TO_COMMAND.search(source):
                yield plain(f"{source} {command[1]}"), f"{tidy(source[:-1])} `{command[1]}`."
            else:
                yield plain(source), tidy(source)


def _topic_as_subject(text: str, topic: Topic) -> str | None:
    """Return the sentence's subject if that is the topic, which the next sentence's pronoun then stands for."""
    for verb in re.finditer(r"(?<= )[a-z]+", text):
        if verb[0] in AUXILIARIES or is_past(verb[0]):
            subject = text[: verb.start() - 1]
            is_topic = re.fullmatch(r"(?:The )?[\w `-]+", subject) and topic.is_all_of(subject)
            return subject if is_topic and not _RELATIVE.search(text) else None
    return None


def _is_statement(text: str) -> bool:
    found = [word for word in words(text) if word not in ",."]
    has_verb = any(
        word in AUXILIARIES
        or (is_past(word) and following != "by")
        or (word.islower() and is_content(word) and previous != "to" and _opens_object(following))
        or (word.islower() and word.endswith("s") and is_name(previous))
        for (previous, word), following in zip(pairwise(found), found[2:], strict=False)
    )
    return (
        len(found) in _WORDS
        and text.endswith(".")
        and (has_verb or found[0] in ("Use", "Pass", "Set", "Run", "To"))
        and found[0] not in LINKS
        and sum(word[0].isupper() for word in found[1:]) <= len(found) / 2
        and not _NOT_PROSE.search(_masked(text))
    )


def _opens_object(word: str) -> bool:
    return word in DETERMINERS or word in ("how", "at", "on", "to") or word[0] == "`" or is_number(word)


def _has_caption(text: str, topic: Topic) -> bool:
    """Text saved from a page may run a caption into the next sentence: "A young kangaroo Kangaroos are shy"."""
    return any(
        is_content(before) and not is_past(before) and topic.is_common(word)
        for before, word in re.findall(r"\b([a-z]+) ([A-Z][a-z]+)(?= [a-z])", text)
    )


def _masked(text: str) -> str:
    return re.sub(r"`[^`]+`", lambda match: "x" * len(match[0]), text)

"""The little grammar that questions need: words, their stems, and the closed classes."""

import re

ARTICLES = frozenset("a an the".split())
DETERMINERS = ARTICLES | frozenset("all any each every its his her their your our some several both no another".split())
PREPOSITIONS = frozenset(
    """about above across after against along among around as at before behind below between beyond by despite during
    for from in inside into like near of off on onto out outside over per since than through throughout to toward
    towards under until up upon via with within without""".split()
)
AUXILIARIES = frozenset(
    "is are was were has have had do does did can cannot could may might must shall should will would".split()
)
LINKS = frozenset(
    """and or but nor so yet if unless because although though while whereas whether that which who whom whose what
    when where why how""".split()
)
POINTERS = frozenset(
    """he she it they him her them his hers its their theirs this these those us here former latter
    following aforementioned previous same""".split()
)
"""They mean nothing without the text around them."""
NEGATIONS = frozenset("not no never cannot neither nor none without rarely hardly".split())
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | LINKS
    | POINTERS
    | NEGATIONS
    | frozenset(
        "i me my you we be been being also there then such only very more most many much other just often".split()
    )
)
_IRREGULAR = {
    form: base
    for base, *forms in map(
        str.split,
        """arise arose arisen, become became, begin began begun, break broke broken, bring brought, build built,
        buy bought, catch caught, choose chose chosen, come came, die dying, draw drew drawn, drive drove driven,
        eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled, fly flew flown,
        get got, give gave given, go went gone, grow grew grown, hear heard, hide hid hidden, hold held, keep kept,
        know knew known, lead led, leave left, lose lost, make made, mean meant, meet met, pay paid, rise rose risen,
        run ran, say said, see saw seen, seek sought, sell sold, send sent, shoot shot, show shown, sing sang sung,
        sit sat, speak spoke spoken, spend spent, stand stood, strike struck, take took taken, teach taught, tell told,
        think thought, throw threw thrown, understand understood, undertake undertook, wear wore worn, win won,
        withdraw withdrew, write wrote written""".split(","),
    )
    for form in forms
}
_LETTER = r"""[^\s`,;:.?!()"“”—]"""
WORD = re.compile(rf"`[^`]+`|(?:[A-Z]\.)+(?!\w)|(?:St|Mt|Dr|Mrs?)\.|\.?{_LETTER}+(?:[.,:]{_LETTER}+)*(?:\(\))?|\S")
"""A word, a piece of code in backticks, or a mark of punctuation."""
MONTHS = "January February March April May June July August September October November December".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve".split()
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<!s)s|ly)$|(?<=us)(?:ing|ed|es)$")


def words(text: str) -> list[str]:
    return WORD.findall(text)


def stem(word: str) -> str:
    """Give all forms of a word one spelling. Numbers and code stay as they are."""
    word = re.sub(r"['’]s?$", "", word.strip("`").lower())
    if not word.isalpha():
        return word
    word = _ENDING.sub("", _IRREGULAR.get(word, word))
    return re.sub(r"(.)\1$", r"\1", word.removesuffix("e").replace("y", "i"))[:7]


def is_content(word: str) -> bool:
    return any(map(str.isalnum, word)) and word.lower() not in FUNCTION_WORDS


def stems(text: str) -> list[str]:
    """Return the stems of the words that carry meaning."""
    return [stem(word) for word in words(text.replace("`", "")) if is_content(word)]


def is_past(word: str) -> bool:
    return word in _IRREGULAR or (word.islower() and word.endswith("ed") and not word.endswith("eed") and len(word) > 3)


def plain_forms(past: str) -> list[str]:
    """Return the spellings that a past tense may have come from."""
    if past in _IRREGULAR:
        return [_IRREGULAR[past]]
    if re.search(r"..ied$", past):
        return [past[:-3] + "y"]
    # "Not" would have given "notted", and hardly a verb ends like "declar" or "reconcil".
    if re.search(r"^[^aeiou]*[aeiou][^aeiouwxy]?ed$|(?:[^aeiou](?:[aiu][bdgklmnrsz]|[au]t|os)|[cuvz])ed$", past):
        return [past[:-1]]
    return [past[:-1], past[:-2], re.sub(r"([bgmnprt])\1ed$|(?<=...[eo])(l)led$", r"\1\2", past)]


def is_number(word: str) -> bool:
    return bool(re.match(r"[$€£]?\d", word)) or word.lower() in NUMBER_WORDS


def is_name(word: str) -> bool:
    """Whether it is capitalised, or is code."""
    return is_content(word) and bool(re.search(r"^[A-Z`]|^--?\w|\w[_./]\w", word)) and not is_number(word)


def is_specific(phrase: str) -> bool:
    """Whether it is a name, code or an amount, and not everyday words."""
    found = words(phrase)
    return is_number(found[0]) or is_name(found[-1]) or (is_name(found[0]) and is_number(found[-1]))


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if re.match(r"[a-z]+[ ,]", text) else text

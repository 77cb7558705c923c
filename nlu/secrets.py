"""Mask passwords, keys and tokens that members paste."""

import re

MASK = "[secret]"

_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:.*?-----END [A-Z ]+-----|.*)", re.DOTALL
)
_KNOWN_TOKEN = re.compile(
    r"""(?:(?<![A-Za-z0-9_-])|(?<=/bot))(?:
        x(?:ox[a-z]|app)-[\w-]{10,}                           # Slack
      | \d{8,10}:[\w-]{35}(?![\w-])                           # Telegram
      | gh[pousr]_\w{30,} | github_pat_\w{30,} | glpat-[\w-]{20,}
      | (?:AKIA|ASIA)[A-Z0-9]{16}                             # AWS
      | AIza[\w-]{35} | ya29\.[\w-]{30,}                      # Google
      | sk-(?=[\w-]{0,60}\d)[\w-]{20,} | [sr]k_(?:live|test)_\w{16,} | whsec_\w{20,}
      | (?:hf|npm)_[A-Za-z0-9]{30,} | pypi-[\w-]{40,} | SG\.[\w-]{20,}\.[\w-]{20,}
      | eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*                    # JSON web token
      | [MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}               # Discord
      | xprv\w{100,}
    )""",
    re.VERBOSE | re.ASCII,
)
_NAME = (
    r"(?:pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd|sig)|secret|token|signature|credentials?"
    r"|(?:api|access|secret|private|account|auth|licen[cs]e)[_. -]?key"
    r"|пароль|токен|密码|密钥|contraseña|senha|passwort)"
)
_VALUE = r"(?P<value>[!#-&(-+\--:<-_a-~]{4,})"
# Each finds a secret by what stands before it.
_LABELLED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"://[^\s/:@]{0,100}:(?P<value>[^\s/]{1,200})@",
        r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<value>[\w/-]{20,})",
        r"\b(?:bearer|authorization\W{1,4}(?:basic|token)) +(?P<value>(?=[a-z]{0,40}[\d=_.-])[\w.~+/=-]{12,})",
        rf"""{_NAME}\\?["']? *[:=] *\\?(?P<quote>["'])(?P<value>[^"'\\\n]{{4,200}})\\?(?P=quote)""",
        rf"[?&]\w{{0,20}}{_NAME}=(?P<value>[^\s&\"'`>)]{{4,}})",
        rf"{_NAME}={_VALUE}",
        rf"(?m)^ +[\w.-]{{0,40}}{_NAME}: +{_VALUE}$",
        r"(?:seed|recovery|secret) (?:phrase|words)(?: is)?\W{1,3}"
        r"(?P<value>(?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?![^\n.,`])",
    )
]
# Prose has these forms too ("the token is expired", "Password: required"), so the value must not look like a word.
_IN_PROSE = re.compile(rf"{_NAME}(?: *[:：=] *| is:? +| *是 *|(?<=--password) +|(?<=--token) +){_VALUE}", re.IGNORECASE)
_WORD_OR_PATH = re.compile(r"\W*(?:[A-Za-z][a-z]*(?:[-_.][A-Za-z]+)*|[A-Z_]+|\d{1,3}\W\w+)\W*|(?:https?:|~|\.{0,2})/.*")
_PLACEHOLDER = re.compile(
    r"[<\[{$%(*.].*|(?:your|my)[-_ ]?[a-z_ -]*|x+|true|false|none|null|[a-z_.]+[(\[].*", re.IGNORECASE | re.DOTALL
)


def mask_secrets(text: str) -> str:
    """Replace each secret with "[secret]". Placeholders such as `$TOKEN` stay, since instructions need them."""
    text = _KNOWN_TOKEN.sub(MASK, _PRIVATE_KEY.sub(MASK, text))
    for pattern in _LABELLED:
        text = pattern.sub(_masked, text)
    return _IN_PROSE.sub(lambda match: match[0] if _WORD_OR_PATH.fullmatch(match["value"]) else _masked(match), text)


def _masked(match: re.Match[str]) -> str:
    if _PLACEHOLDER.fullmatch(match["value"]):
        return match[0]
    start, end = (position - match.start() for position in match.span("value"))
    return match[0][:start] + MASK + match[0][end:]

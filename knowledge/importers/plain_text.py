"""How links and code are written in a post's text, whichever markup they came from."""

from urllib.parse import unquote


def link(label: str, url: str) -> str:
    """Return `label (URL)`, or the URL alone if the label only spells it."""
    label = label.strip()
    if url.startswith(("mailto:", "tel:")):
        return label or url.partition(":")[2]
    if not url.lower().startswith(("http://", "https://")):
        return label
    address = unquote(url).partition("://")[2].rstrip("/")
    shown = unquote(label).split("://")[-1].rstrip("/")
    start, shortened, _ = shown.replace("...", "…").partition("…")
    return url if (shortened and address.startswith(start)) or shown in ("", address) else f"{label} ({url})"


def code_block(code: str) -> str:
    return "```\n" + code.strip("\n") + "\n```"

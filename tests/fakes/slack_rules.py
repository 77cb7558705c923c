"""Slack's rules for requests and for blocks."""

import html
import json
import re

from tests.fakes.chat import Rejection, require

PING = re.compile(r"<([@!][^|>]+)")
PARTS = {"rich_text_section", "rich_text_quote", "rich_text_preformatted"}


def escaped(typed):
    """Return what Slack makes of what a member types. A `Person.mention` stays a mention."""
    text = re.sub(r"&lt;(@U\w+|!here|!channel)&gt;", r"<\1>", html.escape(typed, quote=False))
    return re.sub(r"https?://[^\s`]*[^\s`.,)]", r"<\g<0>>", text)


def check_request(spec, arguments, scopes):
    if spec:
        require(arguments.keys() <= spec["args"]["properties"].keys(), f"unknown argument among {list(arguments)}")
        require(set(spec["args"]["required"]) <= {"token", *arguments}, "an argument is missing")
        if (needed := spec["scope"].get("bot")) and not scopes.intersection(needed):
            raise Rejection("missing_scope", needed=needed[0])


def check_view(view):
    require(all(0 < len(view[name]["text"]) <= 24 for name in ("title", "submit")), "a title is too long")
    require(len(view.get("private_metadata", "")) <= 3000 and len(view["blocks"]) <= 100, "the view is too large")


def read_message(content):
    """Check a message against the limits, and return what a member would see of it."""
    blocks, fallback = content["blocks"], content["text"]
    require(0 < len(fallback) <= 4000 and not content.get("link_names"), "the notification's text is wrong")
    require(0 < len(blocks) <= 50 and len(json.dumps(blocks, ensure_ascii=False)) <= 13_000, "msg_blocks_too_long")
    seen = {
        "code": [],
        "links": [],
        "buttons": {},
        "notifies": {each.replace("@", "slack:") for each in PING.findall(fallback)},
    }
    lines, quote = [], []
    for block in blocks:
        require(block["type"] in ("rich_text", "actions"), "the fake reads rich text and buttons only")
        require(block["elements"], "invalid_blocks: a block is empty")
        if block["type"] == "actions":
            seen["buttons"] |= _read_buttons(block["elements"])
            continue
        for part in block["elements"]:
            require(part["type"] in PARTS and part["elements"], "invalid_blocks: a part is unknown or empty")
            lines.append("".join(_read_element(element, seen) for element in part["elements"]))
            if part["type"] == "rich_text_preformatted":
                seen["code"].append(lines[-1])
            if part["type"] == "rich_text_quote" or part.get("border"):
                quote.append(lines[-1])
    return seen | {"text": "\n".join(lines), "quote": "\n".join(quote) or None}


def _read_buttons(buttons):
    require(len({button["action_id"] for button in buttons}) == len(buttons) <= 25, "invalid_blocks: action ids")
    require(all(0 < len(each["text"]["text"]) <= 75 and 0 < len(each["value"]) <= 2000 for each in buttons), "a button")
    return {button["text"]["text"]: button["value"] for button in buttons}


def _read_element(element, seen):
    match element:
        case {"type": "user", "user_id": user}:
            seen["notifies"].add(f"slack:{user}")
            return f"@{user}"
        case {"type": "emoji", "name": name}:
            return f":{name}:"
        case {"type": "link", "url": url}:
            require(re.fullmatch(r"\w+://\S{1,2990}", url) and element.get("text") != "", "invalid_blocks: a link")
            seen["links"].append(url)
            return element.get("text", url)
    require(element["type"] == "text" and element["text"], f"invalid_blocks: {element}")
    if element.get("style", {}).get("code"):
        seen["code"].append(element["text"])
    return element["text"]

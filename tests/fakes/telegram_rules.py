"""Telegram's rules for requests and for formatted text."""

import json
import re
from itertools import permutations

from tests.fakes.chat import require

TYPED = re.compile(
    r"```\n(?P<pre>.+?)\n```|`(?P<code>[^`\n]+)`|(?P<mention>(?<!\w)@\w{4,})|(?P<bot_command>^/\w+(@\w+)?(?![\w/]))",
    re.DOTALL,
)
FOUND = re.compile(
    r"""(?P<url>https?://[\w-]+(\.[\w-]+)+[^\s<>"]*(?<![.,;:!?)']))|(?<!\w)(?P<mention>@[A-Za-z0-9_]{4,})"""
)
SCALARS = {"Integer": int, "String": str, "Boolean": bool, "Float": float}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def entities_in(typed):
    """Return the text and entities that Telegram's apps make of what a member types."""
    shown, entities, position = "", [], 0
    for match in TYPED.finditer(typed):
        shown += typed[position : match.start()]
        kind = match.lastgroup
        entities.append({"type": kind, "offset": units(shown), "length": units(match[kind])})
        shown, position = shown + match[kind], match.end()
    return shown + typed[position:], entities


def check_request(spec, method, arguments):
    if spec:
        require(method in spec["methods"], "no such method")
        fields = spec["methods"][method].get("fields", [])
        texts = {field["name"] for field in fields if "String" in field["types"]}
        values = {name: value if name in texts else json.loads(value) for name, value in arguments.items()}
        require(_has_fields(spec, fields, values), f"{arguments} does not match the specification")


def _has_fields(spec, fields, value):
    types = {field["name"]: field["types"] for field in fields}
    return all(field["name"] in value for field in fields if field["required"]) and all(
        any(_is_a(spec, kind, each) for kind in types.get(name, ())) for name, each in value.items()
    )


def _is_a(spec, kind, value):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_is_a(spec, kind.removeprefix("Array of "), each) for each in value)
    if kind in SCALARS:
        return isinstance(value, SCALARS[kind])
    if subtypes := spec["types"][kind].get("subtypes"):
        return any(_is_a(spec, subtype, value) for subtype in subtypes)
    return isinstance(value, dict) and _has_fields(spec, spec["types"][kind].get("fields", []), value)


def read_message(content, people):
    """Check a message against the limits, and return what a member would see of it."""
    text, entities = content["text"], json.loads(content.get("entities", "[]"))
    require(text.strip(), "message text is empty")
    require(units(text) <= 4096, "message is too long")
    require("parse_mode" not in content, "the fake reads entities only")
    require(json.loads(content.get("link_preview_options", "{}")).get("is_disabled"), "links would show previews")
    for entity in entities:
        entity["end"] = entity["offset"] + entity["length"]
        require(0 <= entity["offset"] < entity["end"] <= units(text), "an entity lies outside the text")
        entity["text"] = text.encode("utf-16-le")[2 * entity["offset"] : 2 * entity["end"]].decode("utf-16-le")
        require(re.match(r"https?://[^/\s]+\.[^/\s]+\S*$", entity.get("url", "http://a.b")), "wrong HTTP URL")
    for one, other in permutations(entities, 2):
        if one["offset"] <= other["offset"] < one["end"]:
            kinds = {one["type"], other["type"]}
            require(other["end"] <= one["end"] or one["offset"] == other["offset"], "entities cross")
            nests = "blockquote" in kinds or ("bold" in kinds and not kinds & {"code", "pre"})
            require(len(kinds) == 2 and nests, f"{kinds} cannot be nested")

    def having(*kinds):
        return [entity for entity in entities if entity["type"] in kinds]

    # Telegram finds links and mentions by itself, wherever no code or link covers them.
    covered = having("code", "pre", "text_link", "text_mention")
    found = [
        match
        for match in FOUND.finditer(text)
        if not any(
            each["offset"] < units(text[: match.end()]) and units(text[: match.start()]) < each["end"]
            for each in covered
        )
    ]
    require(len(entities) <= 100, "too many entities")
    keys = {person.mention: person.key for person in people.values()}
    buttons = [
        button for row in json.loads(content.get("reply_markup", "{}")).get("inline_keyboard", []) for button in row
    ]
    require(len(buttons) <= 100, "reply markup is too long")
    require(
        all(each["text"] and 0 < len(each["callback_data"].encode()) <= 64 for each in buttons), "BUTTON_DATA_INVALID"
    )
    return {
        "text": text,
        "quote": "\n".join(entity["text"] for entity in having("blockquote")) or None,
        "code": [entity["text"] for entity in having("code", "pre")],
        "links": [match["url"] for match in found if match["url"]] + [each["url"] for each in having("text_link")],
        "buttons": {button["text"]: button["callback_data"] for button in buttons},
        "notifies": {keys.get(match["mention"].lower(), match["mention"]) for match in found if match["mention"]}
        | {f"telegram:{entity['user']['id']}" for entity in having("text_mention")},
    }


def read_poll(content, people):
    """Check a quiz against the limits, and return what a member would see of it."""
    question, explanation = content["question"], content["explanation"]
    options = [each["text"] for each in json.loads(content["options"])]
    require(content["type"] == "quiz" and 0 < units(question) <= 300, "poll question length must not exceed 300")
    require(1 < len(options) <= 12 and all(0 < units(each) <= 100 for each in options), "POLL_OPTION_INVALID")
    require(units(explanation) <= 200 and explanation.count("\n") <= 2, "the explanation is too long")
    require(units(content["description"]) <= 1024, "the description is too long")
    [right] = json.loads(content["correct_option_ids"])
    text = {"text": content["description"], "entities": content.get("description_entities", "[]")}
    seen = read_message(text | {"link_preview_options": '{"is_disabled": true}'}, people)
    poll = {"options": options, "right": options[right], "explanation": explanation}
    return seen | poll | {"text": "\n".join([question, *options, seen["text"]])}

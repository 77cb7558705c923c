"""Read a FAQ from YAML, JSON, JSON lines or Markdown with front matter."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from knowledge.documents.markdown import is_draft
from knowledge.importers.faq_fields import FaqRow, faq_row, field_named
from knowledge.importers.files import MAX_DEPTH, InputFile
from knowledge.importers.json_stream import outline
from knowledge.importers.markdown_text import markdown_text

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)(.*)", re.DOTALL)
_ASKING_TITLE = re.compile(r"""^title: .*[?？]["']? *$""", re.MULTILINE)
_SECTION = re.compile(r"\n\n##+ \w")
_RASA_ENTITY = re.compile(r"\[([^\]]+)\](?:\([^)]*\)|\{[^}]*\}|\[[^\]]*\])")
_MAX_ALIASES = 1000


class _TextLoader(yaml.CBaseLoader):
    """Leaves `No`, `1.10` and dates as they were written."""

    def construct_scalar(self, node: Any) -> Any:
        return "" if not node.style and node.value.lower() in ("null", "~") else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise ValueError(f"line {key.start_mark.line + 1} repeats {key.value!r}. Start each entry with a dash")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_yaml(text: str) -> list[Any]:
    try:
        depth = aliases = 0
        for event in yaml.parse(text, _TextLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > MAX_DEPTH or aliases > _MAX_ALIASES:
                raise ValueError(f"it is nested more than {MAX_DEPTH} deep, or has over {_MAX_ALIASES:,} aliases")
        return list(yaml.load_all(text, _TextLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else "?"
        raise ValueError(
            f"line {line}: {error.problem}. Indent with spaces, and quote text that has a colon"
        ) from error
    except yaml.YAMLError as error:
        raise ValueError(str(error).partition("\n")[0]) from error


def rasa_responses(documents: list[Any]) -> dict[str, list[str]]:
    """Return the texts for each intent. They may be in another file than its examples."""
    return {
        name.removeprefix("utter_"): [markdown_text(each["text"]) for each in variants or () if each.get("text")]
        for document in documents
        if isinstance(document, dict) and isinstance(document.get("responses"), dict)
        for name, variants in document["responses"].items()
    }


def rows_in(document: Any, responses: Mapping[str, list[str]]) -> list[FaqRow]:
    return [faq_row(f"entry {n}", record.items()) for n, record in enumerate(_records(document, responses, set()), 1)]


def read_json(file: InputFile) -> list[FaqRow]:
    return rows_in(outline(file), {})


def read_json_lines(file: InputFile) -> list[FaqRow]:
    rows = []
    for number, line in enumerate(file.read_text().split("\n"), 1):
        if line.strip():
            try:
                rows.append(faq_row(f"line {number}", json.loads(line).items()))
            except (ValueError, AttributeError, RecursionError) as error:
                raise ValueError(f"line {number} is not one JSON object") from error
    return rows


def read_markdown(file: InputFile) -> list[FaqRow]:
    """Return nothing for a document or a draft. What was meant as an entry but is broken is an error."""
    text = file.read_text(errors="replace")
    parts = _FRONT_MATTER.match(text)
    if parts and is_draft(parts[1], file):
        return []
    opening = parts[1] if parts else text.lstrip().partition("\n\n")[0] if text.lstrip().startswith("---") else ""
    is_entry = "question" in map(field_named, re.findall(r"(?m)^([^\s:][^:\n]*):", opening))
    # A page with sections of its own is more than the answer to its title.
    if not (is_entry or (parts and _ASKING_TITLE.search(opening) and not _SECTION.search(parts[2]))):
        return []
    parts = _FRONT_MATTER.match(file.read_text())
    front = next(iter(load_yaml("\n" + parts[1])), None) if parts else None
    if not parts or not isinstance(front, dict):
        raise ValueError("its front matter must be `question: …` between two lines of three dashes")
    if str(front.get("title")).endswith(("?", "？")) and "question" not in map(field_named, front):
        front["question"] = front["title"]
    return [faq_row("the front matter", [*front.items(), ("answer", markdown_text(parts[2]))])]


def _records(node: Any, responses: Mapping[str, list[str]], seen: set[int]) -> Iterator[Mapping[str, Any]]:
    """Find questions and answers under any headings."""
    # YAML's aliases can put one node in a billion places.
    if not isinstance(node, list | dict) or id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, list):
        for child in node:
            yield from _records(child, responses, seen)
    elif "intent" in node and "examples" in node:
        yield {"question": _rasa_examples(node["examples"]), "answer": responses.get(node["intent"], [])}
    elif isinstance(node.get("conversations"), list):
        for turns in node["conversations"]:
            yield {"question": turns[:1], "answer": turns[1:]} if isinstance(turns, list) else {"question": turns}
    elif any(field_named(key) == "question" and _is_text(value) for key, value in node.items()):
        yield node
    else:
        for key, value in node.items():
            if key.endswith(("?", "？")) and _is_text(value):
                yield {"question": key, "answer": value}
            else:
                yield from _records(value, responses, seen)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, list) and all(isinstance(each, str) for each in value))


def _rasa_examples(examples: str | list[Mapping[str, str]]) -> list[str]:
    if isinstance(examples, str):
        texts = [line.strip().removeprefix("- ") for line in examples.split("\n") if line.strip().startswith("- ")]
    else:
        texts = [each["text"] for each in examples]
    return [_RASA_ENTITY.sub(r"\1", text) for text in texts]
